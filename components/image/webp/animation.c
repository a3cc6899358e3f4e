#include "components/image/webp/animation.h"

#include <string.h>

#include "components/image/webp/rows.h"
#include "components/sdk/blend.h"

// The limit on the pixels of a run's frames.
enum { kFreePixels = 1 << 26, kCanvases = 2, kPixelsPerByte = 1024 };

frame_run webp_run_to(const webp_file* file, uint32_t last) {
  qip_job* const job = file->decoding->job;
  frame_run run = {file->first, file->second_at, 1};
  webp_frame frame = file->first;
  uint64_t pixels = (uint64_t)frame.width * frame.height;
  for (uint32_t at = file->second_at; last > 0; --last) {
    const bool is_clear = frame.is_disposed && (run.count == 1 || webp_fills_canvas(file, &frame));
    frame = webp_next_frame(file, &at);
    if (is_clear || (webp_fills_canvas(file, &frame) && (frame.replaces || !frame.has_alpha))) run = (frame_run){frame, at, 0}, pixels = 0;
    ++run.count;
    pixels += (uint64_t)frame.width * frame.height;
  }
  if (pixels > kFreePixels + (uint64_t)kCanvases * file->width * file->height + (uint64_t)kPixelsPerByte * job->input_size) {
    image_refuse(job, IMAGE_UNSUPPORTED, (uint32_t)(frame.stream - job->input));
  }
  return run;
}

typedef struct {
  row_sink sink;
  const webp_file* file;
  webp_frame frame;
  uint8_t *canvas, *row;
} painter;

static uint8_t* canvas_row(const painter* p, uint32_t y) { return p->canvas + (size_t)4 * ((p->frame.y + y) * p->file->width + p->frame.x); }

static uint8_t* spare_row(row_sink* sink) { return ((painter*)sink)->row; }

static void paint_row(row_sink* sink, const uint8_t* row) {
  const painter* const p = (painter*)sink;
  if (p->frame.replaces) {
    memcpy(canvas_row(p, sink->taken), row, (size_t)4 * p->frame.width);
  } else {
    image_blend_over(canvas_row(p, sink->taken), row, p->frame.width);
  }
}

static void paint_frame(void* argument) {
  painter* const p = argument;
  p->sink = (row_sink){.room = spare_row, .take = paint_row};
  p->row = wasm_guard_malloc((size_t)4 * p->frame.width);
  webp_decode_rows(p->file, &p->frame, &p->sink);
}

void webp_compose(const webp_file* file, frame_run run, uint8_t* canvas) {
  memset(canvas, 0, (size_t)4 * file->width * file->height);
  painter p = {.file = file, .frame = run.first, .canvas = canvas};
  p.frame.replaces = true;
  for (;;) {
    image_require(image_guard(paint_frame, &p));
    if (!--run.count) return;
    for (uint32_t y = 0; y < p.frame.height && p.frame.is_disposed; ++y) memset(canvas_row(&p, y), 0, (size_t)4 * p.frame.width);
    p.frame = webp_next_frame(file, &run.second_at);
  }
}
