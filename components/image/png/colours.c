#include "components/image/png/colours.h"

#include <string.h>

#include "components/kernels/zlib/inflater.h"
#include "components/sdk/colour_profile.h"

enum { kLargestProfile = 8000000, kLongestName = 80, kProfileHeader = 132, kPiece = 32 << 10 };

// The data of the first sound chunk of each type, or NULL.
typedef struct {
  const uint8_t *code_points, *intent, *gamma, *chromaticities;
  inflater_bytes profile;
} colour_tags;

static void note(const uint8_t** tag, png_chunk chunk, const char* type, uint32_t size) {
  if (!*tag && chunk_is(chunk, type) && chunk.size == size && has_good_crc(chunk)) *tag = chunk.data;
}

static colour_tags find_tags(const png_file* file) {
  enum { kLastIntent = 3 };
  colour_tags tags = {0};
  bool has_palette = false;
  for (uint32_t at = kFirstChunkAt; at < file->data_at; at = file_next_chunk(file, at)) {
    const png_chunk chunk = file_chunk(file, at);
    has_palette |= chunk_is(chunk, "PLTE");
    if (!has_palette) note(&tags.code_points, chunk, "cICP", 4);
    if (chunk.data[0] <= kLastIntent) note(&tags.intent, chunk, "sRGB", 1);
    if (load_be32(chunk.data)) note(&tags.gamma, chunk, "gAMA", 4);
    note(&tags.chromaticities, chunk, "cHRM", 32);
    if (!tags.profile.data && chunk_is(chunk, "iCCP") && has_good_crc(chunk)) tags.profile = (inflater_bytes){chunk.data, chunk.size};
  }
  return tags;
}

static inflater_bytes take_all(void* bytes) {
  const inflater_bytes all = *(inflater_bytes*)bytes;
  *(inflater_bytes*)bytes = (inflater_bytes){0};
  return all;
}

// Returns none unless the chunk has a whole stream, with a whole profile in it.
static image_profile inflate_profile(inflater_bytes chunk) {
  enum { kSignatureAt = 36 };
  uint32_t name = 0;
  while (name < chunk.size && chunk.data[name]) ++name;
  if (!name || name > kLongestName || chunk.size - name < 2 || chunk.data[name + 1] != PNG_COMPRESSION_TYPE_BASE) return (image_profile){0};
  inflater_bytes rest = {chunk.data + name + 2, chunk.size - name - 2};
  inflater* const stream = inflater_new(take_all, &rest, kPiece);
  inflater_bytes piece = inflater_take(stream, kPiece);
  if (piece.size < kProfileHeader || memcmp(piece.data + kSignatureAt, "acsp", 4) != 0) return (image_profile){0};
  const uint32_t size = load_be32(piece.data);
  if (size < kProfileHeader || size > kLargestProfile || size / kBestDeflateRatio > chunk.size) return (image_profile){0};

  uint8_t* const profile = wasm_guard_malloc(size + 2 * kPiece);
  uint32_t inflated = 0;
  for (; piece.size && inflated <= size + kPiece; piece = inflater_take(stream, kPiece)) {
    memcpy(profile + inflated, piece.data, piece.size);
    inflated += piece.size;
  }
  const bool is_whole = !piece.size && inflated >= size && inflater_stopped(stream).reason == kStreamEnded;
  return (image_profile){profile, is_whole ? size : 0};
}

static float fraction_at(const uint8_t* at) { return (float)load_be32(at) / 100000; }

static chromaticity chromaticity_at(const uint8_t* at) { return (chromaticity){fraction_at(at), fraction_at(at + 4)}; }

static image_profile profile_of_gamma(float gamma, const uint8_t* points) {
  // Writers put 1/2.2 in files that are meant as sRGB.
  if (!points && gamma * 2.2f > 0.95f && gamma * 2.2f < 1.05f) return (image_profile){0};
  const colour_primaries primaries =
      points ? (colour_primaries){chromaticity_at(points + 8), chromaticity_at(points + 16), chromaticity_at(points + 24), chromaticity_at(points)} : SRGB_PRIMARIES;
  return profile_of_primaries(primaries, (colour_curve){.gamma = 1 / gamma, .a = 1});
}

__attribute__((noinline)) image_profile profile_of_tags(const png_file* file) {
  enum { kPrimaries, kTransfer, kMatrix, kIsFullRange };
  qip_job* const job = file->decoding->job;
  const colour_tags tags = find_tags(file);
  const uint8_t* const codes = tags.code_points;
  if (codes && codes[kMatrix] == 0 && codes[kIsFullRange] == 1) {
    job->failure_offset = (uint32_t)(codes - job->input) - kChunkDataAt;
    const image_profile profile = profile_of_code_points(codes[kPrimaries], codes[kTransfer]);
    if (profile.size) return profile;
  }
  if (tags.profile.data) {
    job->failure_offset = (uint32_t)(tags.profile.data - job->input) - kChunkDataAt;
    const image_profile profile = inflate_profile(tags.profile);
    if (profile.size) return profile;
  }
  return tags.gamma && !tags.intent ? profile_of_gamma(fraction_at(tags.gamma), tags.chromaticities) : (image_profile){0};
}
