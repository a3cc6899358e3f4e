// The arithmetic decoder. It has no branch on a symbol, and the commonest kind is inlined where it is read.

#include "components/kernels/dav1d/library.h"

enum { kWindowShift = 48, kLeastShare = 4, kMostCount = 32 };

// `dif` has the inverted bits of the stream at its top, and `cnt` of them lie below its first 16.
NEVER_INLINE static void refill(MsacContext* s) {
  int shift = 40 - s->cnt;
  if (s->buf_end - s->buf_pos >= 8) {
    uint64_t next;
    __builtin_memcpy(&next, s->buf_pos, sizeof next);
    s->dif |= ~__builtin_bswap64(next) >> (56 - shift) >> (shift & 7) << (shift & 7);
    s->buf_pos += (shift >> 3) + 1;
    s->cnt = 48 - (shift & 7);
    return;
  }
  for (; shift >= 0 && s->buf_pos < s->buf_end; shift -= 8) s->dif |= (uint64_t)(*s->buf_pos++ ^ 0xff) << shift;
  if (shift >= 0) s->dif |= ~(~UINT64_C(0xff) << shift);
  s->cnt = 40 - shift;
}

// Keeps the part of the range from `low` up to `high`.
ALWAYS_INLINE void narrow_to(MsacContext* s, uint32_t low, uint32_t high) {
  const uint32_t shift = (uint32_t)__builtin_clz(high - low) - 16, count = (uint32_t)s->cnt;
  s->dif = (s->dif - ((uint64_t)low << kWindowShift)) << shift;
  s->rng = (high - low) << shift;
  s->cnt = (int)(count - shift);
  if (__builtin_expect(count < shift, 0)) refill(s);
}

ALWAYS_INLINE uint32_t share_of(uint32_t range, uint32_t probability) { return (range >> 8) * (probability >> 6) >> 1; }

ALWAYS_INLINE unsigned split_at(MsacContext* s, uint32_t split) {
  const uint32_t bit = (uint32_t)(s->dif >> kWindowShift) < split, is_clear = bit - 1;
  narrow_to(s, split & is_clear, split + ((s->rng - split) & is_clear));
  return bit;
}

__attribute__((always_inline)) unsigned dav1d_msac_decode_bool_equi_c(MsacContext* s) { return split_at(s, (s->rng >> 8 << 7) + kLeastShare); }

NEVER_INLINE unsigned dav1d_msac_decode_bool_c(MsacContext* s, unsigned probability) { return split_at(s, share_of(s->rng, probability) + kLeastShare); }

NEVER_INLINE unsigned dav1d_msac_decode_bool_adapt_c(MsacContext* s, uint16_t* cdf) {
  const uint32_t count = cdf[1], probability = cdf[0], bit = split_at(s, share_of(s->rng, probability) + kLeastShare);
  if (s->allow_update_cdf) {
    const int32_t target = (int32_t)(bit * 32769) - 1;
    cdf[1] = (uint16_t)(count + (count < kMostCount));
    cdf[0] = (uint16_t)((int32_t)probability + ((target - (int32_t)probability) >> (4 + (count >> 4))) + !bit);
  }
  return bit;
}

ALWAYS_INLINE v128_t lane_numbers(int first) { return wasm_i16x8_add(wasm_i16x8_const(0, 1, 2, 3, 4, 5, 6, 7), wasm_i16x8_splat((int16_t)first)); }

// Moves the lanes of `before` up, and the others down.
ALWAYS_INLINE v128_t adapted(v128_t cdf, v128_t before, uint32_t rate) {
  const v128_t up = wasm_u16x8_shr(wasm_i16x8_sub(wasm_u16x8_splat(32768), cdf), rate), down = wasm_i16x8_neg(wasm_u16x8_shr(cdf, rate));
  return wasm_i16x8_add(cdf, wasm_v128_bitselect(up, down, before));
}

// Three probabilities and their count make one word.
ALWAYS_INLINE unsigned one_of_four(MsacContext* s, uint16_t* cdf) {
  const uint64_t kOnes = 0x0000000100010001;
  const uint32_t count = cdf[3], range = s->rng, value = (uint32_t)(s->dif >> kWindowShift);
  const uint32_t first = share_of(range, cdf[0]) + 3 * kLeastShare, second = share_of(range, cdf[1]) + 2 * kLeastShare, third = share_of(range, cdf[2]) + kLeastShare;
  const uint32_t symbol = ((value - first) >> 31) + ((value - second) >> 31) + ((value - third) >> 31);
  const uint32_t bounds = (uint32_t)(((range | first << 16) | (uint64_t)(second | third << 16) << 32) >> 16 * symbol);
  if (s->allow_update_cdf) {
    uint64_t all;
    __builtin_memcpy(&all, cdf, sizeof all);
    const uint32_t rate = 5 + (count >> 4);
    const uint64_t before = (UINT64_C(1) << 16 * symbol) - 1, kept = kOnes * 0x7ff >> (count >> 4) & kOnes * 0x7ff;
    all += (((kOnes << 15) - all) >> rate & kept & before) - (all >> rate & kept & ~before) + ((uint64_t)(count < kMostCount) << 48);
    __builtin_memcpy(cdf, &all, sizeof all);
  }
  narrow_to(s, bounds >> 16, bounds & 0xffff);
  return symbol;
}

