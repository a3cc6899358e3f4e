// The inner loop of inflation, which takes what the tables of codes.h list.
#ifndef COMPONENTS_KERNELS_ZLIB_STEPS_H_
#define COMPONENTS_KERNELS_ZLIB_STEPS_H_

#include "components/kernels/zlib/codes.h"

// How far one turn of the loop may read and write past its limits.
enum { kStepsInputMargin = 32, kStepsOutputMargin = 8 + kLongestCopy + 32 };

typedef struct {
  bit_source source;
  uint8_t* out;
} inflation;

// Goes on until it reaches a limit or something unlisted. If that is a distance, or a distance reaches before `first_out`,
// it returns the length that it has taken, and else 0.
uint32_t take_listed_steps(inflation* state, const uint8_t* input_limit, const uint8_t* first_out, const uint8_t* out_limit);

// Writes up to 32 bytes too many.
void repeat_output(uint8_t* out, uint32_t distance, uint32_t length);

#endif
