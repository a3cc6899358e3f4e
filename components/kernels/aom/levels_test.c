// Compares the kernels on coefficients with libaom's C. Each check returns the first round that differs, or 0.

#include "components/kernels/aom/library.h"

#include "av1/common/idct.h"
#include "av1/encoder/av1_quantize.h"
#include "av1/encoder/txb_rdopt.h"
#include "components/kernels/seeded.h"

__typeof__(av1_quantize_fp_facade) __real_av1_quantize_fp_facade, __real_av1_quantize_b_facade;
__typeof__(av1_optimize_txb) upstream_optimize_txb;
int64_t av1_block_error_qm_simd128(const tran_low_t*, const tran_low_t*, intptr_t, const qm_val_t*, const int16_t*, int64_t*);

typedef struct {
  _Alignas(32) tran_low_t levels[1024], rounded[1024];
  uint16_t end;
  uint8_t context;
  int rate;
} outcome;

static AV1_COMP encoder;
static MACROBLOCK x;
static MB_MODE_INFO mode, *modes = &mode;
static _Alignas(32) tran_low_t exact[1024];
static outcome outcomes[2];
static TX_SIZE size;
static TX_TYPE type;
static QUANT_PARAM settings;

// A block of any shape, whose coefficients fall off along the scan.
static void start(uint32_t round) {
  static EncQuantDequantParams tables;
  CommonQuantParams* const quantizer = &encoder.common.quant_params;
  if (round == 1) {
    av1_build_quantizer(AOM_BITS_8, 0, 0, 0, 0, 0, &tables.quants, &tables.dequants, 0);
    av1_qm_init(quantizer, 3);
  }
  const uint32_t index = random_below(256), flatness = random_below(NUM_QM_LEVELS);
  size = (TX_SIZE)random_below(TX_SIZES_ALL), type = (TX_TYPE)(txsize_sqr_up_map[size] > TX_16X16 || random_below(2) ? DCT_DCT : random_below(TX_TYPES));
  x.e_mbd.mi = &modes, x.e_mbd.bd = 8;
  x.e_mbd.plane[0].seg_qmatrix[0][av1_get_adjusted_tx_size(size)] = (qm_val_t*)quantizer->gqmatrix[flatness][0][size];
  x.e_mbd.plane[0].seg_iqmatrix[0][av1_get_adjusted_tx_size(size)] = (qm_val_t*)quantizer->giqmatrix[flatness][0][size];
  x.plane[0] = (MACROBLOCK_PLANE){.coeff = exact, .quant_fp_QTX = tables.quants.y_quant_fp[index], .round_fp_QTX = tables.quants.y_round_fp[index], .quant_QTX = tables.quants.y_quant[index],
                                  .round_QTX = tables.quants.y_round[index], .quant_shift_QTX = tables.quants.y_quant_shift[index], .zbin_QTX = tables.quants.y_zbin[index],
                                  .dequant_QTX = tables.dequants.y_dequant_QTX[index]};
  settings = (QUANT_PARAM){.log_scale = av1_get_tx_scale(size), .qmatrix = av1_get_qmatrix(quantizer, &x.e_mbd, 0, size, type), .iqmatrix = av1_get_iqmatrix(quantizer, &x.e_mbd, 0, size, type)};
  const int steps = x.plane[0].dequant_QTX[1] << random_below(10), most = AOMMIN(steps, 32000), fall = (int)random_below(20);
  for (int i = 0; i < av1_get_max_eob(size); ++i) exact[get_scan(size, type)->scan[i]] = ((int)random_below(2 * most) - most) / (1 + i * fall / 4);
  memset(outcomes, 0, sizeof outcomes);
}

static void quantize(__typeof__(av1_quantize_fp_facade)* quantizer, outcome* to) {
  quantizer(exact, av1_get_max_eob(size), x.plane, to->levels, to->rounded, &to->end, get_scan(size, type), &settings);
}

static bool has_weighted_error(const tran_low_t* rounded) {
  const int16_t* const scan = get_scan(size, type)->scan;
  int64_t energy, error = av1_block_error_qm_simd128(exact, rounded, av1_get_max_eob(size), settings.qmatrix, scan, &energy);
  for (int i = 0; i < av1_get_max_eob(size); ++i) {
    const int64_t whole = exact[i] * settings.qmatrix[scan[i]], lost = whole - rounded[i] * settings.qmatrix[scan[i]];
    energy -= (whole * whole + 512) >> 10, error -= (lost * lost + 512) >> 10;
  }
  return !energy && !error;
}

uint32_t check_quantizers(uint32_t rounds) {
  for (uint32_t round = 1; round <= rounds; ++round) {
    start(round);
    quantize(round % 2 ? av1_quantize_fp_facade : av1_quantize_b_facade, outcomes);
    quantize(round % 2 ? __real_av1_quantize_fp_facade : __real_av1_quantize_b_facade, outcomes + 1);
    int64_t energies[2];
    const tran_low_t* const rounded = outcomes[0].rounded;
    if (memcmp(outcomes, outcomes + 1, sizeof *outcomes) || (settings.qmatrix && !has_weighted_error(rounded))) return round;
    if (av1_block_error(exact, rounded, av1_get_max_eob(size), energies) != av1_block_error_c(exact, rounded, av1_get_max_eob(size), energies + 1) || energies[0] != energies[1]) return round;
  }
  return 0;
}

uint32_t check_trellis(uint32_t rounds) {
  static FRAME_CONTEXT probabilities;
  encoder.common.fc = &probabilities;
  for (uint32_t round = 1; round <= rounds; ++round) {
    start(round);
    if (round % 500 == 1) {
      encoder.common.quant_params.base_qindex = (int)random_below(256);
      av1_default_coef_probs(&encoder.common);
      av1_fill_coeff_costs(&x.coeff_costs, &probabilities, 1);
    }
    encoder.oxcf.tune_cfg.tuning = random_below(2) ? AOM_TUNE_IQ : AOM_TUNE_PSNR;
    encoder.oxcf.tune_cfg.dist_metric = random_below(2) ? AOM_DIST_METRIC_QM_PSNR : AOM_DIST_METRIC_PSNR;
    x.rdmult = x.plane[0].dequant_QTX[1] * x.plane[0].dequant_QTX[1] << random_below(7);
    const TXB_CTX context = {(int)random_below(TXB_SKIP_CONTEXTS), (int)random_below(DC_SIGN_CONTEXTS)};
    const int sharpness = random_below(2) ? 0 : (int)random_below(8);
    for (outcome* o = outcomes; o < outcomes + 2; ++o) {
      quantize(av1_quantize_fp_facade, o);
      x.plane[0].qcoeff = o->levels, x.plane[0].dqcoeff = o->rounded, x.plane[0].eobs = &o->end, x.plane[0].txb_entropy_ctx = &o->context;
      if (o->end) (o == outcomes ? av1_optimize_txb : upstream_optimize_txb)(&encoder, &x, 0, 0, size, type, &context, &o->rate, sharpness);
    }
    if (memcmp(outcomes, outcomes + 1, sizeof *outcomes)) return round;
  }
  return 0;
}
