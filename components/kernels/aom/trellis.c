// The trellis, which lowers a block's levels and moves its end where that saves more bits than it costs.

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-variable"
#define av1_optimize_txb upstream_optimize_txb
#include "av1/encoder/txb_rdopt.c"
#undef av1_optimize_txb
#pragma GCC diagnostic pop

#include "components/kernels/aom/library.h"

enum { kSignCost = 1 << AV1_PROB_COST_SHIFT, kLastCoded = 1 + NUM_BASE_LEVELS + COEFF_BASE_RANGE, kPadding = 4, kEndCandidates = 3 };

typedef struct {
  const LV_MAP_COEFF_COST* costs;
  const int16_t *scan, *steps;
  const int8_t* context_offsets;
  const qm_val_t *weights, *inverses;
  const tran_low_t* exact;
  tran_low_t *levels, *rounded;
  uint16_t* marks;  // Each level up to 3 in the low byte, and up to 15 in the high one, so that one sum serves both contexts.
  int64_t lambda;
  int height_bits, scale, sign_context;
  int mark_total;  // Of the high bytes.
  TX_CLASS kind;
} block;

// Levels lie by columns, and those from `columns` on are 0.
NEVER_INLINE static int mark_levels(uint16_t* marks, const tran_low_t* levels, int columns, int height) {
  const v128_t zero = wasm_i16x8_splat(0);
  v128_t total = zero;
  ROLLED for (int x = 0; x < columns; ++x, levels += height, marks += height + kPadding) {
    ROLLED for (int y = 0; y < height; y += 8) {
      const v128_t sizes = wasm_i16x8_abs(wasm_i16x8_narrow_i32x4(wasm_v128_load(levels + y), height > 4 ? wasm_v128_load(levels + y + 4) : zero));
      const v128_t high = wasm_u16x8_min(sizes, wasm_i16x8_splat(15));
      total = wasm_i16x8_add(total, high);
      wasm_v128_store(marks + y, wasm_v128_or(wasm_i16x8_shl(high, 8), wasm_u16x8_min(sizes, wasm_i16x8_splat(3))));
    }
    wasm_v128_store64_lane(marks + height, zero, 0);
  }
  ROLLED for (int i = 0; i < kPadding * (height + kPadding); i += 16) wide_store(marks + i, (wide){zero, zero});
  return sum_of_4(wasm_u32x4_extadd_pairwise_u16x8(total));
}

ALWAYS_INLINE uint16_t* mark_of(const block* b, int at) { return b->marks + at + kPadding * (at >> b->height_bits); }

ALWAYS_INLINE uint32_t two_marks(const uint16_t* at) {
  uint32_t both;
  __builtin_memcpy(&both, at, sizeof both);
  return both;
}

// The costs of the levels up to 3, and of what a level has beyond that.
typedef struct {
  const int *base, *range;
} rates;

ALWAYS_INLINE rates rates_at(const block* b, int at, bool may_be_dc) {
  const int stride = (1 << b->height_bits) + kPadding, column = at >> b->height_bits, row = at - (column << b->height_bits);
  const uint16_t* const mark = mark_of(b, at);
  uint32_t near, all;
  int base, range;
  if (b->kind == TX_CLASS_2D) {
    const uint32_t far = mark[2 * stride], beside = two_marks(mark + stride), both = beside + two_marks(mark + 1);
    near = both + (beside >> 16), all = both + (both >> 16) + far;
    base = b->context_offsets[at], range = (row | column) < 2 ? 7 : 14;
  } else {
    const int step = b->kind == TX_CLASS_HORIZ ? stride : 1, along = b->kind == TX_CLASS_HORIZ ? column : row;
    near = mark[1] + mark[stride] + mark[2 * step], all = near + mark[3 * step] + mark[4 * step];
    base = SIG_COEF_CONTEXTS_2D + 5 * AOMMIN(along, 2), range = along ? 14 : 7;
  }
  base += AOMMIN(((all & 0xff) + 1) >> 1, 4);
  if (may_be_dc && !at) base = b->kind == TX_CLASS_2D ? 0 : base, range = 0;
  return (rates){b->costs->base_cost[base], b->costs->lps_cost[range + AOMMIN(((near >> 8 & 0xff) + 1) >> 1, 6)]};
}

