// Decodes a lossy picture a macroblock at a time, so that its coefficients stay in the cache. The loop filter is upstream's.

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "src/dec/frame_dec.c"
#pragma GCC diagnostic pop

#include "components/kernels/libwebp/decoder/lossy.h"
#include "components/kernels/libwebp/decoder/macroblock.h"

typedef struct {
  token_reader tokens;
  reconstructor reconstructor;
  partition partitions[MAX_NUM_PARTITIONS];
  macroblock_modes* modes;
  coded_edge* above;
} row_decoder;

static void forget_blocks(coded_edge* edge, bool keeps_dcs) {
  memset(edge->blocks, 0, sizeof edge->blocks);
  edge->dcs *= keeps_dcs;
}

NEVER_INLINE static void decode_row(row_decoder* d, VP8Decoder* dec) {
  forget_blocks(&d->tokens.left, false);
  for (int x = 0; x < dec->mb_w; ++x) {
    const macroblock_modes* const modes = d->modes + x;
    if (modes->is_skipped) {
      forget_blocks(&d->tokens.left, modes->has_subblocks);
      forget_blocks(d->above + x, modes->has_subblocks);
    } else {
      read_residuals(&d->tokens, dec->dqm + modes->segment, modes->has_subblocks, d->above + x);
    }
    const bool has_residual = reconstruct(&d->reconstructor, x, modes, &d->tokens.residuals);
    if (dec->filter_type) {
      dec->f_info[x] = dec->fstrengths[modes->segment][modes->has_subblocks];
      dec->f_info[x].f_inner |= has_residual;
    }
  }
}

// The last rows wait above the cache, since the filter of the next macroblocks changes them.
static bool finish_row(VP8Decoder* dec, VP8Io* io) {
  dec->thread_ctx.mb_y = dec->mb_y;
  dec->thread_ctx.filter_row = dec->filter_type;
  if (dec->filter_type) FilterRow(dec);
  const int held = kFilterExtraRows[dec->filter_type], waited = dec->mb_y ? held : 0;
  io->y = dec->cache_y - waited * io->y_stride;
  io->u = dec->cache_u - waited / 2 * io->uv_stride;
  io->v = dec->cache_v - waited / 2 * io->uv_stride;
  io->mb_y = 16 * dec->mb_y - waited;
  io->mb_h = dec->mb_y + 1 < dec->mb_h ? 16 + waited - held : io->height - io->mb_y;
  if (!io->put(io)) return false;
  const int luma = held * io->y_stride, chroma = held / 2 * io->uv_stride;
  memcpy(dec->cache_y - luma, dec->cache_y + 16 * io->y_stride - luma, (size_t)luma);
  memcpy(dec->cache_u - chroma, dec->cache_u + 8 * io->uv_stride - chroma, (size_t)chroma);
  memcpy(dec->cache_v - chroma, dec->cache_v + 8 * io->uv_stride - chroma, (size_t)chroma);
  return true;
}

bool lossy_decode(VP8Decoder* dec, VP8Io* io) {
  // VP8InitFrame would link upstream's own rows, for its threads.
  dec->num_caches = 1;
  if (VP8EnterCritical(dec, io) != VP8_STATUS_OK || !AllocateMemory(dec)) __builtin_trap();
  InitIo(dec, io);
  VP8DspInit();
  row_decoder d = {
      .tokens.odds = token_odds_of(dec),
      .reconstructor = reconstructor_of(dec),
      .modes = wasm_guard_calloc((size_t)dec->mb_w, sizeof *d.modes),
      .above = wasm_guard_calloc((size_t)dec->mb_w, sizeof *d.above),
  };
  partition modes = take_over(&dec->br);
  for (uint32_t i = 0; i <= dec->num_parts_minus_one; ++i) d.partitions[i] = take_over(dec->parts + i);

  for (dec->mb_y = 0; dec->mb_y < dec->mb_h; ++dec->mb_y) {
    const uint32_t part = (uint32_t)dec->mb_y & dec->num_parts_minus_one;
    VP8InitScanline(dec);
    read_modes(&modes, dec, d.modes);
    if (has_run_out(&modes)) return VP8SetError(dec, VP8_STATUS_NOT_ENOUGH_DATA, NULL);
    d.tokens.from = d.partitions[part];
    decode_row(&d, dec);
    d.partitions[part] = d.tokens.from;
    if ((dec->parts[part].eof = has_run_out(d.partitions + part))) return VP8SetError(dec, VP8_STATUS_NOT_ENOUGH_DATA, NULL);
    if (!finish_row(dec, io)) return VP8SetError(dec, VP8_STATUS_USER_ABORT, NULL);
  }
  return true;
}
