#include "components/colour/lookup.h"

#include <stdbool.h>

#include "components/sdk/guarded.h"

// A stage changes colours in place. Their channels are from 0 to 1 until the last stages.
typedef struct stage {
  void (*run)(const struct stage* stage, v128_t* colours, uint32_t count);
  colour_matrix matrix;
  v128_t cells;               // How many a curve or grid has, for each channel.
  const uint16_t* tables[3];  // The curves, or the grid alone.
  uint32_t strides[4];
} stage;

enum { kMostStagesInTag = 5, kMostStages = kMostStagesInTag + 2 };

struct lookup {
  float first_curves[4][256];
  stage stages[kMostStages];
  uint32_t stage_count;
};

// Returns the cell in which each channel lies, and how far into it.
ALWAYS_INLINE v128_t find_cells(v128_t colour, v128_t cells, v128_t* fractions) {
  const v128_t one = wasm_f32x4_splat(1), place = wasm_f32x4_mul(wasm_f32x4_pmin(wasm_f32x4_pmax(colour, wasm_f32x4_splat(0)), one), cells);
  const v128_t cell = wasm_f32x4_pmin(wasm_f32x4_floor(place), wasm_f32x4_sub(cells, one));
  *fractions = wasm_f32x4_sub(place, cell);
  // This leaves a small whole number in the low bits, and is quicker than a conversion.
  return wasm_v128_and(wasm_f32x4_add(cell, wasm_f32x4_splat(0x1p23f)), wasm_i32x4_splat(0xffff));
}

ALWAYS_INLINE v128_t between(v128_t low, v128_t high, v128_t fraction) { return times_lane(low, wasm_f32x4_sub(high, low), fraction); }

ALWAYS_INLINE v128_t from_words(v128_t colour) { return wasm_f32x4_mul(colour, wasm_f32x4_splat(1 / 65535.f)); }

static void run_curves(const stage* s, v128_t* colours, uint32_t count) {
  const uint16_t *const first = s->tables[0], *const second = s->tables[1], *const third = s->tables[2];
  const v128_t cells = s->cells;
  for (uint32_t i = 0; i < count; ++i) {
    v128_t fractions;
    const v128_t cell = find_cells(colours[i], cells, &fractions);
    v128_t ends = wasm_v128_load32_zero(first + wasm_i32x4_extract_lane(cell, 0));
    ends = wasm_i32x4_replace_lane(ends, 1, load_le32((const uint8_t*)(second + wasm_i32x4_extract_lane(cell, 1))));
    ends = wasm_i32x4_replace_lane(ends, 2, load_le32((const uint8_t*)(third + wasm_i32x4_extract_lane(cell, 2))));
    const v128_t low = wasm_f32x4_convert_i32x4(wasm_v128_and(ends, wasm_i32x4_splat(0xffff))), high = wasm_f32x4_convert_i32x4(wasm_u32x4_shr(ends, 16));
    colours[i] = from_words(between(low, high, fractions));
  }
}

// A point has three words, and the fourth that this reads is not used.
ALWAYS_INLINE v128_t point_at(const uint16_t* at) { return wasm_f32x4_convert_i32x4(wasm_u32x4_load16x4(at)); }

ALWAYS_INLINE v128_t within_square(const uint16_t* at, uint32_t x_stride, uint32_t y_stride, v128_t fractions) {
  const v128_t x = ALL_LANES(fractions, 0), near = between(point_at(at), point_at(at + x_stride), x);
  return between(near, between(point_at(at + y_stride), point_at(at + y_stride + x_stride), x), ALL_LANES(fractions, 1));
}

// It is linear along each axis, as in Chromium. An axis that the grid lacks has a stride of 0.
static void run_grid(const stage* s, v128_t* colours, uint32_t count) {
  const uint32_t x = s->strides[0], y = s->strides[1], z = s->strides[2], w = s->strides[3];
  const uint16_t* const grid = s->tables[0];
  const v128_t cells = s->cells, strides = wasm_v128_load(s->strides);
  for (uint32_t i = 0; i < count; ++i) {
    v128_t fractions;
    const v128_t offsets = wasm_i32x4_mul(find_cells(colours[i], cells, &fractions), strides), depth = ALL_LANES(fractions, 2);
    const v128_t halves = wasm_i32x4_add(offsets, wasm_i32x4_shuffle(offsets, offsets, 2, 3, 0, 1));
    const uint16_t* const at = grid + wasm_i32x4_extract_lane(halves, 0) + wasm_i32x4_extract_lane(halves, 1);
    v128_t colour = between(within_square(at, x, y, fractions), within_square(at + z, x, y, fractions), depth);
    if (w) colour = between(colour, between(within_square(at + w, x, y, fractions), within_square(at + w + z, x, y, fractions), depth), ALL_LANES(fractions, 3));
    colours[i] = from_words(colour);
  }
}

static void run_matrix(const stage* s, v128_t* colours, uint32_t count) {
  const colour_matrix matrix = s->matrix;
  for (uint32_t i = 0; i < count; ++i) colours[i] = matrix_times(&matrix, colours[i]);
}

static void run_matrix_and_cube(const stage* s, v128_t* colours, uint32_t count) {
  const colour_matrix matrix = s->matrix;
  for (uint32_t i = 0; i < count; ++i) colours[i] = lab_cubed(matrix_times(&matrix, colours[i]));
}

