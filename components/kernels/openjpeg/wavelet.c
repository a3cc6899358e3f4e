// The inverse 5/3 and 9/7 wavelets of ITU-T T.800, annex F, as a pipeline of rows.
//
// Each level keeps six rows. It takes two more from its subbands and the level below, lifts them across, and then runs
// every vertical lifting step as far down as those allow. The operations on floats are OpenJPEG's, in its order, so the
// samples are the same.

#include "components/kernels/openjpeg/wavelet.h"

#include "wasm_rules/libs/guard/guard.h"

// A sample depends on others up to kReach away, one for each lifting step.
enum { kRing = 6, kReach = 4 };

// Table F.4. OpenJPEG's step sizes go with its value for the high band.
static const float kLifts[] = {-0.443506852f, -0.882911075f, 0.052980118f, 1.586134342f};
static const float kLowGain = 1.230174105f, kHighGain = 1.625732422f;

typedef struct {
  area extent;
  subband bands[3];  // HL, LH, HH. The lowest level has only LL.
  int64_t x0;        // Of the rows in the ring. It is even.
  size_t pairs;      // Of a low and a high sample, in a row.
  size_t asked_at;   // 1 if the columns that were asked for start after x0.
  size_t stride;
  sample* ring;      // And then one row to work in.
  int64_t next_y;    // It is even.
  uint32_t mirror_count;
  struct {
    int32_t to, from;  // From x0.
  } mirrors[2 * kReach];
} level;

struct wavelet {
  bool is_real;
  uint32_t top;
  level levels[];
};

// Steps 0 and 2 change low samples, and 1 and 3 high ones.
ALWAYS_INLINE v128_t lift(bool is_real, int step, v128_t value, v128_t before, v128_t after) {
  if (is_real) return wasm_f32x4_add(value, wasm_f32x4_mul(wasm_f32x4_add(before, after), wasm_f32x4_splat(kLifts[step])));
  const v128_t sum = wasm_i32x4_add(before, after);
  if (step) return wasm_i32x4_add(value, wasm_i32x4_shr(sum, 1));
  return wasm_i32x4_sub(value, wasm_i32x4_shr(wasm_i32x4_add(sum, wasm_i32x4_splat(2)), 2));
}

ALWAYS_INLINE v128_t load_scaled(const sample* from, float gain) {
  return gain == 1 ? wasm_v128_load(from) : wasm_f32x4_mul(wasm_v128_load(from), wasm_f32x4_splat(gain));
}

typedef struct {
  v128_t low, high;
} four_pairs;

// Two steps at once. To lift the next low samples twice is cheaper than to shuffle them. `high` starts one pair earlier.
ALWAYS_INLINE four_pairs lift_pairs(bool is_real, int step, const sample* low, const sample* high, float low_gain, float high_gain) {
  const v128_t after = load_scaled(high + 2, high_gain), middle = load_scaled(high + 1, high_gain), before = load_scaled(high, high_gain);
  const v128_t next = lift(is_real, step, load_scaled(low + 1, low_gain), middle, after);
  const v128_t own = lift(is_real, step, load_scaled(low, low_gain), before, middle);
  return (four_pairs){own, lift(is_real, step + 1, middle, own, next)};
}

// Takes 8 pairs at a time, the later ones first: wazero then checks the bounds of each row once. The first two steps on
// floats leave the pairs apart, in `out` and `out_high`. The last steps interleave them, and apply the vertical gain.
ALWAYS_INLINE void lift_across(bool is_real, int step, const sample* low, const sample* high, size_t pairs, float gain, sample* out,
                               sample* out_high) {
  const bool is_last = !is_real || step;
  const v128_t gains = wasm_f32x4_splat(gain);
  for (const sample* const end = low + pairs; low < end;) {
    for (int i = 4; i >= 0; i -= 4) {
      four_pairs p = lift_pairs(is_real, step, low + i, high + i, is_last ? 1 : kLowGain, is_last ? 1 : kHighGain);
      if (is_real && is_last) p = (four_pairs){wasm_f32x4_mul(p.low, gains), wasm_f32x4_mul(p.high, gains)};
      if (is_last) {
        wasm_v128_store(out + 2 * i + 4, wasm_i32x4_shuffle(p.low, p.high, 2, 6, 3, 7));
        wasm_v128_store(out + 2 * i, wasm_i32x4_shuffle(p.low, p.high, 0, 4, 1, 5));
      } else {
        wasm_v128_store(out + i, p.low);
        wasm_v128_store(out_high + i, p.high);
      }
    }
    low = WITHOUT_ORIGIN(low + 8);
    high = WITHOUT_ORIGIN(high + 8);
    out = WITHOUT_ORIGIN(out + (is_last ? 16 : 8));
    if (!is_last) out_high = WITHOUT_ORIGIN(out_high + 8);
  }
}

