// Sharp YUV refines a guess, in two to four rounds, until it looks like the picture when its chroma is upsampled.
// A round needs only the rows next to the one it refines, so here the rounds follow each other down the picture, a pair of
// rows apart, and no plane is stored. How many rounds are due shows only at the bottom: if not two, it starts again.

#include <stdlib.h>

#include "components/kernels/libwebp/lossy/pixel_groups.h"
#include "sharpyuv/sharpyuv_gamma.h"

enum { kBits = 10, kMost = (1 << kBits) - 1, kLeastRounds = 2, kMostRounds = 4, kRingSize = kMostRounds + 2 };

// Grey is this much of blue and of red, in 65536, and the rest green.
enum { kBlueInGrey = 4732, kRedInGrey = 13933 };

// An entry of to_linear has the light of a value in its low bits, with room for a sum of four, and its share of grey above.
enum { kLightBits = 20, kKnotBits = 7 };
static uint64_t to_linear[3][kMost + 1];
static int16_t from_linear[1 << 16];

static void fill_tables(void) {
  if (to_linear[0][kMost]) return;
  SharpYuvInitGammaTables();
  for (int value = 0; value <= kMost; ++value) {
    const uint64_t light = SharpYuvGammaToLinear((uint16_t)value, kBits, kSharpYuvTransferFunctionSrgb);
    to_linear[kBlue][value] = light | light * kBlueInGrey << kLightBits;
    to_linear[kGreen][value] = light | (light * (65536 - kBlueInGrey - kRedInGrey) + 32768) << kLightBits;
    to_linear[kRed][value] = light | light * kRedInGrey << kLightBits;
  }
  // The way back is linear between knots.
  for (uint32_t knot = 0; knot < 1 << 16; knot += 1 << kKnotBits) {
    const int start = SharpYuvLinearToGamma(knot, kBits, kSharpYuvTransferFunctionSrgb);
    const v128_t rise = splat(SharpYuvLinearToGamma(knot + (1 << kKnotBits), kBits, kSharpYuvTransferFunctionSrgb) - start);
    for (int i = 0; i < 1 << kKnotBits; i += kLanes) {
      const v128_t gain = wasm_i16x8_mul(rise, add(splat(i), wasm_i16x8_make(0, 1, 2, 3, 4, 5, 6, 7)));
      wasm_v128_store(&from_linear[knot + i], add(splat(start), wasm_u16x8_shr(add(gain, splat(1 << (kKnotBits - 1))), kKnotBits)));
    }
  }
}

ALWAYS_INLINE v128_t grey_of(const lanes colour[3]) {
  const v128_t green = colour[kGreen].all;
  const wide others = pair_up(sub(colour[kBlue].all, green), sub(colour[kRed].all, green));
  return add(green, shift_down(add_products(wide_splat(32768), others, kBlueInGrey, kRedInGrey), 16));
}

// How a group looks: the grey of each corner of its squares, and their mean colour less its grey.
typedef struct {
  lanes grey[4], tint[3];
} look;

typedef struct {
  lanes offsets[4][3];  // For each corner and channel, the value's offset in its table.
  look seen;
} probe;

ALWAYS_INLINE v128_t to_offset(v128_t value) { return wasm_i16x8_mul(value, splat(sizeof **to_linear)); }

NEVER_INLINE static void look_at(probe* self) {
  CHECK_BOUNDS_ONCE(self);
  UNROLLED for (int lane = 0; lane < kLanes; ++lane) {
    uint32_t sums[3] = {2, 2, 2};
    UNROLLED for (int corner = 0; corner < 4; ++corner) {
      uint64_t all = 0;
      UNROLLED for (int channel = 0; channel < 3; ++channel) {
        const uint64_t entry = *(const uint64_t*)((const char*)to_linear[channel] + (uint16_t)self->offsets[corner][channel].lane[lane]);
        all += entry;
        sums[channel] += (uint32_t)entry;
      }
      self->seen.grey[corner].lane[lane] = from_linear[all >> (kLightBits + 16)];
    }
    UNROLLED for (int channel = 0; channel < 3; ++channel) self->seen.tint[channel].lane[lane] = from_linear[(uint16_t)(sums[channel] / 4)];
  }
  const v128_t grey = grey_of(self->seen.tint);
  UNROLLED for (int channel = 0; channel < 3; ++channel) self->seen.tint[channel].all = sub(self->seen.tint[channel].all, grey);
}

