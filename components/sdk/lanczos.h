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
  uint32_t length;   // The pairs that each result takes.
  uint32_t* starts;  // For each result, its first pair. These never fall, and no result passes the last pair.
  int16_t* weights;  // For each result, 2 * length.
} lanczos_filter;

// Makes a filter of three lobes, for which the edge samples repeat. It pads the results to a multiple of 4. Call it within wasm_guard.
lanczos_filter lanczos_of(resizer_axis axis);

#endif
