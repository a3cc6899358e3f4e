#include "components/sdk/colour_profile.h"

#include <string.h>

#include "components/sdk/guarded.h"

// Every decoder links this, and runs it once for a picture. Inlined, it would be unrolled like its caller.
#ifdef __clang__
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#endif

#define NAME(a, b, c, d) ((uint32_t)(a) << 24 | (b) << 16 | (c) << 8 | (d))

enum { kConnectionSpaceAt = 20, kTagCountAt = 128, kTagsAt = 132, kTagEntrySize = 12, kTagDataAt = 8, kCurveDataAt = 12, kFixedOne = 65536 };

static const image_profile kNone;

typedef struct {
  float at[3][3];  // Row, column.
} matrix;

static void multiply(const matrix* a, const matrix* b, matrix* product) {
  matrix result = {0};
  for (int i = 0; i < 27; ++i) result.at[i / 9][i / 3 % 3] += a->at[i / 9][i % 3] * b->at[i % 3][i / 3 % 3];
  *product = result;
}

// A singular matrix gives numbers that are not finite.
static void invert(const matrix* m, matrix* inverse) {
  float determinant = 0;
  for (int i = 0; i < 9; ++i) {
    const int row = i / 3, column = i % 3, left = (column + 1) % 3, right = (column + 2) % 3;
    const float *const upper = m->at[(row + 1) % 3], *const lower = m->at[(row + 2) % 3];
    inverse->at[column][row] = upper[left] * lower[right] - upper[right] * lower[left];
    if (row == 0) determinant += m->at[0][column] * inverse->at[column][0];
  }
  for (int i = 0; i < 9; ++i) inverse->at[i / 3][i % 3] /= determinant;
}