typedef struct {
  look wanted;
  lanes grey[4];
} group;

// The guess for a pair of rows. `tints` has a row for each channel, with a margin on both sides.
typedef struct {
  group* groups;
  int16_t* tints;
} guess;

typedef struct {
  const WebPPicture* picture;
  int pairs, squares, groups, tint_stride;
  guess ring[kRingSize];
  int16_t* spare_tints;
} refiner;

static guess* guess_at(refiner* self, int pair) {
  return &self->ring[(pair < 0 ? 0 : pair < self->pairs ? pair : self->pairs - 1) % kRingSize];
}

static void fill_margins(const refiner* self, int16_t* tints) {
  for (int channel = 0; channel < 3; ++channel, tints += self->tint_stride) {
    tints[-1] = tints[0];
    tints[self->squares] = tints[self->squares - 1];
  }
}

NEVER_INLINE static void make_first_guess(refiner* self, int pair) {
  const row_pair rows = row_pair_at(self->picture, pair);
  const guess here = *guess_at(self, pair);
  for (int i = 0; i < self->groups; ++i) {
    group* const next = &here.groups[i];
    probe original;
    for (int row = 0; row < 2; ++row) {
      uint32_t spare[kGroupWidth];
      lanes channels[2][4];
      split_channels(group_pixels(&rows, row, kGroupWidth * i, spare), channels);
      UNROLLED for (int side = 1; side >= 0; --side) {
        UNROLLED for (int channel = 2; channel >= 0; --channel) {
          channels[side][channel].all = wasm_i16x8_shl(channels[side][channel].all, kBits - 8);
          original.offsets[2 * row + side][channel].all = to_offset(channels[side][channel].all);
        }
        next->grey[2 * row + side].all = grey_of(channels[side]);
      }
    }
    look_at(&original);
    UNROLLED for (int channel = 2; channel >= 0; --channel) {
      next->wanted.tint[channel] = original.seen.tint[channel];
      wasm_v128_store(here.tints + channel * self->tint_stride + kLanes * i, original.seen.tint[channel].all);
    }
    UNROLLED for (int corner = 0; corner < 4; ++corner) next->wanted.grey[corner] = original.seen.grey[corner];
  }
  fill_margins(self, here.tints);
}

// Four times the tints that lie a quarter of the way from one row to another.
ALWAYS_INLINE v128_t toward(const int16_t* near, const int16_t* far) {
  return add(wasm_i16x8_mul(wasm_v128_load(near), splat(3)), wasm_v128_load(far));
}

// Moves the guess by as much as it looks wrong. Returns the sum of the errors in grey.
NEVER_INLINE static uint32_t refine(refiner* self, int pair) {
  guess* const here = guess_at(self, pair);
  const int16_t *const tints = here->tints, *const beside[2] = {guess_at(self, pair - 1)->tints, guess_at(self, pair + 1)->tints};
  int16_t* const new_tints = self->spare_tints;
  const int stride = self->tint_stride, squares = self->squares;
  v128_t all_errors = splat(0);
  group* next = here->groups;
  for (int x = 0; x < squares; x += kLanes, ++next) {
    probe upsampled;
    CHECK_BOUNDS_ONCE(&upsampled);
    CHECK_BOUNDS_ONCE(next);
    UNROLLED for (int channel = 0; channel < 3; ++channel) {
      const int16_t* const near = tints + channel * stride + x - 1;
      UNROLLED for (int row = 0; row < 2; ++row) {
        const int16_t* const far = beside[row] + channel * stride + x - 1;
        const v128_t right = toward(near + 2, far + 2), middle = toward(near + 1, far + 1), left = toward(near, far);
        UNROLLED for (int side = 0; side < 2; ++side) {
          // (3 * middle + other + 8) / 16, within 16 bits.
          const v128_t tint = wasm_i16x8_shr(add(add(middle, splat(2)), wasm_i16x8_shr(sub(side ? right : left, middle), 2)), 2);
          upsampled.offsets[2 * row + side][channel].all = to_offset(clamp(add(next->grey[2 * row + side].all, tint), kMost));
        }
      }
    }
    look_at(&upsampled);
    v128_t errors = splat(0);
    UNROLLED for (int corner = 0; corner < 4; ++corner) {
      const v128_t error = sub(next->wanted.grey[corner].all, upsampled.seen.grey[corner].all);
      next->grey[corner].all = clamp(add(next->grey[corner].all, error), kMost);
      errors = add(errors, wasm_i16x8_abs(error));
    }
    const v128_t is_inside = wasm_i16x8_gt(splat(squares - x), wasm_i16x8_make(0, 1, 2, 3, 4, 5, 6, 7));
    all_errors = wasm_i32x4_sub(all_errors, wasm_i32x4_dot_i16x8(errors, is_inside));
    UNROLLED for (int channel = 0; channel < 3; ++channel) {
      const v128_t error = sub(next->wanted.tint[channel].all, upsampled.seen.tint[channel].all);
      wasm_v128_store(new_tints + channel * stride + x, add(wasm_v128_load(tints + channel * stride + x), error));
    }
  }
  fill_margins(self, new_tints);
  self->spare_tints = here->tints;
  here->tints = new_tints;
  return sum_of_words(all_errors);
}

