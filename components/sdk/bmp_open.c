// The headers, palette and run-length coding of a BMP.

#include <stdlib.h>
#include <string.h>

#include "components/sdk/bmp_format.h"
#include "components/sdk/bmp_reader.h"

static const uint32_t kAlphaByte = 0xff000000;

typedef struct {
  qip_job* job;
  bool lenient;
  uint32_t header_size, pixel_offset, compression;
} bmp_file;

static image_status reject(const bmp_file* file, image_status status, uint32_t offset) {
  file->job->failure_offset = offset < file->job->input_size ? offset : file->job->input_size;
  return status;
}

// A field that this version of the header lacks is 0.
static uint32_t field(const bmp_file* file, uint32_t at) {
  return at + 4 <= kBmpHeaderAt + file->header_size ? load_le32(file->job->input + at) : 0;
}

static bool is_known_header(uint32_t size) {
  return size == kBmpCore || size == kBmpShortOs2 || size == kBmpInfo || size == kBmpV2 || size == kBmpV3 ||
         size == kBmpOs2 || size == kBmpV4 || size == kBmpV5;
}

static image_status read_header(bmp_reader* bmp, bmp_file* file) {
  const uint8_t* const input = file->job->input;
  const uint32_t size = file->job->input_size;
  if (memcmp(input, "BM", size < 2 ? size : 2) != 0) return IMAGE_MALFORMED;
  if (size < kBmpHeaderAt + kBmpCore) return reject(file, IMAGE_MALFORMED, size);
  file->header_size = load_le32(input + kBmpHeaderAt);
  if (!is_known_header(file->header_size)) return reject(file, IMAGE_MALFORMED, kBmpHeaderAt);
  file->pixel_offset = load_le32(input + kBmpPixelOffsetAt);
  if (file->pixel_offset < kBmpHeaderAt + file->header_size) return reject(file, IMAGE_MALFORMED, kBmpPixelOffsetAt);
  if (file->pixel_offset > size) return reject(file, IMAGE_MALFORMED, size);

  bmp->top_down = bmp_read_sides(input, &bmp->width, &bmp->height);
  const uint32_t planes_at = file->header_size == kBmpCore ? kBmpPlanesAt - 4 : kBmpPlanesAt;
  if (bmp->width >> 31) return reject(file, IMAGE_MALFORMED, kBmpWidthAt);
  if (load_le16(input + planes_at) != 1) return reject(file, IMAGE_MALFORMED, planes_at);
  bmp->depth = load_le16(input + planes_at + 2);
  file->compression = field(file, kBmpCompressionAt);

  const bool has_masks = file->header_size != kBmpOs2 && (bmp->depth == 16 || bmp->depth == 32);
  switch (file->compression) {
    case kBmpRgb:
      if (bmp->depth == 24 || (bmp->depth <= 32 && __builtin_popcount(bmp->depth) == 1)) return IMAGE_OK;
      return reject(file, bmp->depth == 64 ? IMAGE_UNSUPPORTED : IMAGE_MALFORMED, planes_at + 2);
    case kBmpRle8:
    case kBmpRle4:
      return bmp->depth * file->compression == 8 ? IMAGE_OK : reject(file, IMAGE_MALFORMED, kBmpDepthAt);
    case kBmpBitFields:
    case kBmpAlphaBitFields:
      if (has_masks) return IMAGE_OK;
      break;
  }
  return reject(file, IMAGE_UNSUPPORTED, kBmpCompressionAt);
}

// An index past the end of the palette is black.
static image_status read_palette(bmp_reader* bmp, const bmp_file* file) {
  const uint32_t at = kBmpHeaderAt + file->header_size, entry_size = file->header_size == kBmpCore ? 3 : 4;
  const uint32_t room = (file->pixel_offset - at) / entry_size, stated = field(file, kBmpColoursUsedAt);
  if (room == 0 || stated > room) return reject(file, IMAGE_MALFORMED, at);
  for (uint32_t i = 0; i < 256; ++i) {
    // Reads the byte before the entry, since the one after a 3-byte entry may not exist.
    const uint32_t colour = i < (stated ? stated : room) ? load_le32(file->job->input + at + i * entry_size - 1) >> 8 : 0;
    bmp->palette[i] = kAlphaByte | colour;
  }
  return IMAGE_OK;
}

