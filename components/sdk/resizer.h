// Resizes pixels as they come, by a Lanczos filter. It holds a few dozen rows, whatever the ratio. Call it within wasm_guard.
#ifndef COMPONENTS_SDK_RESIZER_H_
#define COMPONENTS_SDK_RESIZER_H_

#include <stdbool.h>

#include "components/sdk/lanczos.h"

enum {
  kResizerRows = 16,
  kResizerOverread = 32,  // Bytes after the last row that must be there. Their values do not matter.
};

typedef struct resizer resizer;

typedef void resizer_output(void* context, const uint8_t* row, uint32_t y);

// With `has_alpha`, colours count by their alpha. Without it, the four bytes of a pixel are alike.
resizer* resizer_new(resizer_axis across, resizer_axis down, bool has_alpha, resizer_output* output, void* context);

// Takes the next kResizerRows packed rows, or the last few, and outputs the rows that they complete.
void resizer_add(resizer* r, const uint8_t* rows, uint32_t y, uint32_t count);

#endif