// It reads and writes whole vectors, and leaves what lies after the count as it is.
ALWAYS_INLINE unsigned one_of_many(MsacContext* s, uint16_t* cdf, uint32_t last, int vectors) {
  uint16_t bounds[1 + 16];
  const uint32_t count = cdf[last];
  const v128_t half_range = wasm_u16x8_splat((uint16_t)(s->rng >> 9)), odd_range = wasm_i16x8_splat((int16_t)-(s->rng >> 8 & 1)), value = wasm_u16x8_splat((uint16_t)(s->dif >> kWindowShift));
  uint32_t reached = 0;
  bounds[0] = (uint16_t)s->rng;
  UNROLLED for (int i = 0; i < vectors; ++i) {
    const v128_t probability = wasm_u16x8_shr(wasm_v128_load(cdf + 8 * i), 6), after = wasm_i16x8_sub(wasm_u16x8_splat((uint16_t)last), lane_numbers(8 * i));
    const v128_t share = wasm_i16x8_add(wasm_i16x8_mul(probability, half_range), wasm_v128_and(wasm_u16x8_shr(probability, 1), odd_range));
    const v128_t bound = wasm_i16x8_add(share, wasm_i16x8_shl(after, 2));
    wasm_v128_store(bounds + 1 + 8 * i, bound);
    reached |= (uint32_t)wasm_i8x16_bitmask(wasm_u16x8_ge(value, bound)) << 16 * i;
  }
  const uint32_t symbol = (uint32_t)__builtin_ctz(reached) / 2;
  if (s->allow_update_cdf) {
    UNROLLED for (int i = 0; i < vectors; ++i) {
      const v128_t old = wasm_v128_load(cdf + 8 * i), lanes = lane_numbers(8 * i), end = wasm_u16x8_splat((uint16_t)last);
      const v128_t changed = adapted(old, wasm_i16x8_lt(lanes, wasm_u16x8_splat((uint16_t)symbol)), 4 + (count >> 4) + (last > 2));
      const v128_t counted = wasm_i16x8_sub(old, wasm_v128_and(wasm_i16x8_eq(lanes, end), wasm_i16x8_lt(old, wasm_i16x8_splat(kMostCount))));
      wasm_v128_store(cdf + 8 * i, wasm_v128_bitselect(changed, counted, wasm_i16x8_lt(lanes, end)));
    }
  }
  narrow_to(s, bounds[symbol + 1], bounds[symbol]);
  return symbol;
}

NEVER_INLINE static unsigned one_of_any(MsacContext* s, uint16_t* cdf, uint32_t last) { return last < 8 ? one_of_many(s, cdf, last, 1) : one_of_many(s, cdf, last, 2); }

__attribute__((always_inline)) unsigned dav1d_msac_decode_symbol_adapt_c(MsacContext* s, uint16_t* cdf, size_t last) {
  return last == 3 ? one_of_four(s, cdf) : one_of_any(s, cdf, (uint32_t)last);
}

NEVER_INLINE unsigned dav1d_msac_decode_hi_tok_c(MsacContext* s, uint16_t* cdf) {
  unsigned token = 3, step;
  ROLLED do token += step = one_of_four(s, cdf);
  while (step == 3 && token < 15);
  return token;
}

SMALL int dav1d_msac_decode_subexp(MsacContext* s, int reference, int size, unsigned bits) {
  unsigned steps = 0;
  while (steps < 3 && dav1d_msac_decode_bool_c(s, 1 << 14)) ++steps;
  bits += steps ? steps - 1 : 0;
  unsigned value = steps != 0;
  while (bits--) value = value << 1 | dav1d_msac_decode_bool_c(s, 1 << 14);
  return reference * 2 <= size ? (int)inv_recenter((unsigned)reference, value) : size - 1 - (int)inv_recenter((unsigned)(size - 1 - reference), value);
}

void dav1d_msac_init(MsacContext* s, const uint8_t* data, size_t size, int is_fixed) {
  *s = (MsacContext){.buf_pos = data, .buf_end = data + size, .rng = 0x8000, .cnt = -15, .allow_update_cdf = !is_fixed};
  refill(s);
}
