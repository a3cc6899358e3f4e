#include "components/image/bmp/png/rows.h"

#include <string.h>

#include "components/sdk/guarded.h"

_Static_assert((int)kRowSlack <= (int)kMatchMargin, "rows are written straight into the deflater");

void png_source_open(png_source* s, const bmp_reader* bmp) {
  s->bmp = bmp;
  s->deflater = deflater_new();
  s->pixels = wasm_guard_calloc(1, 4 * bmp->width + kRowSlack);
  s->direct = png_survey(bmp, s->pixels, &s->palette);
  for (int i = 0; i < 2; ++i) s->packed[i] = (uint8_t*)wasm_guard_calloc(1, png_row_size(s->direct, bmp->width) + 2 * kRowSlack) + kRowSlack;
}

static void pack(const png_source* s, png_form form, uint32_t y, uint8_t* row) {
  bmp_read_row(s->bmp, y, s->pixels);
  png_pack_row(form, &s->palette, s->pixels, s->bmp->width, row);
}

static void add_strip(png_source* s, png_method method, uint32_t top, uint32_t rows) {
  const uint32_t size = png_row_size(method.form, s->bmp->width);
  // A strip is a picture of its own, for filters as it is for matches.
  memset(s->packed[~top & 1], 0, size);
  for (uint32_t y = top; y < top + rows; ++y) {
    uint8_t* const row = deflater_row(s->deflater);
    row[0] = (uint8_t)method.filter;
    // Indices take a byte each before they are joined, for which only our own buffers have room.
    const bool is_ready = !method.filter && method.form.depth == 8;
    pack(s, method.form, y, is_ready ? row + 1 : s->packed[y & 1]);
    if (method.filter) png_filter_row(method.filter, png_pixel_size(method.form), s->packed[y & 1], s->packed[~y & 1], size, row + 1);
    if (!method.filter && !is_ready) memcpy(row + 1, s->packed[y & 1], size);
  }
}

uint8_t* png_compress_rows(png_source* s, png_method method, png_sample sample, uint8_t* out, uint8_t* end) {
  // Filtered bytes, and those that are a whole pixel each, are cheap as literals.
  const uint32_t step = png_pixel_size(method.form), shortest = method.filter ? 6 : step == 1 ? 4 : kShortestMatch;
  const match_rules rules = {step, 1 + png_row_size(method.form, s->bmp->width), method.depth, shortest};
  const uint32_t spacing = s->bmp->height / sample.strips, rows = sample.rows_each - sample.left_out;
  deflater_begin(s->deflater, rules, sample.strips * rows, out, end);
  for (uint32_t i = 0; i < sample.strips; ++i) {
    // Steps of the golden ratio keep clear of a picture's own period and symmetry.
    const uint64_t share = (i + 1) * 0x9e3779b9;
    add_strip(s, method, i * spacing + (uint32_t)(share * (spacing - sample.rows_each) >> 32), rows);
  }
  return deflater_end(s->deflater);
}
