// A PNG whose chunks libpng has read as far as the image data. Call these within image_guard.
#ifndef COMPONENTS_IMAGE_PNG_FILE_H_
#define COMPONENTS_IMAGE_PNG_FILE_H_

#include "components/image/png/chunks.h"
#include "components/kernels/libpng/scanlines.h"
#include "components/sdk/decoding.h"

typedef struct {
  const image_decoding* decoding;
  png_structp png;
  png_infop info;
  uint32_t width, height, pixel_bits;
  bool is_interlaced, is_gray, has_alpha;
  uint32_t data_at;       // The first IDAT chunk. All those before it are whole.
  sample_format* format;  // Not set by file_open, since it may allocate for the width.
} png_file;

void file_open(png_file* file, const image_decoding* decoding);

// Whether the file holds the chunk that starts at `at`, up to its checksum's end.
bool file_has_chunk(const png_file* file, uint32_t at);

static inline png_chunk file_chunk(const png_file* file, uint32_t at) { return chunk_at(file->decoding->job->input + at); }

static inline uint32_t file_next_chunk(const png_file* file, uint32_t at) { return at + kChunkFraming + file_chunk(file, at).size; }

// Refuses the file as cut if it ends within that chunk, and else as damaged there.
_Noreturn void file_refuse_chunk(const png_file* file, uint32_t at);

#endif
