#include <string.h>

#include "avif/avif.h"
#include "components/colour/srgb_transform.h"
#include "components/sdk/bmp_reader.h"
#include "components/sdk/colour_profile.h"
#include "components/sdk/guarded.h"
#include "wasm_rules/qip/qip.h"

enum { kStripRows = 16, kCellStep = 64 };

typedef struct {
  qip_job* job;
  const qip_uniforms* uniforms;
  bmp_reader bmp;
} encoding;

// The settings and the size are valid, so only a limit of the format is left to report.
static void require(avifResult result) {
  if (result != AVIF_RESULT_OK) wasm_throw(result == AVIF_RESULT_OUT_OF_MEMORY ? IMAGE_OUT_OF_MEMORY : IMAGE_OUTPUT_FULL);
}

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static uint32_t parts(uint32_t whole, uint32_t part) { return (whole + part - 1) / part; }

// libaom's memory follows its frame, so a larger picture is a grid of them. Below speed 4, a screenshot needs twice as much.
static uint32_t largest_cell(const encoding* e) { return e->uniforms->speed < 4 ? 2048 : 3072; }

// A frame may have the pixels of a photograph with that height. Its margin counts, since it is most of a thin one.
static bool is_grid(const encoding* e) {
  const uint64_t margin = 80, height = largest_cell(e), width = height * 4 / 3;
  return (e->bmp.width + margin) * (e->bmp.height + margin) > (width + margin) * (height + margin) && least(e->bmp.width, e->bmp.height) >= kCellStep;
}

// Has all but its planes. The colours are stated as avifenc states them.
static avifImage* new_image(const encoding* e) {
  static const avifPixelFormat kFormats[] = {AVIF_PIXEL_FORMAT_YUV444, AVIF_PIXEL_FORMAT_YUV422, AVIF_PIXEL_FORMAT_YUV420};
  const bmp_reader* const bmp = &e->bmp;
  const uint32_t subsample = e->uniforms->lossless ? 0 : e->uniforms->subsample;
  // A grid cannot end amid a sample of chroma, so it gains a column or a row, which is cropped again.
  const uint32_t width = bmp->width + (is_grid(e) && subsample >= 1 && bmp->width % 2), height = bmp->height + (is_grid(e) && subsample == 2 && bmp->height % 2);
  avifImage* const image = avifImageCreate(width, height, 8, kFormats[subsample]);
  if (width != bmp->width || height != bmp->height) {
    image->transformFlags = AVIF_TRANSFORM_CLAP;
    image->clap = (avifCleanApertureBox){bmp->width, 1, bmp->height, 1, bmp->width - width, 2, bmp->height - height, 2};
  }
  image->matrixCoefficients = e->uniforms->lossless ? AVIF_MATRIX_COEFFICIENTS_IDENTITY : AVIF_MATRIX_COEFFICIENTS_BT601;
  // In other formats a browser ignores a profile that it cannot use, but here it would show nothing.
  if (profile_is_whole(bmp->profile) && srgb_transform_new(bmp->profile, false)) {
    require(avifImageSetProfileICC(image, bmp->profile.data, bmp->profile.size));
  } else {
    image->colorPrimaries = AVIF_COLOR_PRIMARIES_SRGB;
    image->transferCharacteristics = AVIF_TRANSFER_CHARACTERISTICS_SRGB;
  }
  return image;
}

// The planes lie where the output will, which is written only when they are done with.
static void place_planes(const encoding* e, avifImage* image) {
  uint8_t* at = e->job->output;
  for (int plane = AVIF_CHAN_Y; plane <= AVIF_CHAN_V; ++plane) {
    image->yuvPlanes[plane] = at;
    image->yuvRowBytes[plane] = avifImagePlaneWidth(image, plane);
    at += (size_t)image->yuvRowBytes[plane] * avifImagePlaneHeight(image, plane);
  }
  if (bmp_may_have_alpha(&e->bmp)) image->alphaPlane = at, image->alphaRowBytes = image->width;
}

