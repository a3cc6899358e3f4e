#include "components/image/jp2/picture.h"

#include "components/sdk/colour_profile.h"
#include "components/sdk/inks.h"
#include "components/sdk/picture_writer.h"

typedef enum { kGray, kRgb, kYcc, kCmyk } colour_model;

// Rows are converted in pieces, so that the work stays in the cache at any width.
enum { kPiece = 256 };

// At this depth, a step of e-sRGB is one of sRGB.
enum { kLeastExtendedDepth = 9 };

typedef struct {
  colour_model model;
  uint32_t colours;
  const opj_image_comp_t* planes[5];  // The colours, and then the alpha if there is one.
  const opj_image_comp_t* across;     // The plane with the most columns, and
  const opj_image_comp_t* down;       // the one with the most rows: they give the picture's grid.
  bool is_extended;                   // e-sRGB, whose samples go beyond black and white.
  bool red_first;
  bool keeps_inks;  // For a CMYK profile.
  bool is_exact;    // Whether 8 bits must hold every sample, and have so far.
} layout;

// Damage is reported first, though it may only show in the rows.
_Noreturn static void refuse(int status) {
  opj_rows_finish();
  wasm_throw(status);
}

static bool same_sampling(const opj_image_comp_t* a, const opj_image_comp_t* b) { return a->dx == b->dx && a->dy == b->dy; }

static colour_model model_of(jp2_space space, const opj_image_comp_t* const* colours, uint32_t count) {
  if (space == kSpaceCmyk) return kCmyk;
  if (space == kSpaceYcc) return kYcc;
  if (space == kSpaceGray || count < 3) return kGray;
  // Nobody subsamples green more than red.
  return colours[1]->dx > colours[0]->dx || colours[1]->dy > colours[0]->dy ? kYcc : kRgb;
}

static layout choose_layout(const opj_image_t* image, jp2_space space) {
  layout l = {.is_extended = space == kSpaceExtendedRgb};
  const opj_image_comp_t* alpha = NULL;
  uint32_t count = 0;
  for (const opj_image_comp_t* c = image->comps; c < image->comps + image->numcomps; ++c) {
    if (c->alpha == kColourChannel) {
      if (count == 5) refuse(IMAGE_UNSUPPORTED);
      l.planes[count++] = c;
    } else if (c->alpha == kStraightAlpha || c->alpha == kPremultipliedAlpha) {
      if (alpha) refuse(IMAGE_UNSUPPORTED);
      alpha = c;
    }
  }
  l.model = model_of(space, l.planes, count);
  l.colours = l.model == kGray ? 1 : l.model == kCmyk ? 4 : 3;

  // One component too many is alpha, if nothing says otherwise and it is sampled like the first.
  const bool has_undeclared_alpha = !alpha && count == l.colours + 1 && same_sampling(l.planes[0], l.planes[l.colours]);
  if (!has_undeclared_alpha) {
    if (count != l.colours) refuse(IMAGE_UNSUPPORTED);
    l.planes[l.colours] = alpha;
  }

  l.across = l.down = l.planes[0];
  for (uint32_t i = 0; i < 5 && l.planes[i]; ++i) {
    if (l.planes[i]->prec < (l.is_extended && i < l.colours ? kLeastExtendedDepth : 1) || l.planes[i]->prec > 31) refuse(IMAGE_UNSUPPORTED);
    if (l.planes[i]->dx < l.across->dx) l.across = l.planes[i];
    if (l.planes[i]->dy < l.down->dy) l.down = l.planes[i];
  }
  return l;
}

static uint32_t reduced(uint32_t value, uint32_t factor) { return (uint32_t)(((uint64_t)value + (UINT64_C(1) << factor) - 1) >> factor); }

// Returns the index of the last sample at or before a place on the reference grid, or else of the first.
static uint32_t sample_at(uint64_t place, uint32_t step, uint32_t first, uint32_t count) {
  const uint64_t index = place / step;
  return index < first ? 0 : index - first < count ? (uint32_t)(index - first) : count - 1;
}

static uint32_t largest(const opj_image_comp_t* plane) { return (1u << plane->prec) - 1; }

