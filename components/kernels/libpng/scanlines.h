// Turns a PNG's inflated rows, each with its filter's byte in front, into pixels. Call it within wasm_guard.
#ifndef COMPONENTS_KERNELS_LIBPNG_SCANLINES_H_
#define COMPONENTS_KERNELS_LIBPNG_SCANLINES_H_

#include <stdbool.h>
#include <stdint.h>

#include "png.h"

enum { kScanlineBatch = 16, kLastFilter = 4 };

// How a file stores its pixels, and how they are wanted.
typedef struct sample_format sample_format;

// Call it once, after png_read_info. It may change what `info` says of the colour type and depth.
sample_format* sample_format_new(png_structp png, png_infop info, bool red_first);

// One picture, frame or pass.
typedef struct scanlines scanlines;

scanlines* scanlines_new(const sample_format* format, uint32_t width, uint32_t height);

void scanlines_free(scanlines* lines);

// Writes a batch of packed rows, or the last few. Their filters must be valid, and it may read 16 bytes past them.
// Returns false if it had to round a sample.
bool scanlines_decode(scanlines* lines, const uint8_t* filtered, uint32_t count, uint8_t* pixels);

#endif
