// Decodes a block's codes while there is room on both sides, in place of inflate_fast.
//
// One refill of 64 bits serves three literals or a whole copy, and a copy moves 16 bytes at a time.

#include <stdbool.h>
#include <string.h>

#include "components/kernels/low_bits_first.h"
#include "components/kernels/simd128.h"
#include "zutil.h"

#include "inftrees.h"  // In this order, since none includes what it needs.

#include "inflate.h"

// One turn of the loop refills twice, and writes at most two literals and the longest copy, in whole pieces.
enum { kPiece = 16, kInputMargin = 16, kOutputMargin = 2 + 258 + kPiece };

// The parts of a table entry's `op`.
enum { kBitCount = 15, kNumber = 16, kEndOfBlock = 32, kNoLink = 64 };

// An entry is val << 16 | bits << 8 | op.
static inline uint32_t entry_of(const code* table, uint32_t index) {
  _Static_assert(sizeof *table == 4, "one load gives op, bits and val");
  uint32_t entry;
  memcpy(&entry, table + index, sizeof entry);
  return entry;
}

static inline bool is_literal(uint32_t entry) { return (uint8_t)entry == 0; }

static inline uint32_t take_value(bit_source* source, uint32_t entry) {
  drop_bits(source, (uint8_t)(entry >> 8));
  return entry >> 16;
}

static inline uint32_t take_number(bit_source* source, uint32_t entry) {
  const uint32_t base = take_value(source, entry);
  return base + take_bits(source, entry & kBitCount);
}

// Follows an entry that is no literal to the second table, if it is a link.
static inline uint32_t follow(bit_source* source, const code* table, uint32_t entry) {
  if (entry & (kNumber | kNoLink)) return entry;
  const uint32_t start = take_value(source, entry);
  return entry_of(table, start + peek_bits(source, entry & kBitCount));
}

// May read and write up to a piece too much.
static inline void copy_pieces(uint8_t* out, const uint8_t* from, uint32_t length) {
  typedef uint8_t piece __attribute__((vector_size(kPiece), aligned(1), may_alias));
  *(piece*)out = *(const piece*)from;
#pragma GCC unroll 1
  for (uint32_t i = kPiece; i < length; i += kPiece) *(piece*)(out + i) = *(const piece*)(from + i);
}

// For a copy that overlaps itself, or the end of the window.
NEVER_INLINE static void copy_slowly(const struct inflate_state* state, uint8_t* out, uint32_t written, uint32_t distance,
                                     uint32_t length) {
  for (; length && distance > written; --length) *out++ = state->window[(state->wnext + written++ - distance) & (state->wsize - 1)];
  // What repeats at one distance repeats at twice that.
  for (; length && distance < kPiece; distance *= 2) {
    for (uint32_t i = 0; i < distance && length; ++i, ++out, --length) *out = *(out - distance);
  }
  if (length) copy_pieces(out, out - distance, length);
}

void __real_inflate_fast(z_streamp stream, unsigned start);

// `start` is the room for output that inflate was called with. Earlier output is in the window, a ring.
void __wrap_inflate_fast(z_streamp stream, unsigned start) {
  if (stream->avail_in < kInputMargin || stream->avail_out < kOutputMargin) {
    __real_inflate_fast(stream, start);
    return;
  }
  struct inflate_state* const state = (struct inflate_state*)stream->state;
  bit_source source = {state->hold, state->bits, stream->next_in};
  uint8_t* out = stream->next_out;
  const uint8_t* const last_input = source.next + stream->avail_in - kInputMargin;
  const uint8_t* const last_out = out + stream->avail_out - kOutputMargin;
  const uint8_t* const first_out = out + stream->avail_out - start;
  const code* const lengths = state->lencode;
  const uint32_t length_mask = (1u << state->lenbits) - 1;

  while (source.next <= last_input && out <= last_out) {
    refill_bits(&source);
    uint32_t entry = entry_of(lengths, (uint32_t)source.bits & length_mask);
    if (is_literal(entry)) {
      *out++ = (uint8_t)take_value(&source, entry);
      if (is_literal(entry = entry_of(lengths, (uint32_t)source.bits & length_mask))) {
        *out++ = (uint8_t)take_value(&source, entry);
        if (is_literal(entry = entry_of(lengths, (uint32_t)source.bits & length_mask))) {
          *out++ = (uint8_t)take_value(&source, entry);
          continue;
        }
      }
      refill_bits(&source);
    }
    if (is_literal(entry = follow(&source, lengths, entry))) {
      *out++ = (uint8_t)take_value(&source, entry);
      continue;
    }
    if (!(entry & kNumber)) {
      take_value(&source, entry);
      state->mode = entry & kEndOfBlock ? TYPE : BAD;
      break;
    }

    const uint32_t length = take_number(&source, entry), written = (uint32_t)(out - first_out);
    entry = follow(&source, state->distcode, entry_of(state->distcode, peek_bits(&source, state->distbits)));
    const uint32_t distance = take_number(&source, entry), in_ring = (state->wnext + written - distance) & (state->wsize - 1);
    if (!(entry & kNumber) || distance > written + state->whave) {
      state->mode = BAD;
      break;
    }
    // Pieces will do if none needs its own bytes, and if a copy from the window lies wholly before the ring's end.
    if (distance <= written ? distance >= kPiece || distance >= length
                            : distance >= written + length && in_ring + length + kPiece <= state->wsize) {
      copy_pieces(out, distance <= written ? out - distance : state->window + in_ring, length);
    } else {
      copy_slowly(state, out, written, distance, length);
    }
    out += length;
  }

  if (state->mode == BAD) stream->msg = (char*)"invalid code or distance";
  // Whole bytes that were read ahead go back to the stream.
  state->bits = source.count % 8;
  state->hold = peek_bits(&source, state->bits);
  stream->avail_in -= (uInt)(source.next - source.count / 8 - stream->next_in);
  stream->next_in = (Bytef*)source.next - source.count / 8;
  stream->avail_out -= (uInt)(out - stream->next_out);
  stream->next_out = out;
}
