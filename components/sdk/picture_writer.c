#include "components/sdk/picture_writer.h"

#include <stddef.h>

#include "components/sdk/colour_profile.h"
#include "components/sdk/orientation.h"

// So many rows at once also let a turn fill whole cache lines.
enum { kStripRows = kResizerRows };

static uint32_t at_most(uint64_t value, uint32_t limit) { return value < limit ? (uint32_t)value : limit; }

// Returns side * over / under, rounded, and at least 1.
static uint32_t scaled(uint32_t side, uint32_t over, uint32_t under) {
  const uint32_t result = at_most(((uint64_t)side * over + under / 2) / under, UINT32_MAX);
  return result ? result : 1;
}

// A crop keeps the middle. The odd pixel goes from the picture's left or top, wherever the file stores that.
static resizer_axis axis_of(uint32_t side, uint32_t whole, uint32_t limit, bool reversed) {
  const uint32_t kept = limit ? at_most(whole, limit) : whole;
  return (resizer_axis){.samples = side, .step = (double)side / whole, .skipped = (whole - kept + !reversed) / 2, .count = kept};
}

static void fit(picture_writer* p, image_box box) {
  const bool transposed = is_transposed(p->orientation);
  const uint32_t width = transposed ? p->height : p->width, height = transposed ? p->width : p->height;
  const bool box_is_narrower = (uint64_t)box.width * height < (uint64_t)box.height * width;
  const bool by_width = !box.height || (box.width && box_is_narrower != box.cover);
  uint32_t over = by_width ? box.width : box.height, under = by_width ? width : height;
  if (!over || (over > under && !box.cover)) over = under;

  const resizer_axis across = axis_of(width, scaled(width, over, under), box.width, starts_at_right(p->orientation));
  const resizer_axis down = axis_of(height, scaled(height, over, under), box.height, starts_at_bottom(p->orientation));
  p->across = transposed ? down : across;
  p->down = transposed ? across : down;
  p->bmp.width = across.count;
  p->bmp.height = down.count;
  p->shrink = (float)(across.step < down.step ? across.step : down.step);
}

static uint32_t choose_frame(const image_decoding* d, uint32_t frames) {
  if (d->frame == IMAGE_NO_FRAME && !d->still) return IMAGE_NO_FRAME;
  if (d->frame == IMAGE_NO_FRAME && frames > 1) wasm_throw(IMAGE_ANIMATION);
  if (d->frame == IMAGE_NO_FRAME || d->frame == 0) return frames ? 0 : IMAGE_NO_FRAME;
  if (d->frame >= frames) wasm_throw(IMAGE_NO_SUCH_FRAME);
  return d->frame;
}

void picture_plan(picture_writer* p, const image_decoding* d) {
  p->decoding = d;
  image_require(image_check_size(d->limits, p->width, p->height));
  fit(p, d->box);
  image_require(image_check_size(d->limits, p->bmp.width, p->bmp.height));
  p->frame = choose_frame(d, p->frames);
  p->profile = profile_for_pixels(p->profile, p->colours);
}

picture_grid picture_halved(const picture_writer* p, uint32_t halvings) {
  return (picture_grid){((p->width - 1) >> halvings) + 1, ((p->height - 1) >> halvings) + 1, halvings, false};
}

static resizer_axis on_grid(resizer_axis axis, picture_grid grid, uint32_t samples) {
  const double span = (double)(UINT64_C(1) << grid.halvings);
  axis.samples = samples;
  axis.step /= span;
  axis.origin = grid.co_sited ? 0.5 - 0.5 / span : 0;
  return axis;
}

static bool is_unchanged(resizer_axis axis) { return axis.step == 1 && axis.origin == 0 && axis.count == axis.samples; }

void picture_begin(picture_writer* p, picture_grid grid) {
  p->grid = grid;
  const bool has_black = p->colours == kImageCmyk && p->profile.size;
  p->bmp.may_have_alpha = p->may_have_alpha || (p->decoding->lenient && !has_black);
  p->bmp.red_first = p->decoding->red_first;
  p->bmp.colours = p->colours;
  p->bmp.profile = p->profile;
  image_require(bmp_begin(&p->bmp, p->decoding->job));
  const resizer_axis across = on_grid(p->across, grid, grid.width), down = on_grid(p->down, grid, grid.height);
  const fourth_byte fourth = p->may_have_alpha ? kFourthIsAlpha : has_black || p->decoding->lenient ? kFourthIsSample : kFourthIsOpaque;
  if (!is_unchanged(across) || !is_unchanged(down)) p->resizer = resizer_new(across, down, fourth, placement_in(&p->bmp, p->orientation));
}

bool picture_writes_in_place(const picture_writer* p) { return !p->resizer && p->orientation <= kUpright; }

static size_t stride_of(const picture_writer* p) { return (size_t)4 * p->grid.width; }

uint8_t* picture_rows(picture_writer* p, uint32_t count) {
  if (count > p->grid.height - p->rows_taken) __builtin_trap();
  if (picture_writes_in_place(p)) return p->bmp.pixels + p->rows_taken * stride_of(p);
  if (p->rows_waiting + count > p->strip_rows) {
    p->strip_rows = at_most((uint64_t)count + kStripRows - 1, p->grid.height);
    p->strip = wasm_guard_realloc(p->strip, p->strip_rows * stride_of(p) + kResizerOverread);
  }
  return p->strip + p->rows_waiting * stride_of(p);
}

void picture_take(picture_writer* p, uint32_t count) {
  p->rows_taken += count;
  if (picture_writes_in_place(p)) return;
  p->rows_waiting += count;
  const uint8_t* rows = p->strip;
  while (p->rows_waiting >= kStripRows || (p->rows_waiting && p->rows_taken == p->grid.height)) {
    const uint32_t y = p->rows_taken - p->rows_waiting, batch = at_most(p->rows_waiting, kStripRows);
    if (p->resizer) {
      resizer_add(p->resizer, rows, y, batch);
    } else {
      place_rows(placement_in(&p->bmp, p->orientation), rows, p->grid.width, y, batch);
    }
    p->rows_waiting -= batch;
    rows += batch * stride_of(p);
  }
  if (rows != p->strip) __builtin_memmove(p->strip, rows, p->rows_waiting * stride_of(p));
}

void picture_skip(picture_writer* p, uint32_t count) {
  while (count--) {
    uint8_t* const row = picture_rows(p, 1);
    for (size_t x = 0; x < p->grid.width; ++x) store_le32(row + 4 * x, p->bmp.may_have_alpha ? 0 : 0xff808080);
    picture_take(p, 1);
  }
}

void picture_finish(picture_writer* p) {
  picture_skip(p, p->grid.height - p->rows_taken);
  bmp_finish(&p->bmp, p->decoding->job);
}
