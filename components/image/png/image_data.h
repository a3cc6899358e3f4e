// The run of IDAT or fdAT chunks that holds one compressed picture.
#ifndef COMPONENTS_IMAGE_PNG_IMAGE_DATA_H_
#define COMPONENTS_IMAGE_PNG_IMAGE_DATA_H_

#include "components/image/png/file.h"
#include "components/kernels/zlib/inflater.h"

typedef struct {
  const png_file* file;
  uint32_t width, height;
  uint32_t start, end;  // The first chunk, and the one that ends the run. A cut or damaged chunk ends it unless the decoding is lenient.
  uint32_t next;
} image_data;

// Refuses a run that is far too short for its picture, so that nothing is allocated for it.
image_data image_data_at(const png_file* file, uint32_t at, uint32_t width, uint32_t height);

// An inflater_source.
inflater_bytes image_data_next(void* data);

// Refuses the file for where its stream stopped.
_Noreturn void image_data_refuse(const image_data* data, inflater_stop stop);

// With the filter's byte.
static inline uint64_t stored_row_size(const png_file* file, uint32_t width) { return 1 + ((uint64_t)width * file->pixel_bits + 7) / 8; }

#endif
