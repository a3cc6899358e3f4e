#include "components/image/avif/frames.h"

#include "components/sdk/guarded.h"
#include "dav1d/dav1d.h"

static uint64_t pixels_left, most_pixels;

void frames_allow(uint64_t total, uint32_t each) { pixels_left = total, most_pixels = each; }

static size_t rounded_up(size_t value, size_t step) { return (value + step - 1) & -step; }

// Rows that lie a multiple of 1024 bytes apart would compete for the same lines of the cache.
static size_t stride_of(size_t bytes) { return bytes % 1024 ? bytes : bytes + DAV1D_PICTURE_ALIGNMENT; }

static int allocate(Dav1dPicture* frame, void* unused) {
  enum { kLargestBlock = 128 };
  (void)unused;
  const uint64_t pixels = (uint64_t)frame->p.w * (uint64_t)frame->p.h;
  if (pixels > most_pixels) wasm_throw(IMAGE_TOO_MANY_PIXELS);
  if (pixels > pixels_left) wasm_throw(IMAGE_UNSUPPORTED);
  pixels_left -= pixels;

  const size_t row = rounded_up(frame->p.w, kLargestBlock) << (frame->p.bpc > 8), rows = rounded_up(frame->p.h, kLargestBlock);
  const bool has_chroma = frame->p.layout != DAV1D_PIXEL_LAYOUT_I400;
  frame->stride[0] = stride_of(row);
  frame->stride[1] = has_chroma ? stride_of(row >> (frame->p.layout != DAV1D_PIXEL_LAYOUT_I444)) : 0;
  const size_t luma = frame->stride[0] * rows, chroma = frame->stride[1] * (rows >> (frame->p.layout == DAV1D_PIXEL_LAYOUT_I420));
  frame->allocator_data = wasm_guard_malloc(luma + 2 * chroma + 2 * DAV1D_PICTURE_ALIGNMENT);
  uint8_t* const planes = (uint8_t*)rounded_up((uintptr_t)frame->allocator_data, DAV1D_PICTURE_ALIGNMENT);
  frame->data[0] = planes;
  frame->data[1] = has_chroma ? planes + luma : NULL;
  frame->data[2] = has_chroma ? planes + luma + chroma : NULL;
  return 0;
}

static void release(Dav1dPicture* frame, void* unused) {
  (void)unused;
  wasm_guard_free(frame->allocator_data);
}

__typeof__(dav1d_open) __real_dav1d_open;

// libavif has no way to pass these settings on.
int __wrap_dav1d_open(Dav1dContext** context, const Dav1dSettings* given) {
  Dav1dSettings settings = *given;
  settings.allocator = (Dav1dPicAllocator){NULL, allocate, release};
  // libavif asks for less where pointers have 32 bits. Each frame is checked above.
  settings.frame_size_limit = 0;
  return __real_dav1d_open(context, &settings);
}