static uint32_t column_at(const layout* l, const opj_image_comp_t* plane, uint32_t x) {
  if (plane->dx == l->across->dx) return x;
  const uint64_t place = (uint64_t)(reduced(l->across->x0, plane->factor) + x) * l->across->dx;
  return sample_at(place, plane->dx, reduced(plane->x0, plane->factor), plane->w);
}

// The samples of a plane for one row of a panel.
typedef struct {
  const int32_t* samples;  // NULL if subsampling has left a tiny image with no chroma.
  uint32_t first_column;
} plane_row;

static plane_row read_row(const layout* l, const opj_image_comp_t* plane, uint32_t y, uint32_t x0, uint32_t x1) {
  if (!plane->w || !plane->h) return (plane_row){0};
  const uint64_t place = (uint64_t)(reduced(l->down->y0, plane->factor) + y) * l->down->dy;
  const uint32_t row = sample_at(place, plane->dy, reduced(plane->y0, plane->factor), plane->h), first = column_at(l, plane, x0);
  return (plane_row){opj_rows_read(plane, row, first, column_at(l, plane, x1 - 1) + 1), first};
}

// Reads the samples for `count` pixels from x on, as unsigned values within the plane's precision.
static void read_samples(const layout* l, const opj_image_comp_t* plane, plane_row from, uint32_t x, uint32_t count, int32_t* out) {
  const int32_t half = 1 << (plane->prec - 1), offset = plane->sgnd ? half : 0;
  if (!from.samples) {
    for (uint32_t i = 0; i < count; ++i) out[i] = half;
    return;
  }
  const int32_t* row = out;
  if (plane->dx == l->across->dx) {
    row = from.samples + (x - from.first_column);
  } else {
    for (uint32_t i = 0; i < count; ++i) out[i] = from.samples[column_at(l, plane, x + i) - from.first_column];
  }
  const int32_t low = -offset, high = (int32_t)largest(plane) - offset;
  for (uint32_t i = 0; i < count; ++i) out[i] = (row[i] < low ? low : row[i] > high ? high : row[i]) + offset;
}

static void scale_to_8_bits(const opj_image_comp_t* plane, int32_t* samples, uint32_t count) {
  const uint64_t most = largest(plane);
  if (most == 255) return;
  for (uint32_t i = 0; i < count; ++i) samples[i] = (int32_t)(((uint64_t)samples[i] * 255 + most / 2) / most);
}

static bool fit_bytes(const opj_image_comp_t* plane, const int32_t* samples, uint32_t count) {
  for (uint32_t i = 0; plane->prec > 8 && i < count; ++i) {
    if (!image_fits_byte((uint32_t)samples[i], largest(plane))) return false;
  }
  return true;
}

// e-sRGB has black at 3/8 of its range. Returns whether the samples lost nothing.
static bool clip_to_srgb(const opj_image_comp_t* plane, int32_t* samples, uint32_t count) {
  const int32_t step = 1 << (plane->prec - kLeastExtendedDepth), black = 192 * step;
  bool fits = true;
#pragma GCC unroll 1
  for (uint32_t i = 0; i < count; ++i) {
    const int32_t light = samples[i] - black, level = light < 0 ? 0 : light > 255 * step ? 255 : (light + step / 2) / step;
    fits &= level * step == light;
    samples[i] = level;
  }
  return fits;
}

static int32_t round_to_byte(double value) { return value <= 0 ? 0 : value >= 255 ? 255 : (int32_t)(value + 0.5); }

static void ycc_to_rgb(const layout* l, int32_t channels[][kPiece], uint32_t count) {
  double scale[3], centre[3];
  for (int c = 0; c < 3; ++c) {
    scale[c] = 255.0 / largest(l->planes[c]);
    centre[c] = largest(l->planes[c]) / 2 + 1;
  }
  for (uint32_t i = 0; i < count; ++i) {
    const double y = channels[0][i] * scale[0], cb = (channels[1][i] - centre[1]) * scale[1], cr = (channels[2][i] - centre[2]) * scale[2];
    channels[0][i] = round_to_byte(y + 1.402 * cr);
    channels[1][i] = round_to_byte(y - 0.344 * cb - 0.714 * cr);
    channels[2][i] = round_to_byte(y + 1.772 * cb);
  }
}

static void divide_by_alpha(int32_t* colour, const int32_t* alpha, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    colour[i] = !alpha[i] ? 0 : colour[i] >= alpha[i] ? 255 : (colour[i] * 255 + alpha[i] / 2) / alpha[i];
  }
}

