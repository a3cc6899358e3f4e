// The samples of opj_decode, a row at a time.
//
// With our kernels no plane is ever whole: opj_rows_decode only finds the code blocks, and they are decoded as rows are
// read. Without them it is opj_decode. Call all of this within one wasm_guard, for one image at a time.
#ifndef COMPONENTS_KERNELS_OPENJPEG_ROWS_H_
#define COMPONENTS_KERNELS_OPENJPEG_ROWS_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "openjpeg.h"

typedef struct {
  const uint8_t* file;  // What the stream reads. It must outlast the rows.
  uint8_t* scratch;     // Free to use until opj_rows_decode returns.
  size_t scratch_size;
  size_t strip_budget;  // About how much of the heap rows may take.
  int malformed;        // What to throw for a damaged code block.
} opj_rows_setup;

// Comes before any call of OpenJPEG.
void opj_rows_begin(opj_rows_setup setup);

// In place of opj_decode, and the end of all three arguments. Returns NULL for a damaged file. Of the result, use only
// the area, the colour space and the components, whose `data` just tells whether there is any.
const opj_image_t* opj_rows_decode(opj_codec_t* codec, opj_stream_t* stream, opj_image_t* image);

// Into how many panels, side by side, the image must be cut to keep to the budget.
uint32_t opj_rows_panels(void);

// Returns the samples from x0 up to x1, which last until another row is read from that channel or one that is sampled
// like it. Read each panel from top to bottom, with all channels in step: anything else starts again from the top.
const int32_t* opj_rows_read(const opj_image_comp_t* channel, uint32_t y, uint32_t x0, uint32_t x1);

// Throws if a component that was not read is damaged.
void opj_rows_finish(void);

#endif
