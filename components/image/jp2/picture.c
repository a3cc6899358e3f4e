#include "components/image/jp2/picture.h"

#include "components/sdk/picture_writer.h"

typedef enum { kGray, kRgb, kYcc, kCmyk } colour_model;

// What OpenJPEG copies from a channel definition into `alpha`.
enum { kColourChannel, kStraightAlpha, kPremultipliedAlpha };

// Rows are converted in pieces, so that the work stays in the cache at any width.
enum { kPiece = 256 };

typedef struct {
  colour_model model;
  uint32_t colours;
  const opj_image_comp_t* planes[5];  // The colours, and then the alpha if there is one.
  const opj_image_comp_t* across;     // The plane with the most columns, and
  const opj_image_comp_t* down;       // the one with the most rows: they give the picture's grid.
} layout;

// Damage is reported first, though it may only show in the rows.
_Noreturn static void refuse(image_status status) {
  opj_rows_finish();
  wasm_throw((int)status);
}

static bool same_sampling(const opj_image_comp_t* a, const opj_image_comp_t* b) { return a->dx == b->dx && a->dy == b->dy; }

static colour_model model_of(OPJ_COLOR_SPACE space, const opj_image_comp_t* const* colours, uint32_t count) {
  if (space == OPJ_CLRSPC_CMYK) return kCmyk;
  if (space == OPJ_CLRSPC_SYCC || space == OPJ_CLRSPC_EYCC) return kYcc;
  if (space == OPJ_CLRSPC_GRAY || count < 3) return kGray;
  // Nobody subsamples green more than red.
  return colours[1]->dx > colours[0]->dx || colours[1]->dy > colours[0]->dy ? kYcc : kRgb;
}

static layout choose_layout(const opj_image_t* image, image_profile profile) {
  layout l = {0};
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
  l.model = image_profile_is(profile, "CMYK") ? kCmyk : model_of(image->color_space, l.planes, count);
  l.colours = l.model == kGray ? 1 : l.model == kCmyk ? 4 : 3;

  // One component too many is alpha, if nothing says otherwise and it is sampled like the first.
  const bool has_undeclared_alpha = !alpha && count == l.colours + 1 && same_sampling(l.planes[0], l.planes[l.colours]);
  if (!has_undeclared_alpha) {
    if (count != l.colours) refuse(IMAGE_UNSUPPORTED);
    l.planes[l.colours] = alpha;
  }

  l.across = l.down = l.planes[0];
  for (uint32_t i = 0; i < 5 && l.planes[i]; ++i) {
    if (l.planes[i]->prec < 1 || l.planes[i]->prec > 31) refuse(IMAGE_UNSUPPORTED);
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
__attribute__((noinline)) static void pack(const layout* l, const int32_t* const* colours, const int32_t* alpha, size_t count, bool red_first,
                                           uint8_t* restrict out) {
  const uint32_t green = l->model != kGray, blue = 2 * green;
  const int32_t *first = colours[red_first ? 0 : blue], *second = colours[green], *third = colours[red_first ? blue : 0];
  for (size_t i = 0; i < count; ++i) {
    store_le32(out + 4 * i, (uint32_t)(alpha ? alpha[i] : 255) << 24 | (uint32_t)(third[i] << 16 | second[i] << 8 | first[i]));
  }
}

static void write_piece(const layout* l, const plane_row* rows, uint32_t x, uint32_t count, bool red_first, uint8_t* out) {
  int32_t channels[5][kPiece];
  const opj_image_comp_t* const alpha_plane = l->planes[l->colours];
  int32_t* const alpha = channels[l->colours];
  for (uint32_t c = 0; c < l->colours + (alpha_plane != NULL); ++c) {
    read_samples(l, l->planes[c], rows[c], x, count, channels[c]);
    if (l->model != kYcc || c == l->colours) scale_to_8_bits(l->planes[c], channels[c], count);
  }
  if (l->model == kYcc) ycc_to_rgb(l, channels, count);
  if (alpha_plane && alpha_plane->alpha == kPremultipliedAlpha) {
    for (uint32_t c = 0; c < l->colours; ++c) divide_by_alpha(channels[c], alpha, count);
  }
  for (uint32_t c = 0; c < 3 && l->model == kCmyk; ++c) {
    for (uint32_t i = 0; i < count; ++i) channels[c][i] = ((255 - channels[c][i]) * (255 - channels[3][i]) + 127) / 255;
  }
  pack(l, (const int32_t*[]){channels[0], channels[1], channels[2]}, alpha_plane ? alpha : NULL, count, red_first, out);
}

// Whether the samples are the pixels' bytes as they stand.
static bool needs_only_packing(const layout* l) {
  for (uint32_t i = 0; i < 5 && l->planes[i]; ++i) {
    const opj_image_comp_t* const p = l->planes[i];
    if (p->prec != 8 || p->sgnd || p->dx != l->across->dx || !p->h || p->alpha == kPremultipliedAlpha) return false;
  }
  return l->model == kGray || l->model == kRgb;
}

__attribute__((noinline)) static void write_row(const layout* l, bool red_first, uint32_t y, uint32_t x0, uint32_t x1, uint8_t* out) {
  plane_row rows[5] = {0};
  for (uint32_t i = 0; i < 5 && l->planes[i]; ++i) rows[i] = read_row(l, l->planes[i], y, x0, x1);
  if (needs_only_packing(l)) {
    const int32_t* const colours[] = {rows[0].samples, rows[1].samples, rows[2].samples};
    pack(l, colours, rows[l->colours].samples, x1 - x0, red_first, out + 4 * x0);
    return;
  }
  for (uint32_t x = x0; x < x1; x += kPiece) write_piece(l, rows, x, x1 - x < kPiece ? x1 - x : kPiece, red_first, out + 4 * x);
}

void jp2_write_picture(const opj_image_t* image, image_profile profile, const image_decoding* d) {
  const layout l = choose_layout(image, profile);
  for (uint32_t i = 0; i < 5 && l.planes[i]; ++i) {
    if (!l.planes[i]->data && l.planes[i]->w && l.planes[i]->h) wasm_throw(IMAGE_MALFORMED);
  }
  picture_writer picture = {
      .width = l.across->w,
      .height = l.down->h,
      .may_have_alpha = l.planes[l.colours] != NULL,
      .colours = l.model == kGray ? kImageGray : kImageRgb,
      .profile = profile,
  };
  picture_plan(&picture, d);
  picture_begin(&picture, picture_halved(&picture, 0));
  const uint32_t width = picture.width, panel = (width - 1) / opj_rows_panels() + 1, batch = panel < width ? picture.height : 1;
  for (uint32_t y = 0; y < picture.height; y += batch) {
    uint8_t* const rows = picture_rows(&picture, batch);
    for (uint32_t x = 0; x < width; x += panel) {
      for (uint32_t i = 0; i < batch; ++i) write_row(&l, d->red_first, y + i, x, width - x < panel ? width : x + panel, rows + (size_t)4 * width * i);
    }
    picture_take(&picture, batch);
  }
  opj_rows_finish();
  picture_finish(&picture);
}
