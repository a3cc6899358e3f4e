#include "components/colour/srgb_transform.h"

#include <math.h>
#include <string.h>

#include "components/colour/lookup.h"
#include "components/sdk/colour_profile.h"
#include "components/sdk/guarded.h"

// So many steps of light keep the darkest levels within a fifth of one.
enum { kStepShift = 3, kSteps = (kWhite + 1) >> kStepShift };

struct srgb_transform {
  v128_t shares[3][256];  // The light that each level of red, green and blue adds, unless there is a lookup table.
  uint8_t levels[kSteps];
  const lookup* lookup;
};

static void set_levels(uint8_t* levels) {
  for (int level = 0, start = 0; level < 256; ++level) {
    const double edge = (level + 0.5) / 255, light = edge < 0.04045 ? edge / 12.92 : pow((edge + 0.055) / 1.055, 2.4);
    const int end = level == 255 ? kSteps : (int)(light * kSteps + 0.5);
    memset(levels + start, level, (size_t)(end - start));
    start = end;
  }
}

static colour_matrix matrix_from_xyz(bool red_first) {
  static const float kRows[3][3] = SRGB_OF_XYZ;
  const float *const first = kRows[red_first ? 0 : 2], *const third = kRows[red_first ? 2 : 0];
  colour_matrix matrix = {0};
  for (int i = 0; i < 3; ++i) matrix.columns[i] = wasm_f32x4_mul(wasm_f32x4_make(first[i], kRows[1][i], third[i], 0), wasm_f32x4_splat(kWhite));
  return matrix;
}

static v128_t share_of(v128_t colour, float strength) { return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_nearest(wasm_f32x4_mul(colour, wasm_f32x4_splat(strength)))); }

static bool read_curves_and_colorants(srgb_transform* t, cmsHPROFILE profile, const colour_matrix* from_xyz) {
  static const cmsTagSignature kColorants[] = {cmsSigRedColorantTag, cmsSigGreenColorantTag, cmsSigBlueColorantTag};
  static const cmsTagSignature kCurves[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
  const cmsToneCurve* curves[3];
  v128_t colorants[3], white = wasm_f32x4_splat(0);
  for (int i = 0; i < 3; ++i) {
    const cmsCIEXYZ* const xyz = cmsReadTag(profile, kColorants[i]);
    if (!xyz || !(curves[i] = cmsReadTag(profile, kCurves[i]))) return false;
    colorants[i] = matrix_times(from_xyz, wasm_f32x4_make((float)xyz->X, (float)xyz->Y, (float)xyz->Z, 0));
    white = wasm_f32x4_add(white, colorants[i]);
  }
  // Grays must stay gray. So a white that only rounding has tinted is made pure, and blue takes up the rounding of the others.
  const v128_t pure = wasm_f32x4_splat(kWhite), tint = wasm_f32x4_abs(wasm_f32x4_sub(white, pure));
  white = wasm_v128_bitselect(pure, white, wasm_f32x4_lt(tint, wasm_f32x4_splat(kWhite * 0.002f)));
  for (int level = 0; level < 256; ++level) {
    float strength = 0;
    for (int i = 0; i < 3; ++i) {
      if (i == 0 || curves[i] != curves[i - 1]) strength = curve_at_level(curves[i], level);
      t->shares[i][level] = share_of(i < 2 ? colorants[i] : white, strength);
    }
    for (int i = 0; i < 2; ++i) t->shares[2][level] = wasm_i32x4_sub(t->shares[2][level], share_of(colorants[i], strength));
  }
  return true;
}

static bool read_gray_curve(srgb_transform* t, cmsHPROFILE profile) {
  const cmsToneCurve* const curve = cmsReadTag(profile, cmsSigGrayTRCTag);
  for (int level = 0; curve && level < 256; ++level) {
    const float value = curve_at_level(curve, level);
    const v128_t gray = cmsGetPCS(profile) == cmsSigLabData ? lab_cubed(wasm_f32x4_splat((100 * value + 16) / 116)) : wasm_f32x4_splat(value);
    t->shares[0][level] = share_of(gray, kWhite);
  }
  return curve;
}

static bool read_profile(srgb_transform* t, cmsHPROFILE profile, bool red_first) {
  if (cmsGetPCS(profile) != cmsSigXYZData && cmsGetPCS(profile) != cmsSigLabData) return false;
  const colour_matrix from_xyz = matrix_from_xyz(red_first);
  const cmsTagSignature table = cmsIsTag(profile, cmsSigAToB0Tag) ? cmsSigAToB0Tag : cmsSigAToB1Tag;
  if (cmsIsTag(profile, table)) return (t->lookup = lookup_new(profile, table, &from_xyz));
  if (cmsGetColorSpace(profile) == cmsSigGrayData) return read_gray_curve(t, profile);
  return cmsGetColorSpace(profile) == cmsSigRgbData && read_curves_and_colorants(t, profile, &from_xyz);
}

srgb_transform* srgb_transform_new(image_profile profile, bool red_first) {
  const cmsHPROFILE opened = lcms2_open_profile(profile.data, profile.size);
  srgb_transform* const t = wasm_guard_calloc(1, sizeof *t);
  if (!opened || !read_profile(t, opened, red_first)) return NULL;
  set_levels(t->levels);
  return t;
}

// Narrowing clips the light to sRGB.
ALWAYS_INLINE void store_pixel(const uint8_t* levels, v128_t light, uint8_t* out) {
  const v128_t steps = wasm_u16x8_shr(wasm_u16x8_narrow_i32x4(light, light), kStepShift);
  out[2] = levels[wasm_u16x8_extract_lane(steps, 2)];
  out[1] = levels[wasm_u16x8_extract_lane(steps, 1)];
  out[0] = levels[wasm_u16x8_extract_lane(steps, 0)];
}

static NEVER_INLINE void apply_shares(const srgb_transform* t, const uint8_t* in, uint8_t* out, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i, in += 4, out += 4) {
    store_pixel(t->levels, wasm_i32x4_add(wasm_i32x4_add(t->shares[0][in[2]], t->shares[1][in[1]]), t->shares[2][in[0]]), out);
  }
}

static NEVER_INLINE void apply_lookup(const srgb_transform* t, const uint8_t* in, uint8_t* out, uint32_t count) {
  enum { kBatch = 128 };
  v128_t light[kBatch];
  for (uint32_t done = 0; done < count; done += kBatch) {
    const uint32_t batch = count - done < kBatch ? count - done : kBatch;
    lookup_apply(t->lookup, in + 4 * (size_t)done, light, batch);
    for (uint32_t i = 0; i < batch; ++i, out += 4) store_pixel(t->levels, light[i], out);
  }
}

void srgb_transform_apply(const srgb_transform* t, const uint8_t* in, uint8_t* out, uint32_t count) { (t->lookup ? apply_lookup : apply_shares)(t, in, out, count); }
