// Chooses a block's AC coefficients for the least bits + lambda * distortion, exactly as quantize_trellis does.
//
// Each coefficient that does not round to zero is a node. It follows an earlier node, with zeros between, and takes its
// rounded magnitude or the largest of a smaller size. Upstream tries every pair. Here lower bounds end the search,
// mostly after the first pair; they have a margin for rounding, so they skip only what cannot win or tie. Each cost that
// is compared comes from upstream's floating-point operations, in its order. A pair with no Huffman code costs infinity,
// so a node that only such pairs reach is on no path and becomes zero, as it does upstream.
//
// The sums over a whole block must be taken in order too, so they are taken for eight blocks at once.

#include <math.h>

#include "components/kernels/mozjpeg/encoder.h"

// 2 to the powers lambda_log_scale1 and lambda_log_scale2 of jpeg_set_defaults: 14.75 and 16.5.
static const double kLambdaScale = 0x1.ae89f995ad3adp+14, kLambdaOffset = 0x1.6a09e667f3bcdp+16;

typedef struct {
  float squares[64][kLanes];  // By row and column.
  float zeroing[64][kLanes];  // By position: the distortion if all up to there become zero.
  float lambdas[kLanes];
} group_sums;

typedef struct {
  float cost;            // Of the best path that ends here.
  float zeroing;         // Of its position.
  float earlier_ending;  // The least cost of a block that ends at an earlier node.
  uint16_t position, negative;
  uint32_t choice;  // The index of the node before << 16 | the magnitude.
} node;

// Costs are never negative, so their bits order them, and integers can be chosen without a branch.
static inline uint32_t bits_of(float cost) { return (union { float cost; uint32_t bits; }){cost}.bits; }
static inline float cost_of(uint32_t bits) { return (union { uint32_t bits; float cost; }){bits}.cost; }

NEVER_INLINE static void find_lambdas(const block_group* group, group_sums* sums) {
  v128_t left = wasm_f32x4_splat(0), right = left;
  UNROLLED for (int i = 1; i <= kLast; ++i) {
    const v128_t a = wasm_f32x4_convert_i32x4(wasm_i32x4_load16x4(group->values[i])), a_squared = wasm_f32x4_mul(a, a);
    const v128_t b = wasm_f32x4_convert_i32x4(wasm_i32x4_load16x4(group->values[i] + 4)), b_squared = wasm_f32x4_mul(b, b);
    wasm_v128_store(sums->squares[i], a_squared);
    wasm_v128_store(sums->squares[i] + 4, b_squared);
    left = wasm_f32x4_add(left, a_squared);
    right = wasm_f32x4_add(right, b_squared);
  }
  wasm_v128_store(sums->lambdas, left);
  wasm_v128_store(sums->lambdas + 4, right);
  for (int lane = 0; lane < kLanes; ++lane) sums->lambdas[lane] = (float)(kLambdaScale / (kLambdaOffset + sums->lambdas[lane] / 63));
}

NEVER_INLINE static void sum_zeroing(const component* c, group_sums* sums) {
  const v128_t lambdas[2] = {wasm_v128_load(sums->lambdas), wasm_v128_load(sums->lambdas + 4)};
  v128_t totals[2] = {wasm_f32x4_splat(0), wasm_f32x4_splat(0)};
  UNROLLED for (int position = 0; position <= kLast; ++position) {
    for (int half = 0; half < 2; ++half) {
      if (position) {
        const v128_t scaled = wasm_f32x4_mul(wasm_v128_load(sums->squares[kZigzag[position]] + 4 * half), lambdas[half]);
        totals[half] = wasm_f32x4_add(wasm_f32x4_mul(scaled, wasm_v128_load(c->weights[position])), totals[half]);
      }
      wasm_v128_store(sums->zeroing[position] + 4 * half, totals[half]);
    }
  }
}

static inline uint32_t largest_of(uint32_t size) { return (1u << size) - 1; }

// A coefficient that is to become a node.
typedef struct {
  const quantizer* quantizer;
  uint32_t position;
  int32_t exact;
  float lambda, zeroing_before;
  float allowance;  // How much more an ending costs than the same path does here, and the margin.
  float best_ending;
} target;

ALWAYS_INLINE float distortion_of(const target* t, uint32_t magnitude) {
  const int32_t error = (int32_t)magnitude * t->quantizer->step - t->exact;
  return (float)(error * error) * t->lambda * t->quantizer->weight;
}

ALWAYS_INLINE const ac_rate* rate_after(const component* c, const target* t, const node* earlier, uint32_t size) {
  return &c->ac_rates[size][t->position - 1 - earlier->position];
}

ALWAYS_INLINE float cost_after(const target* t, const node* earlier, const ac_rate* rate, float distortion) {
  return (rate->bits + distortion) + (t->zeroing_before - earlier->zeroing + earlier->cost);
}

ALWAYS_INLINE bool earlier_may_win(const target* t, const node* tried, const ac_rate* rate, float distortion, float best) {
  return rate->least_if_longer + distortion + tried->earlier_ending < best + t->allowance;
}

// Takes the rate after the newest node.
ALWAYS_INLINE bool smaller_may_win(const target* t, const ac_rate* rate, uint32_t size, float best) {
  return rate->least_if_smaller + distortion_of(t, largest_of(size - 1)) + t->best_ending < best + t->allowance;
}

