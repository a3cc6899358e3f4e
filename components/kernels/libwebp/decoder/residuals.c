// Reads a row of macroblocks' coefficients, ahead of upstream's loop.
//
// Upstream calls through a pointer for each block, and keeps its reader in memory. This holds the
// reader in registers for a whole macroblock. One that comes near the input's end is left to upstream.

#include <string.h>

#include "components/kernels/libwebp/decoder/bool_reader.h"
#include "src/dec/vp8i_dec.h"

// The rows of VP8Proba.bands_ptr.
enum { kLumaWithoutDc, kLumaDc, kChroma, kLuma };

// The tree of RFC 6386, section 13.2, from its second branch for a value above 1.
ALWAYS_INLINE uint32_t read_large_value(bool_reader* r, const uint8_t* p) {
  // For each category, the probabilities of its extra bits, and then 0.
  static const uint8_t kExtraBits[6][12] = {
      {159},
      {165, 145},
      {173, 148, 140},
      {176, 155, 140, 135},
      {180, 157, 141, 134, 130},
      {254, 254, 243, 230, 196, 177, 153, 140, 133, 130, 129},
  };
  top_up(r);
  if (!decide(r, p[3])) return decide(r, p[4]) ? 3 + read_bit(r, p[5]) : 2;
  uint32_t category, extra = 0;
  if (decide(r, p[6])) {
    const uint32_t high = read_bit(r, p[8]);
    category = 2 + 2 * high + read_bit(r, p[9 + high]);
  } else {
    category = read_bit(r, p[7]);
  }
  for (const uint8_t* probability = kExtraBits[category]; *probability; ++probability) {
    top_up(r);
    extra = 2 * extra + read_bit(r, *probability);
  }
  top_up(r);
  return 3 + (2u << category) + extra;
}

ALWAYS_INLINE uint32_t first_four(const uint8_t* probabilities) {
  uint32_t word;
  memcpy(&word, probabilities, sizeof word);
  return word;
}

// Returns how many coefficients were coded, counting those before `n`.
ALWAYS_INLINE uint32_t read_block(bool_reader* r, const VP8BandProbas* const* bands, uint32_t context, const int* steps,
                                  uint32_t n, int16_t* out) {
  const uint64_t kZigzag = 0xfeb7adc963258410;  // A digit for each position, from the lowest.
  for (;;) {
    const uint8_t* p = bands[n]->probas[context];
    uint32_t four = first_four(p), value = 1;
    top_up(r);
    if (!decide(r, four & 255)) return n;
    while (!decide(r, four >> 8 & 255)) {
      if (++n == 16) return n;
      four = first_four(p = bands[n]->probas[0]);
      top_up(r);
    }
    context = 1;
    if (decide(r, four >> 16 & 255)) context = 2, value = read_large_value(r, p);
    const uint32_t minus = read_sign(r);
    out[kZigzag >> 4 * n & 15] = (int16_t)(((value ^ minus) - minus) * (uint32_t)steps[n > 0]);
    if (++n == 16) return n;
  }
}

// Which blocks above and to the left have coefficients: a bit for each of 4 luma, 2 U and 2 V, and one for the luma DCs.
typedef struct {
  uint32_t above, left;
} neighbours;

enum { kDcBit = 8, kDcBlock = 24 };

