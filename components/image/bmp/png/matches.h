// Finds Deflate's matches in rows of pixels.
//
// A general compressor searches at every byte. This searches once for each pixel, remembers no pixel within a run
// of one colour, and always tries the pixels to the left and above. A match that it finds late grows backwards.
#ifndef COMPONENTS_IMAGE_BMP_PNG_MATCHES_H_
#define COMPONENTS_IMAGE_BMP_PNG_MATCHES_H_

#include "components/kernels/libdeflate/shims/blocks.h"

enum { kHashBits = 15 };

// The finder reads this many bytes before and after the data, and they must be set.
enum { kMatchMargin = 32 };

typedef struct {
  uint32_t step;      // The bytes of a pixel.
  uint32_t stride;    // The bytes of a row.
  uint32_t depth;     // How many earlier places to try. With 0, it finds only runs of zeros.
  uint32_t shortest;  // The least length that is worth a match.
} match_rules;

// A place is an index into `data`.
typedef struct {
  match_rules rules;
  const uint8_t* data;
  uint32_t size;

  uint32_t block_start;  // No match grows back past this.
  uint32_t covered;      // The end of the last match, or the block's start.
  uint32_t count;
  uint32_t saved;  // How many fewer symbols than bytes the block has.
  deflate_match matches[kMostBlockMatches];

  struct {
    uint32_t by_few_bytes[1 << kHashBits], by_more_bytes[1 << kHashBits];
  } latest;
  uint16_t to_earlier[kDeflateWindow];  // How far back the last place with the same longer hash is.
} match_finder;

// Adds the matches that start at the pixels from `at` to `end`, which are in one row. They may run on to `size`.
void find_matches(match_finder* finder, uint32_t at, uint32_t end);

// Call this when the data has moved down, by a multiple of the window.
void shift_places(match_finder* finder, uint32_t shift);

#endif