// Returns the cost and then the choice, so that on a tie the earlier node wins, and then the smaller magnitude.
ALWAYS_INLINE uint64_t try_pairs(const component* c, const target* t, const node* nodes, uint32_t newest, uint32_t magnitude) {
  uint64_t best = (uint64_t)bits_of(INFINITY) << 32;
  for (uint32_t size = size_of(magnitude);; magnitude = largest_of(--size)) {
    const float distortion = distortion_of(t, magnitude);
    for (uint32_t from = newest;; --from) {
      const ac_rate* const rate = rate_after(c, t, nodes + from, size);
      const uint64_t tried = (uint64_t)bits_of(cost_after(t, nodes + from, rate, distortion)) << 32 | from << 16 | magnitude;
      best = MIN(best, tried);
      if (!earlier_may_win(t, nodes + from, rate, distortion, cost_of((uint32_t)(best >> 32)))) break;
    }
    if (!smaller_may_win(t, rate_after(c, t, nodes + newest, size), size, cost_of((uint32_t)(best >> 32)))) return best;
  }
}

// Returns the index of the last node on the best path.
ALWAYS_INLINE uint32_t search(const component* c, const block_group* group, const group_sums* sums, uint32_t lane, node* nodes) {
  const float lambda = sums->lambdas[lane], all_zero = sums->zeroing[kLast][lane], end_rate = c->end_of_block_rate;
  // No sum here passes all_zero + 2048 bits, and a cost and its bound are under sixteen roundings apart.
  const float margin = (all_zero + 2048) * 0x1p-20f, empty_block = all_zero + end_rate;
  uint32_t best_ending = bits_of(empty_block), best_end = 0, count = 0;
  node newest = nodes[0] = (node){.earlier_ending = INFINITY};

  for (uint64_t nonzero = group->nonzero[lane]; nonzero; nonzero &= nonzero - 1) {
    const uint32_t position = (uint32_t)__builtin_ctzll(nonzero);
    const quantizer* const q = c->quantizers + position;
    const int32_t coefficient = group->values[q->index][lane];
    const float* const column = &sums->zeroing[position - 1][0] + lane;
    const float zeroing = column[kLanes], zeroing_before = column[0];
    const target t = {q, position, abs(coefficient), lambda, zeroing_before, empty_block + margin - zeroing_before, cost_of(best_ending)};

    const uint32_t magnitude = quantize(q, t.exact), size = 32 - (uint32_t)__builtin_clz(magnitude);
    const ac_rate* const rate = rate_after(c, &t, &newest, size);
    const float distortion = distortion_of(&t, magnitude);
    float cost = cost_after(&t, &newest, rate, distortion);
    uint32_t choice = count << 16 | magnitude;
    if (smaller_may_win(&t, rate, size, cost) || earlier_may_win(&t, &newest, rate, distortion, cost)) {
      const uint64_t best = try_pairs(c, &t, nodes, count, magnitude);
      cost = cost_of((uint32_t)(best >> 32));
      choice = (uint32_t)best;
    }

    newest = (node){cost, zeroing, t.best_ending, (uint16_t)position, coefficient < 0 ? kNegative : 0, choice};
    nodes[++count] = newest;
    const uint32_t ending = bits_of(cost + all_zero - zeroing + (position < kLast ? end_rate : 0));
    best_end = ending < best_ending ? count : best_end;
    best_ending = MIN(ending, best_ending);
  }
  return best_end;
}

NEVER_INLINE static token* choose_block(const component* c, const block_group* group, const group_sums* sums, uint32_t lane, token* out,
                                        long* counts) {
  node nodes[64];
  const node* at = nodes + search(c, group, sums, lane, nodes);
  *--out = at->position == kLast ? kEndOfFullBlock : kEndOfBlock;
  counts[kEndOfBlockSymbol] += at->position != kLast;
  while (at != nodes) {
    const node* const earlier = nodes + (at->choice >> 16);
    const uint32_t magnitude = at->choice & 0xffff;
    uint32_t run = at->position - 1 - earlier->position;
    *--out = (token)(magnitude << kMagnitudeShift | at->negative | run % 16);
    ++counts[run % 16 << 4 | size_of(magnitude)];
#pragma GCC unroll 1
    for (; run >= 16; run -= 16) {
      *--out = kSixteenZeros;
      ++counts[kSixteenZerosSymbol];
    }
    at = earlier;
  }
  return out;
}

NEVER_INLINE token* choose_ac(const component* c, const block_group* group, uint32_t count, token* end, long* counts, dc_node* nodes) {
  group_sums sums;
  find_lambdas(group, &sums);
  bool summed = false;
  for (uint32_t lane = count; lane-- > 0;) {
    nodes[lane].lambda = sums.lambdas[lane];
    nodes[lane].coefficient = group->values[0][lane];
    if (group->nonzero[lane]) {
      if (!summed) sum_zeroing(c, &sums);
      summed = true;
      end = choose_block(c, group, &sums, lane, end, counts);
    } else {
      *--end = kEndOfBlock;
      ++counts[kEndOfBlockSymbol];
    }
  }
  return end;
}