static image_status read_masks(bmp_reader* bmp, const bmp_file* file) {
  // After an INFO header the masks stand where a longer header has them.
  const uint32_t count = file->compression == kBmpAlphaBitFields || file->header_size >= kBmpV3 ? 4 : 3;
  if (file->pixel_offset < kBmpMasksAt + 4 * count) return reject(file, IMAGE_MALFORMED, kBmpMasksAt);
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t at = kBmpMasksAt + 4 * i, mask = load_le32(file->job->input + at);
    const bool is_one_run = ((mask + (mask & -mask)) & mask) == 0;
    if (!is_one_run) return reject(file, IMAGE_MALFORMED, at);
    // Some writers declare alpha in bits that a 16-bit pixel does not have.
    bmp->masks[i < 3 ? 2 - i : 3] = bmp->depth == 16 ? mask & 0xffff : mask;
  }
  return IMAGE_OK;
}

// Most writers of 32-bit BI_RGB leave the fourth byte 0, and the rest put alpha there.
static bool has_fourth_byte(const bmp_reader* bmp) {
  for (uint32_t y = 0; y < bmp->stored_rows; ++y) {
    uint32_t any = 0;
    for (size_t x = 0; x < bmp->width; ++x) any |= load_le32(bmp->rows + (size_t)y * bmp->stride + 4 * x);
    if (any >> 24) return true;
  }
  return false;
}

static void set_default_masks(bmp_reader* bmp, const bmp_file* file) {
  const uint32_t bits = bmp->depth == 16 ? 5 : 8;
  for (uint32_t i = 0; i < 3; ++i) bmp->masks[i] = ((1u << bits) - 1) << (bits * i);
  const bool declared = file->header_size != kBmpOs2 && field(file, kBmpMasksAt + 12) == kAlphaByte;
  if (bmp->depth == 32 && (declared || has_fourth_byte(bmp))) bmp->masks[3] = kAlphaByte;
}

static image_status read_profile(bmp_reader* bmp, const bmp_file* file) {
  if (field(file, kBmpColourSpaceAt) != kBmpEmbeddedProfile) return IMAGE_OK;
  const uint64_t at = (uint64_t)kBmpHeaderAt + field(file, kBmpProfileOffsetAt);
  const uint32_t size = field(file, kBmpProfileSizeAt);
  if (at + size > file->job->input_size) return file->lenient ? IMAGE_OK : reject(file, IMAGE_MALFORMED, file->job->input_size);
  const image_profile profile = {file->job->input + at, size};
  const bool is_rgb = image_profile_is(profile, "RGB "), is_cmyk = image_profile_is(profile, "CMYK");
  if (is_rgb) bmp->profile = profile;
  // Only our decoders set this byte, and only they mean these pixels by a gray or CMYK profile.
  if (file->job->input[kBmpNotRgbAt] == 1) bmp->colours = is_cmyk ? kImageCmyk : kImageGray;
  if (is_rgb || bmp->colours != kImageRgb) bmp->any_profile = profile;
  return IMAGE_OK;
}

