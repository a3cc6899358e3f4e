// rows.h with our kernels. A row of a plane is painted by each tile that it crosses, in the order in which OpenJPEG
// would copy them. Only those tiles have a wavelet open.

#include <string.h>

#include "components/kernels/openjpeg/levels.h"
#include "components/kernels/openjpeg/wavelet.h"
#include "wasm_rules/libs/guard/guard.h"

// The part of a tile that lies in the columns being read: one component, or three with their colour transform.
typedef struct patch {
  struct patch* next;
  const coded_tile* tile;
  uint32_t component, count;
  area place;  // In the plane.
  bool is_skewed;  // The colour transform joins components that are sampled differently, and only one is wanted.
  wavelet* wavelets[3];
  sample_range ranges[3];
} patch;

// Components that are read together: the first three if they are sampled alike, and else one.
typedef struct {
  uint32_t first, count;
  uint32_t x0, x1;
  int64_t y, next_change;  // The row that `rows` holds, and the next one where a patch starts or ends.
  size_t stride;
  sample* rows;  // And then three to work in.
  patch* patches;
} reader;

static struct {
  const coded_image* image;
  size_t budget;
  uint32_t panels;
  reader* readers;    // By first component.
  sample** coloured;  // A row for each channel that has a palette.
} rows;

static uint32_t width_of(area a) { return (uint32_t)(a.x1 - a.x0); }
static uint32_t height_of(area a) { return (uint32_t)(a.y1 - a.y0); }

static reader* reader_of(uint32_t component) { return rows.readers + (component < rows.readers->count ? 0 : component); }

// The tiles of one row are open together, so the dearest such row decides.
COLD static uint32_t count_panels(void) {
  uint64_t* const sizes = wasm_guard_calloc(rows.image->tile_rows, sizeof *sizes);
  uint64_t most = 0;
  for (const coded_tile* tile = rows.image->tiles; tile; tile = tile->next) {
    for (const coded_component* c = tile->components; c < tile->components + rows.image->count; ++c) {
      sizes[tile->row] += wavelet_size(c) + sizeof(patch) + 5 * sizeof(sample) * (uint64_t)c->full_width;
    }
    if (sizes[tile->row] > most) most = sizes[tile->row];
  }
  wasm_guard_free(sizes);
  return (uint32_t)(most / rows.budget + 1);
}

void opj_rows_begin(opj_rows_setup setup) {
  rows.budget = setup.strip_budget;
  coded_image_begin(&setup);
  subbands_begin(setup.malformed);
}

COLD const opj_image_t* opj_rows_decode(opj_codec_t* codec, opj_stream_t* stream, opj_image_t* image) {
  if (!(rows.image = coded_image_read(codec, stream, image))) return NULL;
  rows.panels = count_panels();
  rows.coloured = wasm_guard_calloc(rows.image->channels.numcomps, sizeof *rows.coloured);
  rows.readers = wasm_guard_calloc(rows.image->count, sizeof *rows.readers);
  for (uint32_t i = 0; i < rows.image->count; ++i) rows.readers[i] = (reader){.first = i, .count = 1};
  const opj_image_comp_t* const c = rows.image->components;
  if (rows.image->count >= 3 && c[1].dx == c->dx && c[2].dx == c->dx && c[1].dy == c->dy && c[2].dy == c->dy) rows.readers->count = 3;
  return &rows.image->channels;
}

uint32_t opj_rows_panels(void) { return rows.panels; }

COLD static patch* open_patch(const reader* r, const coded_tile* tile, uint32_t component, area place) {
  const bool is_joined = tile->has_colour_transform && component < 3;
  patch* const p = wasm_guard_malloc(sizeof *p);
  *p = (patch){.tile = tile, .component = component, .count = is_joined ? 3 : 1, .place = place, .is_skewed = is_joined && r->count == 1};
  for (uint32_t i = 0; i < p->count; ++i) {
    const uint32_t index = is_joined ? i : component;
    const coded_component* const c = tile->components + index;
    const opj_image_comp_t* const plane = rows.image->components + index;
    const int32_t most = (int32_t)((1u << (plane->prec - plane->sgnd)) - 1);
    p->ranges[i] = (sample_range){c->is_real, c->level_shift, plane->sgnd ? -most - 1 : 0, most};
    p->wavelets[i] = p->is_skewed ? wavelet_open(c, 0, width_of(c->extent)) : wavelet_open(c, place.x0 - c->left, place.x1 - c->left);
  }
  return p;
}

static void close_patch(patch** link) {
  patch* const p = *link;
  *link = p->next;
  for (uint32_t i = 0; i < p->count; ++i) wasm_guard_free(p->wavelets[i]);
  wasm_guard_free(p);
}