static stage stage_of_curves(const _cmsStageToneCurvesData* data) {
  stage s = {.run = run_curves};
  float cells[4] = {1, 1, 1, 1};
  for (int i = 0; i < 3; ++i) {
    s.tables[i] = cmsGetToneCurveEstimatedTable(data->TheCurves[i]);
    cells[i] = (float)(cmsGetToneCurveEstimatedTableEntries(data->TheCurves[i]) - 1);
  }
  s.cells = wasm_v128_load(cells);
  return s;
}

static stage stage_of_grid(_cmsStageCLutData* data) {
  data->Tab.T = wasm_guard_realloc(data->Tab.T, (data->nEntries + 1) * sizeof(uint16_t));
  data->Tab.T[data->nEntries] = 0;
  stage s = {.run = run_grid, .tables = {data->Tab.T}};
  float cells[4] = {1, 1, 1, 1};
  for (uint32_t axis = data->Params->nInputs, stride = 3; axis--; stride *= data->Params->nSamples[axis]) {
    s.strides[axis] = stride;
    cells[axis] = (float)data->Params->Domain[axis];
  }
  s.cells = wasm_v128_load(cells);
  return s;
}

static v128_t three_numbers(const double* at, int step) { return wasm_f32x4_make((float)at[0], (float)at[step], (float)at[2 * step], 0); }

static stage stage_of_matrix(const _cmsStageMatrixData* data) {
  stage s = {.run = run_matrix};
  for (int i = 0; i < 3; ++i) s.matrix.columns[i] = three_numbers(data->Double + i, 3);
  if (data->Offset) s.matrix.offset = three_numbers(data->Offset, 1);
  return s;
}

// Finds the cube roots of X, Y and Z. In a table of version 2, Lab ends at 0xff00.
static stage stage_of_lab(bool is_version_2) {
  const float most = is_version_2 ? 65535.f / 0xff00 : 1, l = most * 100 / 116, black = 16 / 116.f;
  const colour_matrix matrix = {
      {wasm_f32x4_make(l, l, l, 0), wasm_f32x4_make(most * 255 / 500, 0, 0, 0), wasm_f32x4_make(0, 0, most * -255 / 200, 0)},
      wasm_f32x4_make(black - 128 / 500.f, black, black + 128 / 200.f, 0),
  };
  return (stage){.run = run_matrix_and_cube, .matrix = matrix};
}

static stage stage_to_light(const colour_matrix* xyz_to_light, bool is_lab) {
  static const float kD50[] = {cmsD50X, cmsD50Y, cmsD50Z};
  stage s = {.run = run_matrix};
  for (int i = 0; i < 3; ++i) s.matrix.columns[i] = wasm_f32x4_mul(xyz_to_light->columns[i], wasm_f32x4_splat(is_lab ? kD50[i] : (float)MAX_ENCODEABLE_XYZ));
  return s;
}

// Without curves, `data` is NULL.
static void set_first_curves(lookup* t, const _cmsStageToneCurvesData* data, uint32_t channels) {
  for (uint32_t i = 0; i < channels; ++i) {
    for (int byte = 0; byte < 256; ++byte) {
      const int level = channels == 4 ? 255 - byte : byte;
      t->first_curves[i][byte] = data ? curve_at_level(data->TheCurves[i], level) : (float)level / 255;
    }
  }
}

lookup* lookup_new(cmsHPROFILE profile, cmsTagSignature tag, const colour_matrix* xyz_to_light) {
  const cmsColorSpaceSignature space = cmsGetColorSpace(profile);
  const uint32_t channels = space == cmsSigCmykData ? 4 : space == cmsSigGrayData ? 1 : 3;
  const cmsPipeline* const pipeline = cmsReadTag(profile, tag);
  if (!pipeline || cmsPipelineInputChannels(pipeline) != channels || cmsPipelineOutputChannels(pipeline) != 3) return NULL;

  lookup* const t = wasm_guard_calloc(1, sizeof *t);
  const cmsStage* next = cmsPipelineGetPtrToFirstStage(pipeline);
  const bool starts_with_curves = next && cmsStageType(next) == cmsSigCurveSetElemType;
  set_first_curves(t, starts_with_curves ? cmsStageData(next) : NULL, channels);
  if (starts_with_curves) next = cmsStageNext(next);
  for (; next; next = cmsStageNext(next)) {
    if (cmsStageOutputChannels(next) != 3 || t->stage_count == kMostStagesInTag) return NULL;
    const cmsStageSignature type = cmsStageType(next);
    void* const data = cmsStageData(next);
    t->stages[t->stage_count++] = type == cmsSigCurveSetElemType ? stage_of_curves(data) : type == cmsSigCLutElemType ? stage_of_grid(data) : stage_of_matrix(data);
  }
  const bool is_lab = cmsGetPCS(profile) == cmsSigLabData;
  if (is_lab) t->stages[t->stage_count++] = stage_of_lab(_cmsGetTagTrueType(profile, tag) == cmsSigLut16Type);
  t->stages[t->stage_count++] = stage_to_light(xyz_to_light, is_lab);
  return t;
}

void lookup_apply(const lookup* t, const uint8_t* in, v128_t* light, uint32_t count) {
  const float(*const curves)[256] = t->first_curves;
  for (uint32_t i = 0; i < count; ++i, in += 4) light[i] = wasm_f32x4_make(curves[0][in[2]], curves[1][in[1]], curves[2][in[0]], curves[3][in[3]]);
  for (uint32_t i = 0; i < t->stage_count; ++i) t->stages[i].run(&t->stages[i], light, count);
  for (uint32_t i = 0; i < count; ++i) light[i] = wasm_i32x4_trunc_sat_f32x4(light[i]);
}
