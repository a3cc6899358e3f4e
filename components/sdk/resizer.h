// Resizes pixels as they come, by a Lanczos filter. It holds a few dozen rows, whatever the ratio. Call it within wasm_guard.
#ifndef COMPONENTS_SDK_RESIZER_H_
#define COMPONENTS_SDK_RESIZER_H_

#include <stdbool.h>

#include "components/sdk/lanczos.h"
#include "components/sdk/placement.h"

enum {
  kResizerRows = 16,
  kResizerOverread = 32,  // Bytes after the last row that must be there. Their values do not matter.
};

typedef struct resizer resizer;

// What the fourth byte of a pixel is.
typedef enum {
  kFourthIsOpaque,  // It is 255 throughout.
  kFourthIsAlpha,   // Colours count by it.
  kFourthIsSample,  // It is like the other three.
} fourth_byte;

resizer* resizer_new(resizer_axis across, resizer_axis down, fourth_byte fourth, placement result);

// Takes the next kResizerRows packed rows, or the last few, and writes the results that they complete.
void resizer_add(resizer* r, const uint8_t* rows, uint32_t y, uint32_t count);

#endif
