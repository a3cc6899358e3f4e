// The MQ arithmetic decoder of ITU-T T.800, annex C, with no branch that depends on a decision.
//
// Both registers stand at the top of 64 bits. Below the 16 bits of C that count come up to 47 more, and then a 1 that
// marks their end, so there is no bit counter. A segment is unstuffed beforehand into words, each of which is added to
// C when that mark comes up. The probability states are static, because a fixed address costs no register.
#ifndef COMPONENTS_KERNELS_OPENJPEG_MQ_DECODER_H_
#define COMPONENTS_KERNELS_OPENJPEG_MQ_DECODER_H_

#include <string.h>

#include "components/kernels/openjpeg/kernel.h"

enum { kZeroContexts = 0, kSignContexts = 9, kRefineContexts = 14, kRunContext = 17, kUniformContext, kContexts };
enum { kMqStates = 47, kMarkBit = 48 };

typedef struct {
  uint64_t a, c;
} mq_registers;

// A state has Qe in its low half. Its high half is where in `after` the likelier decision leads, so it ends in that decision.
static struct {
  uint32_t contexts[kContexts];
  uint32_t after[kMqStates * 2 * 2];  // By row of the table, likelier decision, and decision.
  const uint64_t *volatile next_word, *volatile last_word;  // Too rarely used to be worth registers.
} mq;

// Table C.2.
static const struct {
  uint16_t qe;
  uint8_t after_likely, after_unlikely;
} kMqTable[kMqStates] = {
    {0x5601, 1, 1},   {0x3401, 2, 6},   {0x1801, 3, 9},   {0x0ac1, 4, 12},  {0x0521, 5, 29},  {0x0221, 38, 33}, {0x5601, 7, 6},
    {0x5401, 8, 14},  {0x4801, 9, 14},  {0x3801, 10, 14}, {0x3001, 11, 17}, {0x2401, 12, 18}, {0x1c01, 13, 20}, {0x1601, 29, 21},
    {0x5601, 15, 14}, {0x5401, 16, 14}, {0x5101, 17, 15}, {0x4801, 18, 16}, {0x3801, 19, 17}, {0x3401, 20, 18}, {0x3001, 21, 19},
    {0x2801, 22, 19}, {0x2401, 23, 20}, {0x2201, 24, 21}, {0x1c01, 25, 22}, {0x1801, 26, 23}, {0x1601, 27, 24}, {0x1401, 28, 25},
    {0x1201, 29, 26}, {0x1101, 30, 27}, {0x0ac1, 31, 28}, {0x09c1, 32, 29}, {0x08a1, 33, 30}, {0x0521, 34, 31}, {0x0441, 35, 32},
    {0x02a1, 36, 33}, {0x0221, 37, 34}, {0x0141, 38, 35}, {0x0111, 39, 36}, {0x0085, 40, 37}, {0x0049, 41, 38}, {0x0025, 42, 39},
    {0x0015, 43, 40}, {0x0009, 44, 41}, {0x0005, 45, 42}, {0x0001, 45, 43}, {0x5601, 46, 46},
};

static inline uint32_t mq_state(uint32_t row, uint32_t likelier) { return kMqTable[row].qe | (4 * row + 3 * likelier) << 16; }

COLD static void mq_make_table(void) {
  for (uint32_t i = 0; i < 2 * kMqStates; ++i) {
    const uint32_t row = i / 2, likelier = i % 2, swaps = row == 0 || row == 6 || row == 14;
    mq.after[2 * i + likelier] = mq_state(kMqTable[row].after_likely, likelier);
    mq.after[2 * i + !likelier] = mq_state(kMqTable[row].after_unlikely, likelier ^ swaps);
  }
}

// Table D.7.
static inline void mq_reset_contexts(void) {
  static const uint8_t kFirstRows[kContexts] = {[kZeroContexts] = 4, [kRunContext] = 3, [kUniformContext] = 46};
  for (int i = 0; i < kContexts; ++i) mq.contexts[i] = mq_state(kFirstRows[i], 0);
}

// A word takes the mark away, puts `bits` from there down to bit `end`, and marks the bit below.
static inline uint64_t mq_word(uint64_t bits, uint32_t end) { return bits + (UINT64_C(1) << (end - 1)) - (UINT64_C(1) << kMarkBit); }

