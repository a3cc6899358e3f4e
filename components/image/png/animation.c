#include "components/image/png/animation.h"

#include <string.h>

#include "components/image/png/raster.h"
#include "components/sdk/blend.h"

// A few bytes can fill the whole canvas, again and again. So the pixels of all the frames that are drawn or cleared may be so many.
enum { kFreePixels = 1 << 25, kFreeCanvases = 4, kPixelsPerByte = 256, kPixelsPerRow = 32 };

static bool fills_canvas(const png_file* file, const png_frame* frame) { return frame->width == file->width && frame->height == file->height; }

static png_frame read_control(const png_file* file, uint32_t at) {
  enum { kSize = 26, kDisposalAt = 24, kBlendAt = 25 };
  const png_chunk chunk = file_chunk(file, at);
  if (chunk.size != kSize || (!file->decoding->lenient && !has_good_crc(chunk))) file_refuse_chunk(file, at);
  const uint8_t* const data = chunk.data;
  const png_frame frame = {at, 0, load_be32(data + 4), load_be32(data + 8), load_be32(data + 12), load_be32(data + 16), data[kDisposalAt], data[kBlendAt]};
  const bool is_inside = (uint64_t)frame.x + frame.width <= file->width && (uint64_t)frame.y + frame.height <= file->height;
  if (!frame.width || !frame.height || !is_inside || data[kDisposalAt] > kRestore || data[kBlendAt] > 1) file_refuse_chunk(file, at);
  if (at < file->data_at && !fills_canvas(file, &frame)) file_refuse_chunk(file, at);
  return frame;
}

// Returns the first frame from the chunk at `at` on. If there is none, its `data_at` is 0, and `control_at` is where the search ended.
// Unless `sequence` is NULL, the chunks on the way must be numbered from it.
static png_frame find_frame(const png_file* file, uint32_t at, uint32_t* sequence) {
  png_frame frame = {0};
  for (; at + kChunkFraming <= file->decoding->job->input_size; at = file_next_chunk(file, at)) {
    const png_chunk chunk = file_chunk(file, at);
    const bool is_control = chunk_is(chunk, "fcTL"), is_later_data = chunk_is(chunk, "fdAT");
    if (frame.width && (is_later_data || at == file->data_at)) {
      frame.data_at = at;
      return frame;
    }
    if (!file_has_chunk(file, at) || chunk_is(chunk, "IEND")) break;
    if (sequence && (is_control || is_later_data) && load_be32(chunk.data) != (*sequence)++) file_refuse_chunk(file, at);
    if (is_control && frame.width) file_refuse_chunk(file, at);
    if (is_control) frame = read_control(file, at);
  }
  return (png_frame){.control_at = at};
}

static uint64_t cost_of(const png_frame* frame) { return ((uint64_t)frame->width + kPixelsPerRow) * frame->height; }

__attribute__((noinline)) png_composition plan_composition(const png_file* file, uint32_t wanted) {
  png_composition plan = {.last = {.data_at = file->data_at, .width = file->width, .height = file->height}, .is_one_picture = true};
  if (wanted == IMAGE_NO_FRAME) return plan;
  uint64_t cost = 0;
  bool is_clear = true;
  for (uint32_t index = 0, at = kFirstChunkAt, sequence = 0; index <= wanted; ++index, at = plan.last.data_at) {
    const png_frame frame = find_frame(file, at, &sequence);
    // A program that drops chunks may have left a count of frames in what is now a still picture.
    if (!frame.data_at && !wanted && !sequence && file_has_chunk(file, frame.control_at)) return plan;
    if (!frame.data_at) file_refuse_chunk(file, frame.control_at);
    const bool is_whole = fills_canvas(file, &frame), is_shown = index == wanted || frame.disposal == kKeep;
    if (is_clear || (is_shown && is_whole && !frame.blends)) {
      plan.first = frame;
      cost = 0;
    }
    if (is_shown || frame.disposal == kClear) cost += cost_of(&frame);
    is_clear = !is_shown && (is_clear || (is_whole && frame.disposal == kClear));
    plan.last = frame;
  }
  qip_job* const job = file->decoding->job;
  const uint64_t allowed = kFreePixels + (uint64_t)kFreeCanvases * file->width * file->height + (uint64_t)kPixelsPerByte * job->input_size;
  if (cost > allowed) image_refuse(job, IMAGE_UNSUPPORTED, plan.last.control_at);
  plan.is_one_picture = plan.first.data_at == plan.last.data_at && fills_canvas(file, &plan.last);
  return plan;
}

typedef struct {
  const png_file* file;
  png_frame frame;
  uint8_t* canvas;
} drawing;

static uint8_t* row_of(const drawing* d, uint32_t y) { return d->canvas + 4 * ((size_t)(d->frame.y + y) * d->file->width + d->frame.x); }

static void draw(void* argument) {
  const drawing* const d = argument;
  const size_t stride = (size_t)4 * d->frame.width;
  png_raster raster;
  raster_open(&raster, image_data_at(d->file, d->frame.data_at, d->frame.width, d->frame.height));
  uint8_t* const rows = wasm_guard_malloc(raster_batch(&raster) * stride);
  for (uint32_t y = 0; raster_batch(&raster);) {
    for (uint32_t i = 0, count = raster_read(&raster, rows); i < count; ++i, ++y) {
      if (d->frame.blends) {
        image_blend_over(row_of(d, y), rows + i * stride, d->frame.width);
      } else {
        memcpy(row_of(d, y), rows + i * stride, stride);
      }
    }
  }
}

// An earlier frame that is cleared or restored leaves none of its pixels, so it is not decoded.
__attribute__((noinline)) void compose(const png_file* file, const png_composition* plan, uint8_t* canvas) {
  memset(canvas, 0, (size_t)4 * file->width * file->height);
  for (drawing d = {file, plan->first, canvas};; d.frame = find_frame(file, d.frame.data_at, NULL)) {
    const bool is_last = d.frame.data_at == plan->last.data_at;
    if (is_last || d.frame.disposal == kKeep) {
      image_require(image_guard(draw, &d));
    } else if (d.frame.disposal == kClear) {
      for (uint32_t y = 0; y < d.frame.height; ++y) memset(row_of(&d, y), 0, (size_t)4 * d.frame.width);
    }
    if (is_last) return;
  }
}
