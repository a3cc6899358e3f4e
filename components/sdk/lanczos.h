// The weights with which each result along one axis takes its samples.
#ifndef COMPONENTS_SDK_LANCZOS_H_
#define COMPONENTS_SDK_LANCZOS_H_

#include <stdint.h>

// Sample i covers the span from i to i + 1. Result j covers the `step` from origin + (skipped + j) * step on.
typedef struct {
  uint32_t samples;
  uint32_t skipped, count;
  double origin, step;
} resizer_axis;

enum { kWeightBits = 14 };

// Samples count in pairs, 2i and 2i + 1, since one instruction weighs two. A result's weights add up to 2^kWeightBits.
typedef struct {
  uint32_t start, end;  // Neither falls from one result to the next.
} pair_span;

typedef struct {
  pair_span* spans;  // For each result, the pairs that it takes.
  int16_t* weights;  // Those of one result after another, two for each pair of its span.
} lanczos_filter;

// Makes a filter of three lobes, for which the edge samples repeat. Call it within wasm_guard.
lanczos_filter lanczos_of(resizer_axis axis);

#endif