// Makes the list of patches that of the current row.
COLD static void change_patches(reader* r) {
  for (patch** link = &r->patches; *link;) {
    if ((*link)->place.y1 <= r->y) {
      close_patch(link);
    } else {
      link = &(*link)->next;
    }
  }
  memset(r->rows, 0, r->count * r->stride * sizeof *r->rows);
  r->next_change = INT64_MAX;
  patch** link = &r->patches;
  for (const coded_tile* tile = rows.image->tiles; tile; tile = tile->next) {
    for (uint32_t i = r->first; i < r->first + (tile->has_colour_transform ? 1 : r->count); ++i) {
      const coded_component* const c = tile->components + i;
      const area place = {(int32_t)greatest(c->left, r->x0), c->top, (int32_t)least(c->left + (int32_t)width_of(c->extent), r->x1),
                          c->top + (int32_t)height_of(c->extent)};
      if (place.x0 >= place.x1 || place.y1 <= r->y) continue;
      r->next_change = least(r->next_change, place.y0 > r->y ? place.y0 : place.y1);
      if (place.y0 > r->y) continue;
      if (!*link || (*link)->tile != tile || (*link)->component != i) {
        patch* const p = open_patch(r, tile, i, place);
        p->next = *link;
        *link = p;
      }
      link = &(*link)->next;
    }
  }
}

// The standard forbids such a tile, but OpenJPEG takes it if its components have equal numbers of samples, and pairs
// them by their order in memory.
COLD static void paint_skewed(const reader* r, patch* p, sample* out) {
  const coded_component* const own = p->tile->components + p->component;
  const uint64_t start = (uint64_t)(r->y - own->top) * own->full_width + (uint32_t)(p->place.x0 - own->left);
  sample* work[3];
  for (uint32_t i = 0; i < 3; ++i) {
    const coded_component* const c = p->tile->components + i;
    work[i] = r->rows + (1 + i) * r->stride;
    for (uint32_t at = 0; at < width_of(p->place); ++at) {
      const uint32_t x = (uint32_t)((start + at) % c->full_width), y = (uint32_t)((start + at) / c->full_width);
      work[i][at] = x < width_of(c->extent) && y < height_of(c->extent) ? wavelet_row(p->wavelets[i], y)[x] : 0;
    }
  }
  levels_restore_colours((const sample* const*)work, width_of(p->place), p->ranges, work);
  memcpy(out, work[p->component], width_of(p->place) * sizeof *out);
}

static void paint(const reader* r, patch* p) {
  sample* const first = r->rows + (p->component - r->first) * r->stride + ((uint32_t)p->place.x0 - r->x0);
  if (p->is_skewed) return paint_skewed(r, p, first);
  const uint32_t width = width_of(p->place);
  const sample* in[3];
  sample* out[3];
  v128_t beyond[3];  // It may belong to a patch that came before.
  for (uint32_t i = 0; i < p->count; ++i) {
    in[i] = wavelet_row(p->wavelets[i], (uint32_t)(r->y - p->place.y0));
    out[i] = first + i * r->stride;
    beyond[i] = wasm_v128_load(out[i] + width);
  }
  p->count == 3 ? levels_restore_colours(in, width, p->ranges, out) : levels_restore(in[0], width, p->ranges, out[0]);
  for (uint32_t i = 0; i < p->count; ++i) wasm_v128_store(out[i] + width, beyond[i]);
}

static const sample* component_row(uint32_t component, uint32_t y, uint32_t x0, uint32_t x1) {
  reader* const r = reader_of(component);
  if (x0 != r->x0 || x1 != r->x1 || y < r->y) {
    while (r->patches) close_patch(&r->patches);
    wasm_guard_free(r->rows);
    *r = (reader){.first = r->first, .count = r->count, .x0 = x0, .x1 = x1, .y = -1, .stride = (x1 - x0 + 7) & ~3u};
    r->rows = wasm_guard_calloc(r->stride, 4 * sizeof *r->rows);
  }
  if (y != r->y) {
    r->y = y;
    if (y >= r->next_change) change_patches(r);
    for (patch* p = r->patches; p; p = p->next) paint(r, p);
  }
  return r->rows + (component - r->first) * r->stride;
}

const int32_t* opj_rows_read(const opj_image_comp_t* channel, uint32_t y, uint32_t x0, uint32_t x1) {
  const sample* const row = component_row(component_of(channel), y, x0, x1);
  const int32_t* const palette = palette_of(channel);
  if (!palette) return row;
  sample** const coloured = rows.coloured + (channel - rows.image->channels.comps);
  *coloured = wasm_guard_realloc(*coloured, (x1 - x0) * sizeof *row);
  for (uint32_t i = 0; i < x1 - x0; ++i) (*coloured)[i] = palette[least(greatest(row[i], 0), kPaletteSize - 1)];
  return *coloured;
}

COLD void opj_rows_finish(void) {
  // Other blocks cannot fail to decode.
  if (!rows.image->has_high_throughput) return;
  for (uint32_t i = 0; i < rows.image->count; ++i) {
    const opj_image_comp_t* const plane = rows.image->components + i;
    const uint32_t width = plane->w / rows.panels + 1;
    if (reader_of(i)->rows) continue;
    for (uint32_t x = 0; x < plane->w; x += width) {
      for (uint32_t y = 0; y < plane->h; ++y) component_row(i, y, x, (uint32_t)least(x + width, plane->w));
    }
  }
}
