// VP8's arithmetic coder, with no branch on the data. It takes over a VP8BitWriter, and later leaves it as its own functions would have.
#ifndef COMPONENTS_KERNELS_LIBWEBP_LOSSY_BOOL_WRITER_H_
#define COMPONENTS_KERNELS_LIBWEBP_LOSSY_BOOL_WRITER_H_

#include "components/kernels/libwebp/lossy/lanes.h"
#include "src/utils/bit_writer_utils.h"

// A token is twice a slot, plus a bit. Each slot has a probability.
enum { kMostSlots = 3648 };

// A token turns the range r into (r * factor + addend) >> 24.
typedef struct {
  uint32_t factor, addend;
} narrowing;

typedef struct {
  narrowing narrowings[2 * kMostSlots];
  VP8BitWriter* bytes;
  uint64_t low;
  uint32_t range;
  int pending_bits;  // As the writer's nb_bits.
} bool_writer;

// Appends a token to a list, and returns its bit. `start` is the token that the slots are counted from.
ALWAYS_INLINE bool put_token(uint16_t** list, uint32_t start, int slot, bool bit) {
  *(*list)++ = (uint16_t)(start + 2 * slot + bit);
  return bit;
}

// Gives an empty writer some memory that is not the heap's, to use for as long as its bytes fit.
void bool_writer_lend(VP8BitWriter* bytes, uint8_t* loan, size_t size);

void bool_writer_set_probabilities(bool_writer* self, int first_slot, const uint8_t* probabilities, int count);
void bool_writer_start(bool_writer* self, VP8BitWriter* bytes);
void bool_writer_write(bool_writer* self, const uint16_t* tokens, const uint16_t* end);
void bool_writer_finish(bool_writer* self);

#endif