// Those of a coefficient as the last, which cannot be 0.
ALWAYS_INLINE rates final_rates_at(const block* b, int place, int at, int width) {
  return (rates){b->costs->base_eob_cost[get_lower_levels_ctx_eob(b->height_bits, width, place)] - 1, b->costs->lps_cost[get_br_ctx_eob(at, b->height_bits, b->kind)]};
}

// It has no branch but for the rare levels that need a Golomb code.
ALWAYS_INLINE int rate_of(rates r, int size, int sign_cost) {
  const int beyond = size - 3, is_small = beyond >> 31;
  if (__builtin_expect(size >= kLastCoded, 0)) return r.base[3] + sign_cost + r.range[COEFF_BASE_RANGE] + get_golomb_cost(size);
  return r.base[3 + (beyond & is_small)] + (sign_cost & -size >> 31) + (r.range[beyond & ~is_small] & ~is_small);
}

ALWAYS_INLINE int sign_cost_at(const block* b, int at) { return at ? kSignCost : b->costs->dc_sign_cost[b->sign_context][b->levels[0] < 0]; }

ALWAYS_INLINE int64_t distortion_of(const block* b, int at, int rounded_size) { return get_coeff_dist(abs(b->exact[at]), rounded_size, b->scale, b->weights, at); }

ALWAYS_INLINE int rounded_size_of(const block* b, int at, int size) { return size * get_dqv(b->steps, at, b->inverses) >> b->scale; }

ALWAYS_INLINE void set_size(block* b, int at, int size, int rounded_size) {
  const int sign = b->levels[at] >> 31, high = AOMMIN(size, 15);
  b->levels[at] = (size ^ sign) - sign;
  b->rounded[at] = (rounded_size ^ sign) - sign;
  b->mark_total += high - (*mark_of(b, at) >> 8);
  *mark_of(b, at) = (uint16_t)(high << 8 | AOMMIN(size, 3));
}

typedef struct {
  int rate;
  int64_t distortion;
} price;

ALWAYS_INLINE int64_t cost_of(const block* b, price p) { return RDCOST(b->lambda, p.rate, p.distortion); }

ALWAYS_INLINE price sum_of(price a, price b) { return (price){a.rate + b.rate, a.distortion + b.distortion}; }

// Lowers a level by one if that alone costs less, and returns its price.
ALWAYS_INLINE price settle(block* b, int at, int size, rates r, int sign_cost) {
  const int lower = rounded_size_of(b, at, size - 1);
  const price kept = {rate_of(r, size, sign_cost), distortion_of(b, at, abs(b->rounded[at]))}, lowered = {rate_of(r, size - 1, sign_cost), distortion_of(b, at, lower)};
  if (cost_of(b, lowered) >= cost_of(b, kept)) return kept;
  set_size(b, at, size - 1, lower);
  return lowered;
}

typedef struct {
  price total;  // Its distortion is less that of dropping the same coefficients.
  int end, kept_count, kept[kEndCandidates];
} tail;