// `alpha` may be NULL.
__attribute__((noinline)) static void pack(const layout* l, const int32_t* const* colours, const int32_t* alpha, size_t count, uint8_t* restrict out) {
  const uint32_t green = l->model != kGray, blue = 2 * green;
  const int32_t *first = colours[l->red_first ? 0 : blue], *second = colours[green], *third = colours[l->red_first ? blue : 0];
  for (size_t i = 0; i < count; ++i) {
    store_le32(out + 4 * i, (uint32_t)(alpha ? alpha[i] : 255) << 24 | (uint32_t)(third[i] << 16 | second[i] << 8 | first[i]));
  }
}

// Alpha takes the place of K, which the other bytes then stand in for as well as they can.
static void pack_inks(const layout* l, int32_t channels[][kPiece], const int32_t* alpha, uint32_t count, uint8_t* out) {
  pack(l, (const int32_t*[]){channels[0], channels[1], channels[2]}, channels[3], count, out);
  for (uint32_t i = 0; i < count; ++i, out += 4) {
    store_le32(out, (l->keeps_inks ? inks_to_pixel : inks_to_opaque)(~load_le32(out)));
    if (alpha) out[3] = (uint8_t)alpha[i];
  }
}

static void write_piece(layout* l, const plane_row* rows, uint32_t x, uint32_t count, uint8_t* out) {
  int32_t channels[5][kPiece];
  const opj_image_comp_t* const alpha_plane = l->planes[l->colours];
  const int32_t* const alpha = alpha_plane ? channels[l->colours] : NULL;
  for (uint32_t c = 0; c < l->colours + (alpha_plane != NULL); ++c) {
    read_samples(l, l->planes[c], rows[c], x, count, channels[c]);
    if (l->is_extended && l->model != kYcc && c < l->colours) {
      l->is_exact &= clip_to_srgb(l->planes[c], channels[c], count);
      continue;
    }
    l->is_exact = l->is_exact && fit_bytes(l->planes[c], channels[c], count);
    if (l->model != kYcc || c == l->colours) scale_to_8_bits(l->planes[c], channels[c], count);
  }
  if (l->model == kYcc) ycc_to_rgb(l, channels, count);
  if (alpha_plane && alpha_plane->alpha == kPremultipliedAlpha) {
    for (uint32_t c = 0; c < l->colours; ++c) divide_by_alpha(channels[c], alpha, count);
  }
  if (l->model == kCmyk) {
    pack_inks(l, channels, alpha, count, out);
  } else {
    pack(l, (const int32_t*[]){channels[0], channels[1], channels[2]}, alpha, count, out);
  }
}

// Whether the samples are the pixels' bytes as they stand.
static bool needs_only_packing(const layout* l) {
  for (uint32_t i = 0; i < 5 && l->planes[i]; ++i) {
    const opj_image_comp_t* const p = l->planes[i];
    if (p->prec != 8 || p->sgnd || p->dx != l->across->dx || !p->h || p->alpha == kPremultipliedAlpha) return false;
  }
  return l->model == kGray || l->model == kRgb;
}

__attribute__((noinline)) static void write_row(layout* l, uint32_t y, uint32_t x0, uint32_t x1, uint8_t* out) {
  plane_row rows[5] = {0};
  for (uint32_t i = 0; i < 5 && l->planes[i]; ++i) rows[i] = read_row(l, l->planes[i], y, x0, x1);
  if (needs_only_packing(l)) {
    const int32_t* const colours[] = {rows[0].samples, rows[1].samples, rows[2].samples};
    pack(l, colours, rows[l->colours].samples, x1 - x0, out + 4 * x0);
    return;
  }
  for (uint32_t x = x0; x < x1; x += kPiece) write_piece(l, rows, x, x1 - x < kPiece ? x1 - x : kPiece, out + 4 * x);
}

static uint32_t tile_at(axis tiling, uint32_t first, uint32_t step, uint32_t factor, uint32_t index) {
  const uint64_t place = (uint64_t)(reduced(first, factor) + index) * step << factor;
  return (uint32_t)(place - tiling.tile_start) / tiling.tile_size;
}

