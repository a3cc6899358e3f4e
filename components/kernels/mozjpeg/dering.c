// MozJPEG's overshoot: a decoder clips what is past white, so a flat white stretch may become an arch, which rings less.
//
// Along the zigzag, each stretch is a cubic Hermite curve that leaves and meets white at the slopes of its neighbours.
// The stretches are found from a mask. The floating-point operations are in upstream's order.

#include "components/kernels/mozjpeg/encoder.h"

enum { kWhite = 255, kCentre = 128, kMostOvershoot = 31 };

static int32_t slope_towards_white(int32_t near, int32_t far) { return MAX(near - far, kWhite - near); }

static int32_t arch(float t, float rise, float fall) {
  const float square = t * t, cube = square * t, level = kWhite - kCentre;
  const float leaving = level * (2 * cube - 3 * square + 1) + rise * (cube - 2 * square + t);
  return kCentre + (int32_t)__builtin_ceilf(leaving + level * (3 * square - 2 * cube) + fall * (cube - square));
}

NEVER_INLINE void dering(block_group* group, uint32_t lane, int32_t dc_step) {
#define SAMPLE(position) group->values[kZigzag[position]][lane]
  uint64_t white = 0;
  int32_t headroom = 0;
  for (int position = 0; position <= kLast; ++position) {
    white |= (uint64_t)(SAMPLE(position) == kWhite) << position;
    headroom += kWhite - SAMPLE(position);
  }
  // The block's mean must stay within white.
  const int32_t ceiling = kWhite + MIN(MIN(kMostOvershoot, 2 * dc_step), headroom / __builtin_popcountll(white));

  while (white) {
    // Adding its lowest bit clears the first stretch, and sets the bit after it.
    const uint64_t carried = white + (white & -white);
    const int start = __builtin_ctzll(white), end = carried ? __builtin_ctzll(carried) : kLast + 1, length = end - start;
    white &= carried;
    // A stretch at either end of the block is symmetric. It cannot be at both.
    int32_t before = start ? slope_towards_white(SAMPLE(start - 1), SAMPLE(MAX(start - 2, 0))) : 0;
    const int32_t after = end <= kLast ? slope_towards_white(SAMPLE(end), SAMPLE(MIN(end + 1, kLast))) : before;
    if (!start) before = after;

    const float pace = 1.f / (float)(length + 1);
    float t = 0;
    for (int position = start; position < end; ++position) {
      const int32_t height = arch(t += pace, (float)(before * length), (float)(-after * length));
      SAMPLE(position) = (int16_t)MIN(height, ceiling);
    }
  }
#undef SAMPLE
}
