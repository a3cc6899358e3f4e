// Decodes a lossy picture a macroblock at a time, so that its coefficients stay in the cache. Upstream filters each row, and hands it on.

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "src/dec/frame_dec.c"
#pragma GCC diagnostic pop

#include "components/kernels/libwebp/decoder/macroblock.h"

typedef struct {
  token_reader tokens;
  reconstructor reconstructor;
  bool_reader partitions[MAX_NUM_PARTITIONS];
  macroblock_modes* modes;
  coded_edge* above;
} row_decoder;

static void forget_blocks(coded_edge* edge, bool keeps_dcs) {
  memset(edge->blocks, 0, sizeof edge->blocks);
  edge->dcs *= keeps_dcs;
}

NEVER_INLINE static void decode_row(row_decoder* d, VP8Decoder* dec, bool_reader* partition) {
  forget_blocks(&d->tokens.left, false);
  for (int x = 0; x < dec->mb_w; ++x) {
    const macroblock_modes* const modes = d->modes + x;
    if (modes->is_skipped) {
      forget_blocks(&d->tokens.left, modes->has_subblocks);
      forget_blocks(d->above + x, modes->has_subblocks);
    } else {
      read_residuals(&d->tokens, partition, dec->dqm + modes->segment, modes->has_subblocks, d->above + x);
    }
    const bool has_residual = reconstruct(&d->reconstructor, x, modes, &d->tokens.residuals);
    if (dec->filter_type) {
      dec->f_info[x] = dec->fstrengths[modes->segment][modes->has_subblocks];
      dec->f_info[x].f_inner |= has_residual;
    }
  }
}

// Only after VP8GetHeaders, and within wasm_guard.
int __wrap_VP8Decode(VP8Decoder* dec, VP8Io* io) {
  if (VP8EnterCritical(dec, io) != VP8_STATUS_OK || !VP8InitFrame(dec, io)) __builtin_trap();
  row_decoder d = {
      .tokens.odds = token_odds_of(dec),
      .reconstructor = reconstructor_of(dec),
      .modes = wasm_guard_calloc((size_t)dec->mb_w, sizeof *d.modes),
      .above = wasm_guard_calloc((size_t)dec->mb_w, sizeof *d.above),
  };
  bool_reader modes = take_over(&dec->br);
  for (uint32_t i = 0; i <= dec->num_parts_minus_one; ++i) d.partitions[i] = take_over(dec->parts + i);

  dec->thread_ctx.filter_row = dec->filter_type > 0;
  for (dec->mb_y = 0; dec->mb_y < dec->mb_h; ++dec->mb_y) {
    const uint32_t part = (uint32_t)dec->mb_y & dec->num_parts_minus_one;
    VP8InitScanline(dec);
    read_modes(&modes, dec, d.modes);
    if (has_run_out(&modes)) return VP8SetError(dec, VP8_STATUS_NOT_ENOUGH_DATA, NULL);
    decode_row(&d, dec, d.partitions + part);
    if ((dec->parts[part].eof = has_run_out(d.partitions + part))) return VP8SetError(dec, VP8_STATUS_NOT_ENOUGH_DATA, NULL);

    dec->thread_ctx.mb_y = dec->mb_y;
    // The compiler then drops upstream's reconstruction and dithering.
    dec->mt_method = 0;
    if (!FinishRow(dec, io)) return VP8SetError(dec, VP8_STATUS_USER_ABORT, NULL);
  }
  return 1;
}