NEVER_INLINE static void lift_integers_across(const sample* low, const sample* high, size_t pairs, sample* out) {
  lift_across(false, 0, low, high - 1, pairs, 1, out, NULL);
}

NEVER_INLINE static void lift_reals_across(const sample* low, const sample* high, size_t pairs, float gain, sample* work, sample* out) {
  sample* const work_high = work + (pairs + kSlack) / 4 * 4;
  lift_across(true, 0, low - 1, high - 2, pairs + 2, 1, work, work_high);
  lift_across(true, 2, work + 1, work_high, pairs, gain, out, NULL);
}

// Each step on its own row: step s changes rows[s + 1], which lies between rows[s] and rows[s + 2].
ALWAYS_INLINE void lift_down(bool is_real, int first_step, int steps, sample* const* rows, size_t count) {
  sample* row[kRing];
  for (int i = 0; i < steps + 2; ++i) row[i] = rows[i];
  for (const sample* const end = row[0] + count; row[0] < end;) {
    v128_t below[] = {wasm_v128_load(row[0] + 4), wasm_v128_load(row[0])};
    v128_t own[] = {wasm_v128_load(row[1] + 4), wasm_v128_load(row[1])};
    for (int s = 0; s < steps; ++s) {
      for (int i = 0; i < 2; ++i) {
        const v128_t above = wasm_v128_load(row[s + 2] + 4 - 4 * i);
        below[i] = lift(is_real, first_step + s, own[i], above, below[i]);
        wasm_v128_store(row[s + 1] + 4 - 4 * i, below[i]);
        own[i] = above;
      }
    }
    for (int i = 0; i < steps + 2; ++i) row[i] = WITHOUT_ORIGIN(row[i] + 8);
  }
}

NEVER_INLINE static void lift_integers_down(sample* const* rows, size_t count) { lift_down(false, 0, 2, rows, count); }
NEVER_INLINE static void lift_reals_down(sample* const* rows, size_t count) { lift_down(true, 0, 4, rows, count); }
NEVER_INLINE static void lift_one_row(bool is_real, int step, sample* const* rows, size_t count) {
  lift_down(is_real, step, 1, rows, count);
}

// Where a place outside a signal of two or more samples takes its value from.
static int64_t mirror(int64_t at, int64_t start, int64_t end) {
  while (at < start || at >= end) at = at < start ? 2 * start - at : 2 * (end - 1) - at;
  return at;
}

static sample* ring_row(const level* l, int64_t y) { return l->ring + (uint32_t)y % kRing * l->stride + kSlack; }

static sample* level_row(wavelet* w, level* l, int32_t y);

// Puts a row in the ring, lifted across.
static void take_row(wavelet* w, level* l, int32_t y) {
  // An even row is made of the level below and HL, and an odd one of LH and HH.
  sample* const low_row = y & 1 ? subband_row(l->bands + 1, y / 2) : level_row(w, l - 1, y / 2);
  sample* const high_row = subband_row(l->bands + 2 * (y & 1), y / 2);
  sample *const low = low_row + kReach / 2, *const high = high_row + kReach / 2, *const out = ring_row(l, y);
  const bool is_only_row = l->extent.y1 - l->extent.y0 == 1;
  const float gain = is_only_row ? 1 : y & 1 ? kHighGain : kLowGain;
  for (uint32_t i = 0; i < l->mirror_count; ++i) {
    sample* const half = l->mirrors[i].to & 1 ? high : low;
    half[l->mirrors[i].to >> 1] = half[l->mirrors[i].from >> 1];
  }
  if (l->extent.x1 - l->extent.x0 == 1) {
    const size_t x = (size_t)(l->extent.x0 - l->x0);
    const sample* const only = (x & 1 ? high : low) + x / 2;
    wasm_v128_store(out + x, w->is_real ? load_scaled(only, gain) : wasm_i32x4_splat(x & 1 ? *only / 2 : *only));
  } else if (w->is_real) {
    lift_reals_across(low, high, l->pairs, gain, l->ring + kRing * l->stride, out);
  } else {
    lift_integers_across(low, high, l->pairs, out);
  }
  if (is_only_row && y & 1 && !w->is_real) {
    for (size_t x = 0; x < 2 * l->pairs; ++x) out[x] /= 2;
  }
}

