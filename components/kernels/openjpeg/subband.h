// Some columns of a subband, of which one row of code blocks is decoded at a time.
#ifndef COMPONENTS_KERNELS_OPENJPEG_SUBBAND_H_
#define COMPONENTS_KERNELS_OPENJPEG_SUBBAND_H_

#include "components/kernels/openjpeg/coded_image.h"
#include "components/kernels/openjpeg/kernel.h"

// How far past the columns that were asked for a row can be read and written, so that loops need no tails.
enum { kSlack = 16 };

typedef struct {
  const coded_band* band;
  const tile_part* parts;
  area extent;
  area strip;     // The blocks that are decoded.
  bool is_blank;  // Then one row stands for all, and stays in the cache.
  sample* samples;
  size_t stride;
  size_t strip_at, asked_at;  // Where in a row the strip starts, and the columns that were asked for.
} subband;

// Starts an image. A damaged block throws `malformed`.
void subbands_begin(int malformed);

// The columns may reach outside the band, where they mean nothing. Returns how many zeros `samples` must point to.
size_t subband_open(subband* s, const coded_band* band, const tile_part* parts, area extent, int64_t x0, int64_t x1);

// Rows must be read in order.
sample* subband_row(subband* s, int32_t y);

#endif