// Weighs a coefficient as it is and lowered, both within the block and as its new end.
ALWAYS_INLINE void weigh_end(block* b, tail* t, int place, int at, int size, rates r, int width, const LV_MAP_EOB_COST* end_costs, int sharpness) {
  const int sign_cost = sign_cost_at(b, at), end_cost = get_eob_cost(place + 1, end_costs, b->costs, b->kind);
  const rates final = final_rates_at(b, place, at, width);
  const int64_t dropped = distortion_of(b, at, 0), distortion = distortion_of(b, at, abs(b->rounded[at])) - dropped;
  price within = sum_of(t->total, (price){rate_of(r, size, sign_cost), distortion}), as_end = {end_cost + rate_of(final, size, sign_cost), distortion};
  bool lowers_within = false, lowers_as_end = false;
  int lower = 0;
  if (size > 1 || !sharpness) {
    lower = rounded_size_of(b, at, size - 1);
    const int64_t lower_distortion = distortion_of(b, at, lower) - dropped;
    const price lowered = sum_of(t->total, (price){rate_of(r, size - 1, sign_cost), lower_distortion});
    if ((lowers_within = (!sharpness || size > (place <= 5 ? 2 : 1)) && cost_of(b, lowered) < cost_of(b, within))) within = lowered;
    if (size > 1) {
      const price lowered_end = {end_cost + rate_of(final, size - 1, sign_cost), lower_distortion};
      if ((lowers_as_end = cost_of(b, lowered_end) < cost_of(b, as_end))) as_end = lowered_end;
    }
  }
  const bool is_end = (!sharpness || place >= 4) && cost_of(b, as_end) < cost_of(b, within), lowers = is_end ? lowers_as_end : lowers_within;
  t->total = is_end ? as_end : within;
  if (is_end) {
    ROLLED while (t->kept_count) set_size(b, t->kept[--t->kept_count], 0, 0);
    t->end = place + 1;
  }
  if (lowers) set_size(b, at, size - 1, lower);
  if (size > lowers) t->kept[t->kept_count++] = at;
}

// From `place` down to 1, only levels that were rounded up may be lowered.
ALWAYS_INLINE int settle_the_rest(block* b, int place, int sharpness) {
  const int most_kept = sharpness != 0;
  int rate = 0;
  ROLLED for (; place > 0; --place) {
    const int at = b->scan[place], size = abs(b->levels[at]);
    const rates r = rates_at(b, at, false);
    // One branch, and not two that are each hard to foresee.
    const int may_lower = WITHOUT_ORIGIN((most_kept - size) & ~(abs(b->rounded[at]) - abs(b->exact[at])));
    rate += may_lower < 0 ? settle(b, at, size, r, kSignCost).rate : rate_of(r, size, kSignCost);
  }
  return rate;
}

// Returns the rate of all but the block's flag and type.
ALWAYS_INLINE int search(block* b, int* end, int width, const LV_MAP_EOB_COST* end_costs, const int* skip_costs, int sharpness) {
  int place = *end - 1;
  const int last = b->scan[place], last_size = abs(b->levels[last]);
  const rates final = final_rates_at(b, place, last, width);
  tail t = {.end = *end, .kept_count = 1, .kept = {last}};
  t.total = last_size > 1 ? settle(b, last, last_size, final, sign_cost_at(b, last)) : (price){final.base[1] + sign_cost_at(b, last), distortion_of(b, last, abs(b->rounded[last]))};
  t.total = sum_of(t.total, (price){get_eob_cost(*end, end_costs, b->costs, b->kind), -distortion_of(b, last, 0)});

  ROLLED for (--place; place >= 0 && t.kept_count < kEndCandidates; --place) {
    const int at = b->scan[place], size = abs(b->levels[at]);
    const rates r = rates_at(b, at, true);
    if (size) {
      weigh_end(b, &t, place, at, size, r, width, end_costs, sharpness);
    } else {
      t.total.rate += r.base[0];
    }
  }
  *end = t.end;
  if (t.kept_count < kEndCandidates && !sharpness && cost_of(b, (price){skip_costs[1], 0}) < cost_of(b, sum_of(t.total, (price){skip_costs[0], 0}))) {
    ROLLED while (t.kept_count) set_size(b, t.kept[--t.kept_count], 0, 0);
    return *end = 0;
  }
  if (place < 0) return t.total.rate;
  const int rate = t.total.rate + settle_the_rest(b, place, sharpness);
  const rates dc = rates_at(b, 0, true);
  return rate + (b->levels[0] ? settle(b, 0, abs(b->levels[0]), dc, sign_cost_at(b, 0)).rate : dc.base[0]);
}