// How many words a segment may take: each but the first and the last two has at least two bytes.
static inline size_t mq_most_words(size_t size) { return size / 2 + 4; }

// Eight bytes after the segment must be readable. No word but the first starts with 0xff, so each of the others has the
// 15 bits that a decision can take.
static void mq_unstuff(const uint8_t* bytes, size_t size, bool is_raw, uint64_t* words) {
  enum { kEmpty = kMarkBit + 1 };
  const uint8_t* const end = bytes + size;
  mq.next_word = words;
  for (bool follows_ff = false, has_ended = false; !has_ended;) {
    const v128_t eight = wasm_v128_load64_zero(bytes);
    if (!follows_ff && end - bytes >= 6 && !(wasm_i8x16_bitmask(wasm_i8x16_eq(eight, wasm_i8x16_splat(-1))) & 0x7f)) {
      const v128_t six = wasm_i8x16_swizzle(eight, wasm_i8x16_const(5, 4, 3, 2, 1, 0, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8));
      *words++ = mq_word((uint64_t)wasm_i64x2_extract_lane(six, 0) << 1, 1);
      bytes += 6;
      continue;
    }
    uint64_t bits = 0;
    uint32_t at = kEmpty;
    while (!(has_ended = bytes == end || (follows_ff && *bytes > 0x8f)) && (at > 16 || *bytes == 0xff)) {
      const uint32_t byte = follows_ff && is_raw ? *bytes & 0x7f : *bytes;
      // A carry starts a word, so that it arrives no sooner than in the standard's decoder. Damaged data can tell.
      if (follows_ff && byte > 0x7f && at != kEmpty) break;
      at -= 8 - follows_ff;
      bits += (uint64_t)byte << at;
      follows_ff = *bytes++ == 0xff;
    }
    *words++ = has_ended ? mq_word(bits + (UINT64_C(1) << at) - 2, 1) : mq_word(bits, at);
  }
  *words = mq_word((UINT64_C(1) << kEmpty) - 2, 1);  // Ones for ever.
  mq.last_word = words;
}

ALWAYS_INLINE void mq_refill(mq_registers* r) {
  if (__builtin_expect(!(r->c << (64 - kMarkBit)), 0)) {
    const uint64_t* const word = mq.next_word;
    mq.next_word = word + (word != mq.last_word);
    r->c += *word << (__builtin_ctzll(r->c) - kMarkBit);
  }
}

static inline mq_registers mq_start(const uint8_t* bytes, size_t size, bool is_raw, uint64_t* words) {
  mq_unstuff(bytes, size, is_raw, words);
  mq_registers r = {UINT64_C(1) << 63, UINT64_C(1) << 62};
  mq_refill(&r);
  mq_refill(&r);
  return r;
}

ALWAYS_INLINE uint32_t mq_raw_bit(mq_registers* r) {
  r->c <<= 1;
  const uint32_t bit = (uint32_t)(r->c >> 63);
  mq_refill(r);
  return bit;
}

// The lower part of the interval is Qe wide. Whichever part is narrower stands for the less likely decision, so each of
// the two comparisons flips the outcome.
ALWAYS_INLINE uint32_t mq_decide(mq_registers* r, uint32_t* context) {
  const uint32_t state = *context;
  const uint64_t qe = (uint64_t)state << 48, rest = r->a - qe;
  const bool is_low = r->c < qe;
  const uint32_t outcome = state >> 16 ^ (rest < qe) ^ is_low, next = mq.after[outcome];
  const uint64_t a = is_low ? qe : rest, c = is_low ? r->c : r->c - qe;
  const int shift = __builtin_clzll(a);
  *context = shift ? next : state;
  *r = (mq_registers){a << shift, c << shift};
  mq_refill(r);
  return outcome & 1;
}

// Takes 2^log_count decisions at once, if all are 0 and none of them changes the state.
ALWAYS_INLINE bool mq_skip_zeros(mq_registers* r, const uint32_t* context, int log_count) {
  const uint64_t qe = (uint64_t)*context << 48;
  if (*context >> 16 & 1 || r->a << 1 >> (1 + log_count) < qe || r->c >> log_count < qe) return false;
  r->a -= qe << log_count;
  r->c -= qe << log_count;
  return true;
}

#endif
