#include "components/image/png/raster.h"

#include <string.h>

enum { kDepthAt = 24, kPasses = 7 };

// Adam7. After a pass, each pixel so far stands for a block whose sides are the steps less the offsets.
static const struct {
  uint8_t x, y, across, down;
} kAdam7[kPasses] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

static uint32_t batch_of(uint32_t rows) { return rows < kScanlineBatch ? rows : kScanlineBatch; }

void raster_open(png_raster* raster, image_data data) {
  const uint64_t most = stored_row_size(data.file, data.width) * batch_of(data.height);
  if (most > INT32_MAX) wasm_throw(IMAGE_OUT_OF_MEMORY);
  *raster = (png_raster){data, inflater_new(image_data_next, &raster->data, (uint32_t)most), NULL, data.height};
  if (!data.file->is_interlaced) raster->lines = scanlines_new(data.file->format, data.width, data.height);
}

uint32_t raster_batch(const png_raster* raster) { return raster->data.file->is_interlaced ? raster->rows_left : batch_of(raster->rows_left); }

static uint32_t read_rows(png_raster* raster, uint32_t width, uint32_t count, uint8_t* pixels) {
  const image_decoding* const d = raster->data.file->decoding;
  const uint32_t row_size = (uint32_t)stored_row_size(raster->data.file, width);
  const inflater_bytes stored = inflater_take(raster->stream, count * row_size);
  const uint32_t whole = stored.size / row_size;
  uint32_t good = 0;
  while (good < whole && stored.data[good * row_size] <= kLastFilter) ++good;
  if (good < whole && !d->lenient) image_refuse_damaged(d->job, raster->data.start);
  if (good < count && !d->lenient) image_data_refuse(&raster->data, inflater_stopped(raster->stream));
  if (good && !scanlines_decode(raster->lines, stored.data, good, pixels) && d->exact) image_refuse(d->job, IMAGE_TOO_DEEP, kDepthAt);
  return good;
}

// Fills what the passes have not reached, as a browser does: each pixel covers its block. The pass has stopped before row `stop`.
static void spread_passes(const image_data* data, uint32_t pass, uint32_t stop, uint8_t* pixels) {
  const size_t stride = (size_t)4 * data->width;
  for (uint32_t y = 0; y < data->height && (pass || y < stop); ++y) {
    const uint32_t last = y < stop ? pass : pass - 1;
    const uint32_t block_width = kAdam7[last].across - kAdam7[last].x, block_height = kAdam7[last].down - kAdam7[last].y;
    const uint8_t* const from = pixels + (y & -block_height) * stride;
    for (size_t x = 0; x < data->width; ++x) store_le32(pixels + y * stride + 4 * x, load_le32(from + 4 * (x & -block_width)));
  }
}

__attribute__((noinline)) static void scatter(const uint8_t* row, uint32_t width, size_t step, uint8_t* to) {
  if (step == 4) {
    memcpy(to, row, step * width);
    return;
  }
  for (size_t x = 0; x < width; ++x) store_le32(to + x * step, load_le32(row + 4 * x));
}

static uint32_t read_passes(png_raster* raster, uint8_t* pixels) {
  const image_data* const data = &raster->data;
  for (uint32_t pass = 0; pass < kPasses; ++pass) {
    const uint32_t left = kAdam7[pass].x, top = kAdam7[pass].y, across = kAdam7[pass].across, down = kAdam7[pass].down;
    const uint32_t width = (data->width + across - 1 - left) / across, height = (data->height + down - 1 - top) / down;
    if (!width || !height) continue;
    raster->lines = scanlines_new(data->file->format, width, height);
    uint8_t* const rows = wasm_guard_malloc((size_t)4 * width * batch_of(height));
    for (uint32_t done = 0, y = top; done < height;) {
      const uint32_t count = batch_of(height - done), good = read_rows(raster, width, count, rows);
      for (size_t i = 0; i < good; ++i, ++done, y += down) scatter(rows + 4 * i * width, width, 4 * across, pixels + 4 * ((size_t)y * data->width + left));
      if (good == count) continue;
      spread_passes(data, pass, y, pixels);
      return pass ? data->height : y;
    }
    wasm_guard_free(rows);
    scanlines_free(raster->lines);
  }
  return data->height;
}

// Data past the last row is allowed, and is not inflated.
static void require_sound_end(png_raster* raster) {
  if (inflater_take(raster->stream, 1).size) return;
  const inflater_stop stop = inflater_stopped(raster->stream);
  if (stop.reason != kStreamEnded) image_data_refuse(&raster->data, stop);
}

uint32_t raster_read(png_raster* raster, uint8_t* pixels) {
  const png_file* const file = raster->data.file;
  const uint32_t count = raster_batch(raster), good = file->is_interlaced ? read_passes(raster, pixels) : read_rows(raster, raster->data.width, count, pixels);
  raster->rows_left = good < count ? 0 : raster->rows_left - count;
  if (!raster->rows_left && !file->decoding->lenient) require_sound_end(raster);
  return good;
}