NEVER_INLINE static void store_guess(refiner* self, int pair) {
  const row_pair rows = row_pair_at(self->picture, pair);
  const guess here = *guess_at(self, pair);
  for (int i = 0; i < self->groups; ++i) {
    lanes tint[3];
    UNROLLED for (int channel = 0; channel < 3; ++channel) {
      tint[channel].all = wasm_v128_load(here.tints + channel * self->tint_stride + kLanes * i);
    }
    store_chroma(&rows, kGroupWidth * i, tint);
    v128_t luma[4];
    UNROLLED for (int corner = 3; corner >= 0; --corner) {
      const v128_t grey = here.groups[i].grey[corner].all;
      const lanes colour[3] = {{add(tint[0].all, grey)}, {add(tint[1].all, grey)}, {add(tint[2].all, grey)}};
      luma[corner] = clamp(luma_of(colour, kBits - 8), 255);
    }
    // Of a last row that stands for two, the upper is the one that counts.
    store_luma(&rows, 1, kGroupWidth * i, luma[2], luma[3]);
    store_luma(&rows, 0, kGroupWidth * i, luma[0], luma[1]);
  }
}

// Converts the picture with so many rounds. Returns how many were due, or 0 if more are.
static SMALL int convert_with(refiner* self, int rounds) {
  const uint64_t small_error = 3 * 4 * (uint64_t)self->squares * (uint64_t)self->pairs;
  uint64_t errors[kMostRounds] = {0};
  for (int lead = 0; lead < self->pairs + rounds; ++lead) {
    if (lead < self->pairs) make_first_guess(self, lead);
    for (int round = 0, pair = lead - 1; round < rounds && pair >= 0; ++round, --pair) {
      if (pair < self->pairs) errors[round] += refine(self, pair);
    }
    if (lead >= rounds) store_guess(self, lead - rounds);
  }
  for (int round = kLeastRounds - 1; round < rounds; ++round) {
    if (errors[round] < small_error || errors[round] > errors[round - 1]) return round + 1;
  }
  return rounds == kMostRounds ? kMostRounds : 0;
}

SMALL void sharp_yuv_convert(const WebPPicture* picture) {
  fill_tables();
  refiner self = {.picture = picture, .pairs = (picture->height + 1) / 2, .squares = (picture->width + 1) / 2};
  self.groups = (self.squares + kLanes - 1) / kLanes;
  self.tint_stride = kLanes * (self.groups + 1);
  group* const groups = malloc(kRingSize * (size_t)self.groups * sizeof *groups);
  int16_t* const tints = calloc(kLanes + (kRingSize + 1) * 3 * (size_t)self.tint_stride, sizeof *tints);
  self.spare_tints = tints + kLanes;
  for (int i = 0; i < kRingSize; ++i) self.ring[i] = (guess){groups + i * self.groups, self.spare_tints + (i + 1) * 3 * self.tint_stride};
  for (int rounds = kLeastRounds, due; (due = convert_with(&self, rounds)) != rounds;) rounds = due ? due : kMostRounds;
  free(tints);
  free(groups);
}