// Pixels that the code skips keep index 0. A run is cut at the end of its row, since some writers code the padding.
// Without `expanded`, this only checks the code. Returns NULL if that is whole, and else the place of the fault.
static const uint8_t* expand_runs(bmp_reader* bmp, const uint8_t* code, const uint8_t* end) {
  enum { kEndOfRow, kEndOfImage, kJump };
  const bool nibbles = bmp->depth == 4;
  uint32_t x = 0, y = 0;
  while ((bmp->stored_rows = y) < bmp->height) {
    if (end - code < 2) {
      if (y == bmp->height - 1 && x == bmp->width) break;
      return end;
    }
    const bool literal = code[0] == 0;
    const uint32_t count = code[literal];
    const uint8_t* const values = code + 1 + literal;
    code += 2;
    if (literal && count == kEndOfImage) break;
    if (literal && count == kEndOfRow) {
      x = 0;
      ++y;
    } else if (literal && count == kJump) {
      if (end - code < 2) return end;
      if (code[0] > bmp->width - x) return code;
      x += code[0];
      y += code[1];
      code += 2;
    } else {
      const int32_t length = literal ? ((nibbles ? (count + 1) / 2 : count) + 1) & ~1u : 0;
      if (end - code < length) return end;
      code += length;
      const uint32_t kept = count < bmp->width - x ? count : bmp->width - x;
      for (uint32_t i = 0; bmp->expanded && i < kept; ++i) {
        const uint8_t value = values[literal ? i >> nibbles : 0];
        bmp->expanded[y * bmp->width + x + i] = !nibbles ? value : i & 1 ? value & 15 : value >> 4;
      }
      x += kept;
    }
  }
  bmp->stored_rows = bmp->height;
  return NULL;
}

static image_status find_rows(bmp_reader* bmp, const bmp_file* file) {
  const uint8_t* const input = file->job->input;
  const uint32_t size = file->job->input_size;
  if (file->compression == kBmpRle8 || file->compression == kBmpRle4) {
    // The first pass spares a cut file the memory of the picture that it claims.
    const uint8_t* const fault = expand_runs(bmp, input + file->pixel_offset, input + size);
    if (fault && !(file->lenient && bmp->stored_rows)) return reject(file, IMAGE_MALFORMED, (uint32_t)(fault - input));
    bmp->rows = bmp->expanded = calloc(bmp->width, bmp->height);
    if (!bmp->expanded) return IMAGE_OUT_OF_MEMORY;
    expand_runs(bmp, input + file->pixel_offset, input + size);
    bmp->depth = 8;
    bmp->stride = bmp->width;
    return IMAGE_OK;
  }
  // The last row may lack its padding.
  const uint64_t row_size = ((uint64_t)bmp->width * bmp->depth + 7) / 8, stride = (row_size + 3) & ~UINT64_C(3);
  const uint64_t stored_rows = (size - file->pixel_offset + stride - row_size) / stride;
  if (stored_rows < (file->lenient ? 1 : bmp->height)) return reject(file, IMAGE_MALFORMED, size);
  bmp->stored_rows = stored_rows < bmp->height ? (uint32_t)stored_rows : bmp->height;
  bmp->rows = input + file->pixel_offset;
  bmp->stride = (uint32_t)stride;
  return IMAGE_OK;
}

static image_status open_file(bmp_reader* bmp, bmp_file file, image_limits limits) {
  *bmp = (bmp_reader){0};
  image_status status = read_header(bmp, &file);
  if (status) return status;
  if ((status = image_check_size(limits, bmp->width, bmp->height))) return reject(&file, status, kBmpWidthAt);
  if ((status = read_profile(bmp, &file))) return status;
  if (bmp->depth <= 8 && (status = read_palette(bmp, &file))) return status;
  if (file.compression >= kBmpBitFields && (status = read_masks(bmp, &file))) return status;
  if ((status = find_rows(bmp, &file))) return status;
  if (file.compression == kBmpRgb) set_default_masks(bmp, &file);
  return IMAGE_OK;
}

image_status bmp_open(bmp_reader* bmp, qip_job* job, image_limits limits) { return open_file(bmp, (bmp_file){.job = job}, limits); }

image_status bmp_open_leniently(bmp_reader* bmp, qip_job* job, image_limits limits) { return open_file(bmp, (bmp_file){.job = job, .lenient = true}, limits); }

void bmp_close(bmp_reader* bmp) {
  free(bmp->expanded);
  bmp->expanded = NULL;
}
