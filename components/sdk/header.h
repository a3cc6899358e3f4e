// Describes a picture from the headers of its file, which a host passes a piece at a time.
//
// A render takes one piece, and gives a header_result. If that wants more, the host moves `skip` bytes on
// from the piece's start, and renders at least `wanted` bytes from there, with the fields from `width` to `notes` as the uniforms.
// So no host holds more than one piece, however much metadata comes before the size.
#ifndef COMPONENTS_SDK_HEADER_H_
#define COMPONENTS_SDK_HEADER_H_

#include "components/sdk/image.h"

// host/imageheader reads this.
typedef struct {
  uint32_t width, height;  // Of the upright picture, as its decoder gives it. Once they are set, the result stands if the file ends.
  uint32_t frames;         // Of an animation, and else 0.
  uint32_t alpha;          // 1 if the file has a place for it, even if every pixel is opaque.
  uint64_t notes;          // What else the reader keeps between pieces, in 63 bits. All these are 0 at first.
  uint64_t wanted;         // 0 once all is known.
  uint64_t skip;
} header_result;

typedef struct {
  const uint8_t* piece;
  uint32_t piece_size;
  header_result result;
} header_reader;

// Each format defines this. It returns when it has found all, when a peek has failed, or else to reject the file.
void read_header(header_reader* reader);

// Returns the next bytes. If the piece lacks them, it returns NULL, and read_header will run again from this place.
static inline const uint8_t* header_peek(header_reader* reader, uint32_t size) {
  if (reader->result.skip + size <= reader->piece_size) return reader->piece + reader->result.skip;
  reader->result.wanted = size;
  return 0;
}

// Moves on by less than 2^63 bytes, which the piece need not hold.
static inline void header_skip(header_reader* reader, uint64_t size) { reader->result.skip += size; }

#endif