static avifImage view_of(const avifImage* image, avifCropRect part) {
  avifImage view = {0};
  part.width = least(part.width, image->width - part.x);
  part.height = least(part.height, image->height - part.y);
  require(avifImageSetViewRect(&view, image, &part));
  return view;
}

static void fill_planes(const bmp_reader* bmp, const avifImage* image) {
  uint32_t* const pixels = wasm_guard_malloc((size_t)kStripRows * image->width * 4);
  for (uint32_t top = 0; top < image->height; top += kStripRows) {
    avifImage strip = view_of(image, (avifCropRect){0, top, image->width, kStripRows});
    for (uint32_t y = 0; y < strip.height; ++y) {
      uint32_t* const row = pixels + y * image->width;
      bmp_read_row(bmp, least(top + y, bmp->height - 1), row);
      row[image->width - 1] = row[bmp->width - 1];
    }
    avifRGBImage rgb;
    avifRGBImageSetDefaults(&rgb, &strip);
    rgb.format = AVIF_RGB_FORMAT_BGRA;
    rgb.ignoreAlpha = !image->alphaPlane;
    rgb.pixels = (uint8_t*)pixels;
    rgb.rowBytes = image->width * 4;
    require(avifImageRGBToYUV(&strip, &rgb));
  }
  wasm_guard_free(pixels);
}

// The cells of a side are as alike as whole blocks allow.
static uint32_t cell_side(uint32_t side, uint32_t most) { return least(side, parts(parts(side, parts(side, most)), kCellStep) * kCellStep); }

static void add_grid(avifEncoder* encoder, const avifImage* image, uint32_t most_side) {
  const uint32_t width = cell_side(image->width, most_side), height = cell_side(image->height, most_side);
  const uint32_t columns = parts(image->width, width), rows = parts(image->height, height);
  avifImage** const cells = wasm_guard_calloc(columns * rows, sizeof *cells);
  for (uint32_t i = 0; i < columns * rows; ++i) {
    cells[i] = avifImageCreateEmpty();
    *cells[i] = view_of(image, (avifCropRect){i % columns * width, i / columns * height, width, height});
  }
  require(avifImageSetProfileICC(cells[0], image->icc.data, image->icc.size));
  require(avifEncoderAddImageGrid(encoder, columns, rows, (const avifImage* const*)cells, AVIF_ADD_IMAGE_FLAG_SINGLE));
}

static void encode(void* argument) {
  const encoding* const e = argument;
  avifImage* const image = new_image(e);
  place_planes(e, image);
  fill_planes(&e->bmp, image);

  avifEncoder* const encoder = avifEncoderCreate();
  encoder->quality = encoder->qualityAlpha = e->uniforms->lossless ? AVIF_QUALITY_LOSSLESS : (int)e->uniforms->quality;
  encoder->speed = (int)e->uniforms->speed;
  encoder->autoTiling = e->uniforms->tiles;
  if (e->uniforms->tune_ssim && !e->uniforms->lossless) require(avifEncoderSetCodecSpecificOption(encoder, "color:tune", "ssim"));
  if (is_grid(e)) {
    add_grid(encoder, image, largest_cell(e));
  } else {
    require(avifEncoderAddImage(encoder, image, 1, AVIF_ADD_IMAGE_FLAG_SINGLE));
  }
  avifRWData file = {0};
  require(avifEncoderFinish(encoder, &file));
  if (file.size > e->job->output_capacity) wasm_throw(IMAGE_OUTPUT_FULL);
  memcpy(e->job->output, file.data, file.size);
  e->job->output_size = (uint32_t)file.size;
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  encoding e = {.job = job, .uniforms = uniforms};
  image_status status = bmp_open(&e.bmp, job, IMAGE_LIMITS(uniforms));
  if (status) return status;
  status = image_reserve_encoding(job, e.bmp.width, e.bmp.height, e.bmp.profile);
  if (!status) status = image_guard(encode, &e);
  bmp_close(&e.bmp);
  return status;
}