static float dot(const float* a, const float* b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

// Finds the matrices from linear RGB to XYZ under D50, and from XYZ under the picture's white to that, by Bradford's method.
static void find_colorants(const colour_primaries* p, matrix* colorants, matrix* adaptation) {
  static const matrix kToCones = {{{0.8951f, 0.2664f, -0.1614f}, {-0.7502f, 1.7135f, 0.0367f}, {0.0389f, -0.0685f, 1.0296f}}};
  static const float kD50[] = {0.9642f, 1, 0.8249f};
  const float white[] = {p->white.x / p->white.y, 1, (1 - p->white.x - p->white.y) / p->white.y};
  matrix unscaled = {{{p->red.x, p->green.x, p->blue.x}, {p->red.y, p->green.y, p->blue.y}}}, inverse;
  for (int i = 0; i < 3; ++i) unscaled.at[2][i] = 1 - unscaled.at[0][i] - unscaled.at[1][i];
  invert(&unscaled, &inverse);
  for (int i = 0; i < 9; ++i) {
    const int row = i / 3, column = i % 3;
    colorants->at[row][column] = unscaled.at[row][column] * dot(inverse.at[column], white);
    adaptation->at[row][column] = kToCones.at[row][column] * dot(kToCones.at[row], kD50) / dot(kToCones.at[row], white);
  }
  invert(&kToCones, &inverse);
  multiply(&inverse, adaptation, adaptation);
  multiply(adaptation, colorants, colorants);
}

// Where a profile of ours has its tags. The curve comes last, since it may have any length.
enum { kOurTags = 10, kTextSize = 36, kXyzSize = 20, kAdaptationSize = 44, kCurveSizesAt = kTagsAt + 7 * kTagEntrySize + 8 };
enum {
  kDescriptionAt = kTagsAt + kOurTags * kTagEntrySize,
  kCopyrightAt = kDescriptionAt + kTextSize,
  kWhiteAt = kCopyrightAt + kTextSize,
  kColorantsAt = kWhiteAt + kXyzSize,
  kAdaptationAt = kColorantsAt + 3 * kXyzSize,
  kCurveAt = kAdaptationAt + kAdaptationSize,
};

#define XYZ NAME('X', 'Y', 'Z', ' ')
#define D50 0xf6d6, 0x10000, 0xd32d
#define TEXT(a, b, c, d) NAME('m', 'l', 'u', 'c'), 0, 1, 12, NAME('e', 'n', 'U', 'S'), 8, 28, (a) << 16 | (b), (c) << 16 | (d)

// clang-format off
static const uint32_t kTemplate[kCurveAt / 4] = {
    0, 0, 0x04300000, NAME('m', 'n', 't', 'r'), NAME('R', 'G', 'B', ' '), XYZ, 2026 << 16 | 1, 1 << 16, 0, NAME('a', 'c', 's', 'p'),
    [17] = D50,
    [kTagCountAt / 4] = kOurTags,
    NAME('d', 'e', 's', 'c'), kDescriptionAt, kTextSize,
    NAME('c', 'p', 'r', 't'), kCopyrightAt, kTextSize,
    NAME('w', 't', 'p', 't'), kWhiteAt, kXyzSize,
    NAME('r', 'X', 'Y', 'Z'), kColorantsAt, kXyzSize,
    NAME('g', 'X', 'Y', 'Z'), kColorantsAt + kXyzSize, kXyzSize,
    NAME('b', 'X', 'Y', 'Z'), kColorantsAt + 2 * kXyzSize, kXyzSize,
    NAME('c', 'h', 'a', 'd'), kAdaptationAt, kAdaptationSize,
    NAME('r', 'T', 'R', 'C'), kCurveAt, 0,
    NAME('g', 'T', 'R', 'C'), kCurveAt, 0,
    NAME('b', 'T', 'R', 'C'), kCurveAt, 0,
    TEXT('R', 'G', 'B', ' '),
    TEXT('N', 'o', 'n', 'e'),
    XYZ, 0, D50,
    XYZ, 0, 0, 0, 0,
    XYZ, 0, 0, 0, 0,
    XYZ, 0, 0, 0, 0,
    NAME('s', 'f', '3', '2'),
};
// clang-format on

static void store_be32(uint8_t* at, uint32_t value) { store_le32(at, __builtin_bswap32(value)); }

// Fails for a number that the format cannot hold.
static bool store_fixed(uint8_t* at, float value) {
  if (!(__builtin_fabsf(value) < 32767)) return false;
  store_be32(at, (uint32_t)(int32_t)(value * kFixedOne + __builtin_copysignf(0.5f, value)));
  return true;
}

static float load_fixed(const uint8_t* at) { return (float)(int32_t)load_be32(at) / kFixedOne; }

static image_profile write_profile(const colour_primaries* primaries, image_profile curve_tag) {
  const uint32_t size = kCurveAt + ((curve_tag.size + 3) & ~3u);
  uint8_t* const out = wasm_guard_calloc(size, 1);
  for (int i = 0; i < kCurveAt / 4; ++i) store_be32(out + 4 * i, kTemplate[i]);
  store_be32(out, size);
  memcpy(out + kCurveAt, curve_tag.data, curve_tag.size);
  matrix colorants, adaptation;
  find_colorants(primaries, &colorants, &adaptation);
  for (int i = 0; i < 9; ++i) {
    const int row = i / 3, column = i % 3;
    store_be32(out + kCurveSizesAt + column * kTagEntrySize, curve_tag.size);
    if (!store_fixed(out + kColorantsAt + column * kXyzSize + kTagDataAt + 4 * row, colorants.at[row][column])) return kNone;
    if (!store_fixed(out + kAdaptationAt + kTagDataAt + 4 * i, adaptation.at[row][column])) return kNone;
  }
  return (image_profile){out, size};
}

__attribute__((noinline)) image_profile profile_of_primaries(colour_primaries primaries, colour_curve curve) {
  float coordinates[8], parameters[5];
  memcpy(coordinates, &primaries, sizeof coordinates);
  memcpy(parameters, &curve, sizeof parameters);
  for (int i = 0; i < 8; ++i) {
    if (!(coordinates[i] >= 0 && coordinates[i] <= 1)) return kNone;
  }
  uint8_t tag[kCurveDataAt + sizeof parameters] = "para\0\0\0\0\0\3";
  for (int i = 0; i < 5; ++i) {
    if (!store_fixed(tag + kCurveDataAt + 4 * i, parameters[i])) return kNone;
  }
  return load_fixed(tag + kCurveDataAt) > 0 ? write_profile(&primaries, (image_profile){tag, sizeof tag}) : kNone;
}

static void refuse_hdr(uint32_t transfer) {
  enum { kPq = 16, kHlg = 18 };
  if (transfer == kPq || transfer == kHlg) wasm_throw(IMAGE_HDR);
}

__attribute__((noinline)) image_profile profile_of_code_points(uint32_t primaries, uint32_t transfer) {
  // The code, and then x and y of red, green, blue and white, in ten thousandths.
  static const uint16_t kPrimaries[][9] = {
      {1, 6400, 3300, 3000, 6000, 1500, 600, 3127, 3290},   // BT.709
      {4, 6700, 3300, 2100, 7100, 1400, 800, 3100, 3160},   // BT.470 M
      {5, 6400, 3300, 2900, 6000, 1500, 600, 3127, 3290},   // BT.470 B and G
      {6, 6300, 3400, 3100, 5950, 1550, 700, 3127, 3290},   // BT.601
      {7, 6300, 3400, 3100, 5950, 1550, 700, 3127, 3290},   // SMPTE 240
      {8, 6810, 3190, 2430, 6920, 1450, 490, 3100, 3160},   // Film
      {9, 7080, 2920, 1700, 7970, 1310, 460, 3127, 3290},   // BT.2020
      {10, 10000, 0, 0, 10000, 0, 0, 3333, 3333},           // XYZ
      {11, 6800, 3200, 2650, 6900, 1500, 600, 3140, 3510},  // DCI P3
      {12, 6800, 3200, 2650, 6900, 1500, 600, 3127, 3290},  // Display P3
      {22, 6300, 3400, 2950, 6050, 1550, 770, 3127, 3290},  // EBU 3213
  };
  refuse_hdr(transfer);
  colour_curve curve = {.a = 1};
  switch (transfer) {
    // A browser shows the curves of video as a television does, by BT.1886, and not by their inverse.
    case 1:
    case 6:
    case 11:
    case 14:
    case 15: curve.gamma = 2.4f; break;
    case 4: curve.gamma = 2.2f; break;
    case 5: curve.gamma = 2.8f; break;
    case 7: curve = (colour_curve){1 / 0.45f, 1 / 1.1115f, 0.1115f / 1.1115f, 0.25f, 0.0913f}; break;
    case 8: curve.gamma = 1; break;
    case 13: curve = SRGB_CURVE; break;
    case 17: curve = (colour_curve){.gamma = 2.6f, .a = 1.03408f}; break;
  }
  for (size_t row = 0; row < sizeof kPrimaries / sizeof *kPrimaries; ++row) {
    if (kPrimaries[row][0] != primaries) continue;
    float coordinates[8];
    for (int i = 0; i < 8; ++i) coordinates[i] = kPrimaries[row][1 + i] / 10000.f;
    colour_primaries found;
    memcpy(&found, coordinates, sizeof found);
    return profile_of_primaries(found, curve);
  }
  return kNone;
}

// Returns a tag's bytes, which are at least kCurveDataAt, or none.
static image_profile find_tag(image_profile profile, uint32_t name) {
  if (profile.size < kTagsAt) return kNone;
  const uint32_t count = load_be32(profile.data + kTagCountAt);
  if (count > (profile.size - kTagsAt) / kTagEntrySize) return kNone;
  for (uint32_t i = 0; i < count; ++i) {
    const uint8_t* const entry = profile.data + kTagsAt + i * kTagEntrySize;
    const uint32_t at = load_be32(entry + 4), size = load_be32(entry + 8);
    if (load_be32(entry) == name && size >= kCurveDataAt && (uint64_t)at + size <= profile.size) return (image_profile){profile.data + at, size};
  }
  return kNone;
}

bool profile_is_whole(image_profile profile) {
  enum { kVersionAt = 8, kIlluminantAt = 68, kTagTypeSize = 4 };
  static const uint32_t kD50[] = {D50};
  if (profile.size < kTagsAt) return false;
  const uint32_t size = load_be32(profile.data), count = load_be32(profile.data + kTagCountAt);
  if (size > profile.size || size < kTagsAt + (uint64_t)count * kTagEntrySize || profile.data[kVersionAt] > 4) return false;
  for (int i = 0; i < 3; ++i) {
    if (__builtin_fabsf(load_fixed(profile.data + kIlluminantAt + 4 * i) - (float)kD50[i] / kFixedOne) > 0.01f) return false;
  }
  for (uint32_t i = 0; i < count; ++i) {
    const uint8_t* const entry = profile.data + kTagsAt + i * kTagEntrySize;
    if (load_be32(entry + 8) < kTagTypeSize || (uint64_t)load_be32(entry + 4) + load_be32(entry + 8) > size) return false;
  }
  return true;
}

// Returns a curve's tag, without any bytes after its numbers, or none.
static image_profile find_curve(image_profile profile, char channel) {
  static const uint8_t kParameterCounts[] = {1, 3, 4, 5, 7};
  const image_profile tag = find_tag(profile, NAME(channel, 'T', 'R', 'C'));
  if (!tag.size) return kNone;
  const uint32_t type = load_be32(tag.data), count = load_be32(tag.data + kTagDataAt), form = count >> 16;
  uint64_t size = UINT64_MAX;
  if (type == NAME('c', 'u', 'r', 'v')) size = kCurveDataAt + UINT64_C(2) * count;
  if (type == NAME('p', 'a', 'r', 'a') && form < sizeof kParameterCounts) size = kCurveDataAt + 4 * kParameterCounts[form];
  return size <= tag.size ? (image_profile){tag.data, (uint32_t)size} : kNone;
}

// Multiplies the roots that the exponent's bits name. The exponent is from 0 to 4.
static float power(float base, float exponent) {
  float result = 1, root = base * base;
  for (float bit = 2; bit > 0x1p-14f; bit /= 2, root = __builtin_sqrtf(root)) {
    if (exponent < bit) continue;
    exponent -= bit;
    result *= root;
  }
  return result;
}

static float light_of(const colour_curve* curve, float v) { return v < curve->d ? curve->c * v : power(curve->a * v + curve->b, curve->gamma); }

static float light_in_table(const uint8_t* table, uint32_t last, uint32_t level) {
  const uint8_t* const below = table + 2 * ((uint64_t)level * last / 255);
  const uint32_t beyond = level * (last % 255) % 255;
  return (float)(load_be16(below) * (255 - beyond) + (beyond ? load_be16(below + 2) * beyond : 0)) / (255 * 65535.f);
}

// Whether each sample's light lies between those of the samples beside it in sRGB.
static bool is_srgb_curve(image_profile tag) {
  // A plain gamma is never so near, and neither is a curve that has no straight part.
  enum { kFiveParameters = kCurveDataAt + 20 };
  if (tag.size < kFiveParameters) return false;
  const bool is_table = tag.data[0] == 'c';
  float p[7] = {0};
  for (uint32_t i = 0; !is_table && kCurveDataAt + 4 * i < tag.size; ++i) p[i] = load_fixed(tag.data + kCurveDataAt + 4 * i);
  const colour_curve curve = {p[0], p[1], p[2], p[3], p[4]}, srgb = SRGB_CURVE;
  float darker = -srgb.c / 255, same = 0;
  for (uint32_t level = 0; level < 256; ++level) {
    const float v = (float)level / 255, lighter = light_of(&srgb, v + 1 / 255.f);
    const float light = is_table ? light_in_table(tag.data + kCurveDataAt, (tag.size - kCurveDataAt) / 2 - 1, level) : light_of(&curve, v) + p[v < curve.d ? 6 : 5];
    if (!(light > darker && light < lighter)) return false;
    darker = same;
    same = lighter;
  }
  return true;
}

static bool has_srgb_colorants(image_profile profile) {
  // A level is 0.009 of the light at white, and 0.0003 at black, where what leaks from the other channels shows.
  static const float kMostGain = 0.004f, kMostLeak = 0.0004f;
  static const matrix kToSrgb = {SRGB_OF_XYZ};
  matrix stated;
  for (int i = 0; i < 9; ++i) {
    const image_profile tag = find_tag(profile, NAME("rgb"[i % 3], 'X', 'Y', 'Z'));
    if (tag.size < kXyzSize) return false;
    stated.at[i / 3][i % 3] = load_fixed(tag.data + kTagDataAt + i / 3 * 4);
  }
  multiply(&kToSrgb, &stated, &stated);
  for (int i = 0; i < 3; ++i) {
    const float* const row = stated.at[i];
    if (__builtin_fabsf(row[i] - 1) > kMostGain || __builtin_fabsf(row[(i + 1) % 3]) + __builtin_fabsf(row[(i + 2) % 3]) > kMostLeak) return false;
  }
  return true;
}

static bool means_srgb(image_profile profile) {
  if (!has_srgb_colorants(profile)) return false;
  const uint8_t* checked = NULL;
  for (int i = 0; i < 3; ++i) {
    const image_profile curve = find_curve(profile, "rgb"[i]);
    if (!curve.size || (curve.data != checked && !is_srgb_curve(curve))) return false;
    checked = curve.data;
  }
  return true;
}

// Whether its curves and colorants are what counts. A lookup table would take their place.
static bool is_plain(image_profile profile) {
  return load_be32(profile.data + kConnectionSpaceAt) == XYZ && !find_tag(profile, NAME('A', '2', 'B', '0')).size && !find_tag(profile, NAME('A', '2', 'B', '1')).size;
}

__attribute__((noinline)) image_profile profile_for_pixels(image_profile profile, image_colours colours) {
  if (colours == kImageCmyk) return image_profile_is(profile, "CMYK") ? profile : kNone;
  const bool is_gray = colours == kImageGray && image_profile_is(profile, "GRAY");
  if (!is_gray && !image_profile_is(profile, "RGB ")) return kNone;
  const image_profile code_points = find_tag(profile, NAME('c', 'i', 'c', 'p'));
  if (code_points.size) refuse_hdr(code_points.data[kTagDataAt + 1]);
  if (!is_plain(profile)) return profile;
  if (!is_gray) return means_srgb(profile) ? kNone : profile;
  const image_profile curve = find_curve(profile, 'k');
  if (!curve.size) return profile;
  return is_srgb_curve(curve) ? kNone : write_profile(&SRGB_PRIMARIES, curve);
}

#ifdef __clang__
#pragma clang attribute pop
#endif
