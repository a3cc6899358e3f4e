// The marker segments and tile-parts of a codestream.
#ifndef COMPONENTS_IMAGE_JP2_TILE_PARTS_H_
#define COMPONENTS_IMAGE_JP2_TILE_PARTS_H_

#include "components/sdk/image.h"

enum { kCod = 0xff52, kCoc = 0xff53, kSot = 0xff90, kSop = 0xff91, kEph = 0xff92, kSod = 0xff93, kEoc = 0xffd9 };
enum { kSotSize = 12, kPartSizeAt = 6, kEndMarkerSize = 2, kMostTiles = 65535 };

// All places are offsets in the file.
typedef struct {
  uint32_t end;     // Of the segments: the marker that follows them, the limit, or damage.
  uint32_t cod;     // The COD marker, or 0.
  uint32_t levels;  // The fewest of the wavelet that they state, or more than any can.
} segments;

// Reads from `at` to the marker `until`.
segments read_segments(const uint8_t* file, uint32_t at, uint32_t limit, uint32_t until);

typedef struct {
  const uint8_t* file;
  uint32_t size;
  uint32_t cod, first_part, tiles;
} codestream;

typedef struct {
  uint32_t tile;
  uint32_t start, data, end;
  segments header;
  bool is_cut;  // If so, `end` is the file's.
} tile_part;

// Moves to the tile-part that starts at part->end, if a valid one does.
bool next_tile_part(const codestream* stream, tile_part* part);

typedef struct {
  uint32_t fault;    // 0 if every tile is there and the end marker follows. The file's size if that is cut.
  uint32_t missing;  // How many tiles have no part.
  uint32_t levels;   // As in `segments`, for all their headers.
  uint8_t present[kMostTiles / 8 + 1];
} tile_part_list;

void list_tile_parts(const codestream* stream, tile_part_list* list);

static inline bool has_tile(const tile_part_list* list, uint32_t tile) { return tile < kMostTiles && list->present[tile / 8] >> tile % 8 & 1; }

// Finds a byte of a tile's data, which is that of its parts one after the other.
uint32_t place_in_file(const codestream* stream, uint32_t tile, uint32_t offset);

#endif
