// Chooses the DC coefficients of a row of blocks, exactly as quantize_trellis does: a shortest path through up to nine
// candidates a block, where a step costs the bits of its difference.
//
// The candidates are consecutive, so the rates from one to all of the next block's are consecutive in a table. The way
// forward keeps only the costs; the way back finds again, for the one chosen candidate, which step gave its cost.
// Upstream clamps a candidate past the largest magnitude to a copy of an earlier one, which never wins; here it is infinite.

#include <math.h>

#include "components/kernels/mozjpeg/encoder.h"

enum { kVectors = kDcLanes / 4 };

// Gives each candidate of a block the least cost of a path that ends in it.
ALWAYS_INLINE void advance(const component* c, const dc_node* before, dc_node* at, int32_t candidates, int vectors) {
  const quantizer* const q = c->quantizers;
  const int32_t exact = abs(at->coefficient), first = (int32_t)nearest_step(q, exact) - candidates / 2, sign = at->coefficient < 0 ? -1 : 1;
  const v128_t lambda = wasm_f32x4_splat(at->lambda * q->weight), count = wasm_i32x4_splat(MIN(candidates, kLargestMagnitude + 1 - first));
  const v128_t step = wasm_i32x4_splat(q->step), first_error = wasm_i32x4_splat(first * q->step - exact);
  v128_t distortions[kVectors], costs[kVectors];
  for (int i = 0; i < vectors; ++i) {
    const v128_t lanes = wasm_i32x4_make(4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3);
    const v128_t errors = wasm_f32x4_convert_i32x4(wasm_i32x4_add(first_error, wasm_i32x4_mul(lanes, step)));
    costs[i] = wasm_f32x4_splat(INFINITY);
    distortions[i] = wasm_v128_bitselect(wasm_f32x4_mul(wasm_f32x4_mul(errors, errors), lambda), costs[i], wasm_i32x4_lt(lanes, count));
  }
  const int32_t turn = sign * before->sign;
  const float* rates = c->dc_rates + (kDcReach + first - turn * before->first);
  UNROLLED for (int from = 0; from < MIN(4 * vectors - 1, kDcCandidates); ++from, rates -= turn) {
    const v128_t so_far = wasm_v128_load32_splat(before->costs + from);
    for (int i = vectors - 1; i >= 0; --i) {
      // Costs are never negative, so they order as integers do.
      costs[i] = wasm_i32x4_min(costs[i], wasm_f32x4_add(wasm_f32x4_add(wasm_v128_load(rates + 4 * i), distortions[i]), so_far));
    }
  }
  for (int i = vectors - 1; i >= 0; --i) {
    wasm_v128_store(at->costs + 4 * i, costs[i]);
    wasm_v128_store(at->distortions + 4 * i, distortions[i]);
  }
  at->first = first;
  at->sign = sign;
}

// Returns the first candidate of the block before that gives `candidate` its cost.
ALWAYS_INLINE int32_t step_back(const component* c, const dc_node* before, const dc_node* at, int32_t candidate, int vectors) {
  const float* const rates = c->dc_rates + (kDcReach + before->first - before->sign * at->sign * (at->first + candidate));
  const v128_t cost = wasm_v128_load32_splat(at->costs + candidate), distortion = wasm_v128_load32_splat(at->distortions + candidate);
  uint32_t matches = 0;
  for (int i = vectors - 1; i >= 0; --i) {
    const v128_t tried = wasm_f32x4_add(wasm_f32x4_add(wasm_v128_load(rates + 4 * i), distortion), wasm_v128_load(before->costs + 4 * i));
    matches |= (uint32_t)wasm_i32x4_bitmask(wasm_i32x4_eq(tried, cost)) << 4 * i;
  }
  return __builtin_ctz(matches);
}

ALWAYS_INLINE void find_path(const component* c, dc_node* nodes, int32_t candidates, int vectors, int16_t* chosen) {
  const dc_node* const last = nodes + c->across - 1;
  for (dc_node* at = nodes; at <= last; ++at) advance(c, at - 1, at, candidates, vectors);
  int32_t candidate = 0;
  for (int32_t i = 1; i < candidates; ++i) candidate = last->costs[i] < last->costs[candidate] ? i : candidate;
  for (const dc_node* at = last; at >= nodes; --at) {
    chosen[at - nodes] = (int16_t)(at->sign * (at->first + candidate));
    candidate = step_back(c, at - 1, at, candidate, vectors);
  }
}

NEVER_INLINE void choose_dc(const component* c, dc_node* nodes, int32_t previous, int16_t* chosen) {
  nodes[-1] = (dc_node){.first = previous, .sign = 1};
  for (int i = 1; i < kDcLanes; ++i) nodes[-1].costs[i] = INFINITY;
  // Finer steps get more candidates.
  const int32_t candidates = MIN((2 + 8 * 60 / c->quantizers[0].step) | 1, kDcCandidates);
  if (candidates < 8) {
    find_path(c, nodes, candidates, 2, chosen);
  } else {
    find_path(c, nodes, candidates, kVectors, chosen);
  }
}
