// Writes and reads AVIF with the native libraries, for tests.
//
//   avif_tool encode IN.rgba OUT.avif width=N height=N [KEY=VALUE]...   A key that is not below is an option of libaom.
//   avif_tool decode IN.avif OUT.rgba [frame=N]                         Neither cropped nor turned.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "avif/avif.h"
#include "wasm_rules/libs/guard/guard.h"

static char** arguments;

static void require(avifResult result) {
  if (result == AVIF_RESULT_OK) return;
  fprintf(stderr, "%s\n", avifResultToString(result));
  exit(1);
}

// Takes a setting out of the arguments.
static int take(const char* key, int otherwise) {
  for (char** given = arguments + 4; *given; ++given) {
    if (strncmp(*given, key, strlen(key)) || (*given)[strlen(key)] != '=') continue;
    **given = 0;
    return atoi(*given + strlen(key) + 1);
  }
  return otherwise;
}

static avifRWData read_input(void) {
  FILE* const file = fopen(arguments[2], "rb");
  require(file && !fseek(file, 0, SEEK_END) ? AVIF_RESULT_OK : AVIF_RESULT_IO_ERROR);
  avifRWData data = {0};
  require(avifRWDataRealloc(&data, (size_t)ftell(file)));
  rewind(file);
  require(fread(data.data, data.size, 1, file) == 1 && !fclose(file) ? AVIF_RESULT_OK : AVIF_RESULT_IO_ERROR);
  return data;
}

static void write_output(const uint8_t* data, size_t size) {
  FILE* const file = fopen(arguments[3], "wb");
  require(file && fwrite(data, size, 1, file) == 1 && !fclose(file) ? AVIF_RESULT_OK : AVIF_RESULT_IO_ERROR);
}

static avifRGBImage bytes_of(const avifImage* image, uint8_t* pixels) {
  avifRGBImage rgb;
  avifRGBImageSetDefaults(&rgb, image);
  rgb.depth = 8;
  rgb.chromaUpsampling = AVIF_CHROMA_UPSAMPLING_BILINEAR;
  rgb.pixels = pixels;
  rgb.rowBytes = 4 * image->width;
  return rgb;
}

static avifImage* new_image(void) {
  const int yuv = take("yuv", 444), turns = take("turns", -1), mirror = take("mirror", -1), cropped = take("crop", 0);
  const avifPixelFormat format = yuv == 444 ? AVIF_PIXEL_FORMAT_YUV444 : yuv == 422 ? AVIF_PIXEL_FORMAT_YUV422 : yuv == 420 ? AVIF_PIXEL_FORMAT_YUV420 : AVIF_PIXEL_FORMAT_YUV400;
  avifImage* const image = avifImageCreate(take("width", 0), take("height", 0), take("depth", 8), format);
  image->yuvRange = take("limited", 0) ? AVIF_RANGE_LIMITED : AVIF_RANGE_FULL;
  image->colorPrimaries = (avifColorPrimaries)take("primaries", 1);
  image->transferCharacteristics = (avifTransferCharacteristics)take("transfer", 13);
  image->matrixCoefficients = (avifMatrixCoefficients)take("matrix", 6);
  image->alphaPremultiplied = take("premultiplied", 0);
  image->transformFlags = (turns >= 0) * AVIF_TRANSFORM_IROT | (mirror >= 0) * AVIF_TRANSFORM_IMIR | (cropped > 0) * AVIF_TRANSFORM_CLAP;
  image->irot.angle = (uint8_t)turns;
  image->imir.axis = (uint8_t)mirror;
  // So many pixels go from the left, and twice as many from the bottom.
  image->clap = (avifCleanApertureBox){image->width - cropped, 1, image->height - 2 * cropped, 1, cropped, 2, -cropped, 1};
  return image;
}

static void add_grid(avifEncoder* encoder, const avifImage* image, uint32_t side) {
  const uint32_t columns = (image->width + side - 1) / side, rows = (image->height + side - 1) / side;
  avifImage** const cells = wasm_guard_calloc(columns * rows, sizeof *cells);
  for (uint32_t i = 0; i < columns * rows; ++i) {
    const uint32_t x = i % columns * side, y = i / columns * side;
    const avifCropRect cell = {x, y, x + side < image->width ? side : image->width - x, y + side < image->height ? side : image->height - y};
    require(avifImageSetViewRect(cells[i] = avifImageCreateEmpty(), image, &cell));
  }
  require(avifEncoderAddImageGrid(encoder, columns, rows, (const avifImage* const*)cells, AVIF_ADD_IMAGE_FLAG_SINGLE));
}

// The input has each frame, or each layer, in turn.
static void encode(void* unused) {
  (void)unused;
  const avifRWData input = read_input();
  avifImage* const image = new_image();
  avifEncoder* const encoder = avifEncoderCreate();
  const size_t frame_size = (size_t)4 * image->width * image->height, frames = input.size / frame_size;
  const uint32_t cell = take("cell", 0);
  encoder->speed = take("speed", 6);
  encoder->quality = encoder->qualityAlpha = take("quality", 60);
  encoder->autoTiling = take("tiles", 1);
  encoder->extraLayerCount = take("layers", 0) ? frames - 1 : 0;
  encoder->creationTime = encoder->modificationTime = 1;
  for (char** given = arguments + 4; *given; ++given) {
    const char* const key = strtok(*given, "=");
    if (key) require(avifEncoderSetCodecSpecificOption(encoder, key, strtok(NULL, "")));
  }
  for (size_t frame = 0; frame < frames; ++frame) {
    const avifRGBImage rgb = bytes_of(image, input.data + frame * frame_size);
    require(avifImageRGBToYUV(image, &rgb));
    if (cell) {
      add_grid(encoder, image, cell);
    } else {
      require(avifEncoderAddImage(encoder, image, 1, frames == 1 ? AVIF_ADD_IMAGE_FLAG_SINGLE : AVIF_ADD_IMAGE_FLAG_NONE));
    }
  }
  avifRWData file = {0};
  require(avifEncoderFinish(encoder, &file));
  write_output(file.data, file.size);
}

static void decode(void* unused) {
  (void)unused;
  const avifRWData input = read_input();
  avifDecoder* const decoder = avifDecoderCreate();
  require(avifDecoderSetIOMemory(decoder, input.data, input.size));
  require(avifDecoderParse(decoder));
  require(avifDecoderNthImage(decoder, take("frame", 0)));
  const size_t size = (size_t)4 * decoder->image->width * decoder->image->height;
  avifRGBImage rgb = bytes_of(decoder->image, wasm_guard_malloc(size));
  require(avifImageYUVToRGB(decoder->image, &rgb));
  write_output(rgb.pixels, size);
}

int main(int count, char** given) {
  arguments = given;
  return count < 4 || wasm_guard(strcmp(given[1], "encode") ? decode : encode, NULL);
}