static sample* level_row(wavelet* w, level* l, int32_t wanted) {
  if (l == w->levels) return subband_row(l->bands, wanted);
  const int steps = w->is_real ? 4 : 2;
  const int64_t y0 = l->extent.y0, y1 = l->extent.y1;
  while (l->next_y - steps < wanted) {
    const int64_t y = l->next_y;
    l->next_y += 2;
    for (int64_t row = greatest(y, y0); row < least(y + 2, y1); ++row) take_row(w, l, (int32_t)row);
    sample* rows[kRing];
    if (y - steps >= y0 && y + 1 < y1) {
      for (int i = 0; i < steps + 2; ++i) rows[i] = ring_row(l, y + 1 - i);
      w->is_real ? lift_reals_down(rows, 2 * l->pairs) : lift_integers_down(rows, 2 * l->pairs);
      continue;
    }
    for (int step = 0; step < steps && y1 - y0 > 1; ++step) {
      if (y - step < y0 || y - step >= y1) continue;
      for (int i = 0; i < 3; ++i) rows[i] = ring_row(l, mirror(y - step + 1 - i, y0, y1));
      lift_one_row(w->is_real, step, rows, 2 * l->pairs);
    }
  }
  return ring_row(l, wanted) + l->asked_at;
}

const sample* wavelet_row(wavelet* w, uint32_t y) { return level_row(w, w->levels + w->top, w->levels[w->top].extent.y0 + (int32_t)y); }

// Lists the samples beyond the edges that the level's columns depend on.
static void find_mirrors(level* l) {
  const int64_t start = l->extent.x0 - l->x0, end = l->extent.x1 - l->x0, limit = 2 * (int64_t)l->pairs + kReach;
  for (int i = -kReach; i < kReach && end - start > 1; ++i) {
    const int64_t to = (i < 0 ? start : end) + i, from = mirror(to, start, end);
    if (least(to, from) < -kReach || greatest(to, from) >= limit) continue;
    l->mirrors[l->mirror_count].to = (int32_t)to;
    l->mirrors[l->mirror_count++].from = (int32_t)from;
  }
}

// Returns the size of it all. With no `w`, that is all that it does.
COLD static uint64_t lay_out(const coded_component* c, int64_t x0, int64_t x1, wavelet* w) {
  uint64_t size = (sizeof *w + (c->levels + 1) * sizeof(level) + 15) & ~(size_t)15;
  area extent = c->extent;
  for (uint32_t index = c->levels;; --index) {
    level l = {.extent = extent, .x0 = x0 & -2, .asked_at = x0 & 1, .next_y = extent.y0 & -2};
    if (index) {
      l.pairs = (size_t)(x1 - l.x0 + 1) / 2;
      l.stride = (2 * (l.pairs + kSlack) + 7) & ~(size_t)3;
      find_mirrors(&l);
      if (w) l.ring = (sample*)((char*)w + size);
      size += (kRing + 1) * sizeof(sample) * (uint64_t)l.stride;
      x0 = (l.x0 - kReach) / 2;
      x1 = x0 + (int64_t)l.pairs + kReach;
    }
    for (uint32_t i = 0; i < (index ? 3 : 1); ++i) {
      const coded_band* const band = c->bands + (index ? 3 * index - 2 + i : 0);
      const size_t count = subband_open(l.bands + i, band, c->parts, index ? band_area(extent, i + 1) : extent, x0, x1);
      if (w) l.bands[i].samples = (sample*)((char*)w + size);
      size += sizeof(sample) * (uint64_t)count;
    }
    if (w) w->levels[index] = l;
    if (!index) return size;
    extent = band_area(extent, 0);
  }
}

uint64_t wavelet_size(const coded_component* c) { return lay_out(c, c->extent.x0, c->extent.x1, NULL); }

wavelet* wavelet_open(const coded_component* c, uint32_t x0, uint32_t x1) {
  const int64_t left = c->extent.x0;
  wavelet* const w = wasm_guard_calloc(1, (size_t)least((int64_t)lay_out(c, left + x0, left + x1, NULL), UINT32_MAX));
  w->is_real = c->is_real;
  w->top = c->levels;
  lay_out(c, left + x0, left + x1, w);
  return w;
}
