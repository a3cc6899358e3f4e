// The inner loop of inflation, which takes what the tables of codes.h list.
#ifndef COMPONENTS_KERNELS_ZLIB_STEPS_H_
#define COMPONENTS_KERNELS_ZLIB_STEPS_H_

#include "components/kernels/zlib/codes.h"

enum {
  kInputSize = 16 << 10,
  kInputAhead = 640,  // More than a block's header can take.
};

// The stream's next bytes, from the one that holds its next bit.
extern uint8_t gathered_input[kInputSize + kInputAhead];

// How far one turn of the loop may read and write past its limits.
enum { kStepsInputMargin = 24, kStepsOutputMargin = 8 + kLongestCopy + 32 };

typedef struct {
  bit_source source;
  uint8_t* out;
} inflation;

enum { kCopyTooFar = 1 };

// Goes on until it reaches a limit or something unlisted. If that is a distance, it returns the length that it has
// taken, and else 0. It returns kCopyTooFar after a distance that reaches before `first_out`.
uint32_t take_listed_steps(inflation* state, uint32_t input_size, const uint8_t* first_out, const uint8_t* out_limit);

// Writes up to 32 bytes too many.
void repeat_output(uint8_t* out, uint32_t distance, uint32_t length);

#endif