// Returns two bits for each block, which choose its transform: the luma's above, and then U's and V's.
NEVER_INLINE static uint64_t read_macroblock(bool_reader* shared, const VP8Decoder* dec, VP8MBData* block, neighbours* shared_coded) {
  // For each block, its bit of `above` and its bit of `left`, a digit each.
  static const uint8_t kAboveAndLeft[] = {0x00, 0x10, 0x20, 0x30, 0x01, 0x11, 0x21, 0x31, 0x02, 0x12, 0x22, 0x32, 0x03,
                                          0x13, 0x23, 0x33, 0x44, 0x54, 0x45, 0x55, 0x66, 0x76, 0x67, 0x77, 0x88};
  const VP8QuantMatrix* const steps = dec->dqm + block->segment;
  bool_reader r = *shared;
  neighbours coded = *shared_coded;
  uint64_t transforms = 0;
  int16_t dc[16] = {0};
  memset(block->coeffs, 0, sizeof block->coeffs);

  // The kinds come as luma and chroma, or as luma DCs, the rest of luma and chroma. One loop keeps one copy of read_block.
  for (uint32_t kind = block->is_i4x4 ? kLuma : kLumaDc;; kind = kind == kLumaDc ? kLumaWithoutDc : kChroma) {
    const VP8BandProbas* const* const bands = dec->proba.bands_ptr[kind];
    const int* const step = kind == kLumaDc ? steps->y2_mat : kind == kChroma ? steps->uv_mat : steps->y1_mat;
    const uint32_t first = kind == kLumaWithoutDc, end = kind == kLumaDc ? kDcBlock + 1 : kind == kChroma ? kDcBlock : 16;
    uint32_t i = kind == kLumaDc ? kDcBlock : kind == kChroma ? 16 : 0, count = 0;
    for (int16_t* out = kind == kLumaDc ? dc : block->coeffs + 16 * i; i < end; ++i, out += 16) {
      const uint32_t column = kAboveAndLeft[i] >> 4, row = kAboveAndLeft[i] & 15;
      const uint32_t above = coded.above >> column & 1, left = coded.left >> row & 1;
      count = read_block(&r, bands, above + left, step, first, out);
      coded.above ^= (above ^ (count > first)) << column;
      coded.left ^= (left ^ (count > first)) << row;
      transforms = transforms << 2 | (count > 1 ? 2u + (count > 3) : out[0] != 0);
    }
    if (kind == kChroma) break;
    // With the first alone, this gives what upstream's short cut does.
    if (kind == kLumaDc && count) VP8TransformWHT(dc, block->coeffs);
  }
  *shared = r;
  *shared_coded = coded;
  return transforms & ((UINT64_C(1) << 48) - 1);
}

NEVER_INLINE static void read_ahead(VP8Decoder* dec, VP8BitReader* partition) {
  const uint32_t held = (uint32_t)(partition->bits + 8);
  if (partition->buf_end - partition->buf < 4 || partition->value >> held) return;
  bool_reader r = {partition->value << (64 - held), held, partition->range + 1, partition->buf, partition->buf_end - 4};
  top_up(&r);
  if (r.bits >> 56 >= r.range) return;  // No encoder writes that, and upstream has its own way with it.

  for (VP8MB *const left = dec->mb_info - 1, *above = dec->mb_info; dec->mb_x < dec->mb_w; ++dec->mb_x, ++above) {
    VP8MBData* const block = dec->mb_data + dec->mb_x;
    neighbours coded = {above->nz | (uint32_t)above->nz_dc << kDcBit, left->nz | (uint32_t)left->nz_dc << kDcBit};
    uint64_t transforms = 0;
    if (dec->use_skip_proba && block->skip) {
      const uint32_t kept = (uint32_t)block->is_i4x4 << kDcBit;
      coded = (neighbours){coded.above & kept, coded.left & kept};
    } else {
      transforms = read_macroblock(&r, dec, block, &coded);
    }
    if (r.next > partition->buf_end) return;

    *above = (VP8MB){(uint8_t)coded.above, (uint8_t)(coded.above >> kDcBit)};
    *left = (VP8MB){(uint8_t)coded.left, (uint8_t)(coded.left >> kDcBit)};
    block->non_zero_y = (uint32_t)(transforms >> 16);
    block->non_zero_uv = __builtin_bswap16((uint16_t)transforms);
    if (dec->filter_type) {
      dec->f_info[dec->mb_x] = dec->fstrengths[block->segment][block->is_i4x4];
      dec->f_info[dec->mb_x].f_inner |= transforms != 0;
    }
    partition->value = r.bits >> (64 - r.count);
    partition->bits = (int)r.count - 8;
    partition->range = r.range - 1;
    partition->buf = r.next;
  }
}

int __real_VP8ParseIntraModeRow(VP8BitReader* modes, VP8Decoder* dec);

// Upstream calls this just before its loop, which goes on from dec->mb_x.
int __wrap_VP8ParseIntraModeRow(VP8BitReader* modes, VP8Decoder* dec) {
  if (!__real_VP8ParseIntraModeRow(modes, dec)) return 0;
  read_ahead(dec, dec->parts + ((uint32_t)dec->mb_y & dec->num_parts_minus_one));
  return 1;
}
