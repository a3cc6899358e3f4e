#include "components/sdk/lanczos.h"

#include <stddef.h>

#include "components/kernels/hints.h"
#include "wasm_rules/libs/guard/guard.h"

enum { kLobes = 3 };

// Takes an angle from -pi to pi: a third of the usual one. With s = sin(a) / a, sinc(3a) * sinc(a) is s * s * (1 - 4/3 * sin(a)^2).
static float lanczos(float angle) {
  const float square = angle * angle;
  float s = 1;
#pragma GCC unroll 8
  for (int term = 16; term > 0; term -= 2) s = 1 - s * square * (1.0f / (float)(term * (term + 1)));
  return s * s * (1 - s * s * square * (4.0f / 3));
}

static int32_t clamp(int32_t value, int32_t highest) { return value < 0 ? 0 : value < highest ? value : highest; }

static pair_span weigh(resizer_axis axis, double reach, uint32_t result, float* exact, int16_t* weights) {
  const double centre = axis.origin + (axis.skipped + 0.5 + result) * axis.step - 0.5, to_angle = 3.14159265358979 / reach;
  const int32_t first = (int32_t)__builtin_ceil(centre - reach), last = (int32_t)__builtin_floor(centre + reach);
  const int32_t last_sample = (int32_t)axis.samples - 1, start = clamp(first, last_sample) / 2, length = clamp(last, last_sample) / 2 + 1 - start;
  __builtin_memset(exact, 0, 2 * (size_t)length * sizeof *exact);
  // The edge samples may gather millions of weights, which a float would lose.
  double total = 0, before = 0, after = 0;
  ROLLED for (int32_t i = first; i <= last; ++i) {
    const float weight = lanczos((float)((i - centre) * to_angle));
    total += weight;
    if (i < 0) {
      before += weight;
    } else if (i > last_sample) {
      after += weight;
    } else {
      exact[i - 2 * start] = weight;
    }
  }
  if (first < 0) exact[0] += (float)before;
  if (last > last_sample) exact[last_sample - 2 * start] += (float)after;

  // Rounding the running sum keeps the total exact, so a flat picture stays flat.
  const double scale = (1 << kWeightBits) / total;
  double sum = 0;
  ROLLED for (int32_t i = 0, given = 0; i < 2 * length; given += weights[i++]) {
    sum += exact[i];
    weights[i] = (int16_t)((int32_t)__builtin_floor(sum * scale + 0.5) - given);
  }
  return (pair_span){(uint32_t)start, (uint32_t)(start + length)};
}

lanczos_filter lanczos_of(resizer_axis axis) {
  const double reach = kLobes * (axis.step > 1 ? axis.step : 1);
  // A span of 2 * reach has at most one sample more than that, and may start in the middle of a pair.
  const uint32_t widest = ((uint32_t)(2 * reach + 1e-6) + 3) / 2, pairs = (axis.samples + 1) / 2, longest = widest < pairs ? widest : pairs;
  const lanczos_filter filter = {wasm_guard_calloc(axis.count, sizeof *filter.spans), wasm_guard_calloc(axis.count, 2 * longest * sizeof *filter.weights)};
  float* const exact = wasm_guard_calloc(2 * longest, sizeof *exact);
  int16_t* weights = filter.weights;
  ROLLED for (uint32_t i = 0; i < axis.count; ++i) {
    const pair_span span = filter.spans[i] = weigh(axis, reach, i, exact, weights);
    weights += 2 * (span.end - span.start);
  }
  wasm_guard_free(exact);
  return filter;
}