// They show as picture_skip's rows do.
__attribute__((noinline, cold)) static void hide_missing_tiles(const layout* l, const jp2_survey* survey, uint32_t y, uint32_t width, uint8_t* row) {
  const uint32_t first_tile = survey->x.tiles * tile_at(survey->y, l->down->y0, l->down->dy, l->down->factor, y);
  for (uint32_t x = 0; x < width; ++x) {
    if (has_tile(&survey->parts, first_tile + tile_at(survey->x, l->across->x0, l->across->dx, l->across->factor, x))) continue;
    store_le32(row + 4 * x, l->keeps_inks && !l->planes[l->colours] ? 0xff808080 : 0);
  }
}

// Panels finish no row until the last of them. Where rows cost memory, each band of them so decodes all above it again.
static uint32_t rows_at_once(const picture_writer* picture, picture_grid grid, size_t budget) {
  if (opj_rows_panels() == 1) return 1;
  return picture_writes_in_place(picture) ? grid.height : (uint32_t)(budget / 4 / grid.width + 1);
}

static void write_rows(layout* l, const jp2_survey* survey, picture_writer* picture, picture_grid grid, size_t budget) {
  const uint32_t width = grid.width, panel = (width - 1) / opj_rows_panels() + 1, most = rows_at_once(picture, grid, budget);
  for (uint32_t y = 0; y < grid.height; y += most) {
    const uint32_t count = grid.height - y < most ? grid.height - y : most;
    uint8_t* const rows = picture_rows(picture, count);
    for (uint32_t x = 0; x < width; x += panel) {
      for (uint32_t i = 0; i < count; ++i) write_row(l, y + i, x, width - x < panel ? width : x + panel, rows + (size_t)4 * width * i);
    }
    for (uint32_t i = 0; survey->parts.missing && i < count; ++i) hide_missing_tiles(l, survey, y + i, width, rows + (size_t)4 * width * i);
    picture_take(picture, count);
  }
}

static image_profile profile_of(const jp2_survey* survey) {
  static const colour_primaries kRomm = {{0.7347f, 0.2653f}, {0.1596f, 0.8404f}, {0.0366f, 0.0001f}, {0.3457f, 0.3585f}};
  return survey->facts.space == kSpaceRomm ? profile_of_primaries(kRomm, (colour_curve){1.8f, 1, 0, 1 / 16.f, 1 / 32.f}) : survey->profile;
}

typedef struct {
  picture_writer picture;
  const image_decoding* decoding;
} planning;

static void plan(void* argument) {
  planning* const p = argument;
  picture_plan(&p->picture, p->decoding);
}

static uint32_t side_at(uint32_t start, uint32_t end, uint32_t step, uint32_t factor) {
  return reduced(divide_up(end, step), factor) - reduced(divide_up(start, step), factor);
}

void jp2_write_picture(const opj_image_t* image, const jp2_survey* survey, const image_decoding* d, size_t budget) {
  layout l = choose_layout(image, survey->facts.space);
  for (uint32_t i = 0; i < 5 && l.planes[i]; ++i) {
    if (!l.planes[i]->data && l.planes[i]->w && l.planes[i]->h) wasm_throw(IMAGE_MALFORMED);
  }
  l.red_first = d->red_first;
  l.keeps_inks = l.model == kCmyk && survey->profile.size;
  l.is_exact = d->exact;
  planning p = {.decoding = d};
  p.picture = (picture_writer){
      .width = side_at(image->x0, image->x1, l.across->dx, survey->reduce),
      .height = side_at(image->y0, image->y1, l.down->dy, survey->reduce),
      .orientation = survey->facts.orientation,
      .may_have_alpha = l.planes[l.colours] || (survey->parts.missing && !l.keeps_inks),
      .colours = l.model == kGray ? kImageGray : l.model == kCmyk ? kImageCmyk : kImageRgb,
      .profile = profile_of(survey),
  };
  const int refusal = wasm_try(plan, &p);
  if (refusal) refuse(refusal);
  if (!l.across->w || !l.down->h) wasm_throw(IMAGE_MALFORMED);

  const picture_grid grid = {l.across->w, l.down->h, survey->halvings, true};
  picture_begin(&p.picture, grid);
  write_rows(&l, survey, &p.picture, grid, budget);
  opj_rows_finish();
  if (d->exact && !l.is_exact) wasm_throw(IMAGE_TOO_DEEP);
  picture_finish(&p.picture);
}
