// Reads the modes of a row of macroblocks, with the reader in registers.

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "src/dec/tree_dec.c"
#pragma GCC diagnostic pop

#include "components/kernels/libwebp/decoder/macroblock.h"

// The trees are those of RFC 6386, section 11.2.
ALWAYS_INLINE uint32_t read_subblock_mode(bool_reader* r, partition* from, const uint8_t* p) {
  top_up(r, from);
  if (!decide(r, p[0])) return B_DC_PRED;
  if (!decide(r, p[1])) return B_TM_PRED;
  if (!decide(r, p[2])) return B_VE_PRED;
  top_up(r, from);
  if (!decide(r, p[3])) return decide(r, p[4]) ? B_RD_PRED + read_bit(r, p[5]) : B_HE_PRED;
  if (!decide(r, p[6])) return B_LD_PRED;
  return decide(r, p[7]) ? B_HD_PRED + read_bit(r, p[8]) : B_VL_PRED;
}

NEVER_INLINE static void read_subblock_modes(partition* from, uint8_t* above, uint8_t* lefts, uint8_t* modes) {
  bool_reader r = from->reader;
  for (int y = 0; y < 4; ++y) {
    uint32_t mode = lefts[y];
    for (int x = 0; x < 4; ++x) *modes++ = above[x] = (uint8_t)(mode = read_subblock_mode(&r, from, kBModesProba[above[x]][mode]));
    lefts[y] = (uint8_t)mode;
  }
  from->reader = r;
}

NEVER_INLINE void read_modes(partition* from, VP8Decoder* dec, macroblock_modes* modes) {
  uint8_t *above = dec->intra_t, *const lefts = dec->intra_l;
  bool_reader r = from->reader;
  for (const macroblock_modes* const end = modes + dec->mb_w; modes < end; ++modes, above += 4) {
    top_up(&r, from);
    if (dec->segment_hdr.update_map) {
      const uint32_t high = read_bit(&r, dec->proba.segments[0]);
      modes->segment = (uint8_t)(2 * high + read_bit(&r, dec->proba.segments[1 + high]));
    }
    if (dec->use_skip_proba) modes->is_skipped = read_bit(&r, dec->skip_p);
    if ((modes->has_subblocks = !decide(&r, 145))) {
      from->reader = r;
      read_subblock_modes(from, above, lefts, modes->luma);
      r = from->reader;
    } else {
      top_up(&r, from);
      const uint32_t high = read_bit(&r, 156), low = read_bit(&r, 163 - 35 * high);
      const uint32_t four = 0x01010101u * ((DC_PRED | V_PRED << 2 | H_PRED << 4 | TM_PRED << 6) >> (4 * high + 2 * low) & 3);
      modes->luma[0] = (uint8_t)four;
      memcpy(above, &four, sizeof four);
      memcpy(lefts, &four, sizeof four);
    }
    top_up(&r, from);
    modes->chroma = !decide(&r, 142) ? DC_PRED : !decide(&r, 114) ? V_PRED : (uint8_t)(H_PRED + (TM_PRED - H_PRED) * (int)read_bit(&r, 183));
  }
  from->reader = r;
}