int av1_optimize_txb(const AV1_COMP* encoder, MACROBLOCK* x, int plane, int index, TX_SIZE size, TX_TYPE type, const TXB_CTX* const context, int* rate, int sharpness) {
  const MACROBLOCKD* const xd = &x->e_mbd;
  const MACROBLOCK_PLANE* const p = &x->plane[plane];
  const CommonQuantParams* const quantizer = &encoder->common.quant_params;
  const TuneCfg* const tuning = &encoder->oxcf.tune_cfg;
  const PLANE_TYPE plane_type = get_plane_type(plane);
  const int plane_weight = (encoder->sf.tx_sf.use_chroma_trellis_rd_mult ? plane_rd_mult_chroma : plane_rd_mult)[is_inter_block(xd->mi[0])][plane_type];
  const bool keeps_detail = tuning->tuning == AOM_TUNE_IQ || tuning->tuning == AOM_TUNE_SSIMULACRA2;
  uint16_t marks[(32 + kPadding) * (32 + kPadding) + 16];
  block b = {
      .costs = &x->coeff_costs.coeff_costs[get_txsize_entropy_ctx(size)][plane_type],
      .scan = get_scan(size, type)->scan,
      .steps = p->dequant_QTX,
      .context_offsets = av1_nz_map_ctx_offset[size],
      .weights = tuning->dist_metric == AOM_DIST_METRIC_QM_PSNR ? av1_get_qmatrix(quantizer, xd, plane, size, type) : NULL,
      .inverses = av1_get_iqmatrix(quantizer, xd, plane, size, type),
      .exact = p->coeff + BLOCK_OFFSET(index),
      .levels = p->qcoeff + BLOCK_OFFSET(index),
      .rounded = p->dqcoeff + BLOCK_OFFSET(index),
      .marks = marks,
      .lambda = ROUND_POWER_OF_TWO((int64_t)x->rdmult * (8 - sharpness) * plane_weight, keeps_detail ? 7 : 5),
      .height_bits = get_txb_bhl(size),
      .scale = av1_get_tx_scale(size),
      .sign_context = context->dc_sign_ctx,
      .kind = tx_type_to_class[type],
  };
  int end = p->eobs[index];

  // Those scans go by diagonals, so no level lies to the right of the last one's.
  const int width = get_txb_wide(size), height = 1 << b.height_bits, last = b.scan[end - 1], diagonal = (last >> b.height_bits) + (last & (height - 1));
  b.mark_total = mark_levels(marks, b.levels, b.kind == TX_CLASS_2D ? AOMMIN(width, diagonal + 1) : width, height);

  const LV_MAP_EOB_COST* const end_costs = &x->coeff_costs.eob_costs[txsize_log2_minus4[size]][plane_type];
  const int* const skip_costs = b.costs->txb_skip_cost[context->txb_skip_ctx];
  // The compiler makes a copy for the usual kind.
  if (b.kind == TX_CLASS_2D) {
    *rate = search(&b, &end, width, end_costs, skip_costs, sharpness);
  } else {
    *rate = search(&b, &end, width, end_costs, skip_costs, sharpness);
  }
  *rate += end ? skip_costs[0] + get_tx_type_cost(x, xd, plane, size, type, encoder->common.features.reduced_tx_set_used) : skip_costs[1];

  int neighbours_context = AOMMIN(b.mark_total, COEFF_CONTEXT_MASK);
  set_dc_sign(&neighbours_context, b.levels[0]);
  p->txb_entropy_ctx[index] = (uint8_t)neighbours_context;
  return p->eobs[index] = (uint16_t)end;
}
