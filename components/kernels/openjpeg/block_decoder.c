// The coding passes of ITU-T T.800, annex D, on bit masks.
//
// A cell is 8 columns of a stripe, with one 64-bit mask for each property of its samples. A column takes 6 bits: the
// row above the stripe, its four rows, and the row below. With a column from either side, one register holds all that
// the cell's contexts depend on, in the order of the scan. So a pass finds the samples that it codes with a few shifts,
// and goes from one to the next by counting zeros. Magnitudes stay in bit planes too, until vectors expand them.

#include "components/kernels/openjpeg/block_decoder.h"

#include "components/kernels/openjpeg/mq_decoder.h"

enum { kPropagation, kRefinement, kCleanup };
enum { kColumn = 6, kCellWidth = 8, kCellHeight = 4 };

// The bit of the cell's first sample. Shifted down by it, a mask of samples is one of the corners of their neighbourhoods.
enum { kFirst = kColumn + 1 };

static const uint64_t kEachColumn = 0010101010101010100, kOwnColumns = 0777777777777777700;
#define ROW(row) (kEachColumn << (1 + (row)))

// Within a neighbourhood. Each two octal digits are a column, and the left one comes last.
enum { kAround = 070507, kBeside = 020502, kCentre = 000200 };

// The neighbours that come later in the scan, from the sample's own bit.
enum { kLater = 1 << 1 | 7 << (kColumn - 1) };

typedef struct {
  uint64_t significant, negative;  // With the rows above and below.
  uint64_t inside;                 // The samples that the block has.
  uint64_t visited, ones;          // In the current bit plane.
  uint64_t refined;
} cell;

// Each stripe ends with an empty cell, and an empty stripe lies above and below. A block of 4 by 1024 needs the most.
enum { kMostCells = 2 * (256 + 2) };

static struct {
  mq_registers registers;
  cell *first, *end;
  size_t stride;
  uint64_t seen_from_above;  // The first row, unless the style is causal.
  uint8_t zero_context[512];  // The offset of its state in bytes.
  uint8_t sign_context[512];  // Likewise, plus 1 if the sign is flipped.
  uint8_t zero_contexts[4][512];
  cell cells[kMostCells];
} state;

// Packs the three columns of a neighbourhood into 9 bits: left, right, middle.
ALWAYS_INLINE uint32_t fold(uint32_t neighbourhood) { return (neighbourhood | neighbourhood >> 9) & 511; }

ALWAYS_INLINE uint32_t sign_index(uint64_t significant, uint64_t negative) {
  return fold((significant & kBeside) | (negative & kBeside) << 1);
}

// Table D.1.
static uint8_t zero_context_of(uint32_t orientation, int across, int down, int diagonal) {
  if (orientation == 3) return (uint8_t)(diagonal > 2 ? 8 : 3 * diagonal + least(across + down, diagonal == 2 ? 1 : 2));
  const int along = orientation == 1 ? down : across, other = across + down - along;
  return (uint8_t)(along == 2 ? 8 : along ? (other ? 7 : diagonal ? 6 : 5) : other ? 2 + other : least(diagonal, 2));
}

COLD static void make_tables(void) {
  enum { kAcross = 020002, kDown = 000500, kDiagonal = 050005 };
  mq_make_table();
  for (uint32_t around = kAround; around; around = (around - 1) & kAround) {
    for (uint32_t orientation = 0; orientation < 4; ++orientation) {
      state.zero_contexts[orientation][fold(around)] = 4 * zero_context_of(
          orientation, __builtin_popcount(around & kAcross), __builtin_popcount(around & kDown), __builtin_popcount(around & kDiagonal));
    }
  }
  // Tables D.2 and D.3, which are symmetric about no neighbour at all.
  state.sign_context[0] = 4 * kSignContexts;
  for (uint32_t significant = kBeside; significant; significant = (significant - 1) & kBeside) {
    for (uint32_t negative = significant;; negative = (negative - 1) & significant) {
      const int across = __builtin_popcount(significant & kAcross) - 2 * __builtin_popcount(negative & kAcross);
      const int down = __builtin_popcount(significant & kDown) - 2 * __builtin_popcount(negative & kDown);
      const int lean = 3 * ((across > 0) - (across < 0)) + (down > 0) - (down < 0);
      state.sign_context[sign_index(significant, negative)] = (uint8_t)(4 * (kSignContexts + __builtin_abs(lean)) + (lean < 0));
      if (!negative) break;
    }
  }
}

// A cell's `significant` and `negative`, with a column from either side.
ALWAYS_INLINE v128_t with_sides(const cell* c) {
  const v128_t right = wasm_i64x2_shl(wasm_v128_load(c + 1), kCellWidth * kColumn), own = wasm_v128_load(c);
  return wasm_v128_or(wasm_v128_or(right, own), wasm_u64x2_shr(wasm_v128_load(c - 1), kCellWidth * kColumn));
}

ALWAYS_INLINE uint64_t neighbours_of(uint64_t samples) {
  const uint64_t vertical = samples << 1 | samples >> 1, column = vertical | samples;
  return vertical | column << kColumn | column >> kColumn;
}

ALWAYS_INLINE uint32_t* context_at(uint32_t offset) { return (uint32_t*)((char*)mq.contexts + offset); }

ALWAYS_INLINE uint32_t* zero_context(uint64_t significant, int corner) {
  return context_at(state.zero_context[fold(significant >> corner & kAround)]);
}

ALWAYS_INLINE void become_significant(mq_registers* r, bool is_raw, int corner, uint64_t* significant, uint64_t* negative) {
  const uint32_t context = state.sign_context[sign_index(*significant >> corner, *negative >> corner)];
  const uint64_t sign = is_raw ? mq_raw_bit(r) : (mq_decide(r, context_at(context & ~1u)) ^ context) & 1;
  *significant |= (uint64_t)kCentre << corner;
  *negative |= sign << kFirst << corner;
}

ALWAYS_INLINE void merge(cell* c, v128_t significant_and_negative) {
  wasm_v128_store(c, wasm_v128_or(wasm_v128_load(c), significant_and_negative));
}

// Records the samples that became significant, in their cell and in those above and below.
ALWAYS_INLINE void publish(cell* c, uint64_t fresh, uint64_t negative) {
  const v128_t both = wasm_u64x2_make(fresh, negative & fresh);
  c->ones |= fresh;
  merge(c, both);
  merge(c - state.stride, wasm_i64x2_shl(wasm_v128_and(both, wasm_u64x2_splat(state.seen_from_above)), kCellHeight));
  merge(c + state.stride, wasm_u64x2_shr(wasm_v128_and(both, wasm_u64x2_splat(ROW(3))), kCellHeight));
}

ALWAYS_INLINE void propagate(bool is_raw) {
  mq_registers r = state.registers;
  for (cell* c = state.first; c != state.end; ++c) {
    const v128_t known = with_sides(c);
    uint64_t significant = wasm_u64x2_extract_lane(known, 0);
    const uint64_t open = (c->inside & ~significant) >> kFirst;
    uint64_t to_do = neighbours_of(significant) >> kFirst & open;
    if (!to_do) continue;
    c->visited = to_do << kFirst;
    uint64_t negative = wasm_u64x2_extract_lane(known, 1);
    do {
      const int corner = __builtin_ctzll(to_do);
      to_do &= to_do - 1;
      if (is_raw ? mq_raw_bit(&r) : mq_decide(&r, zero_context(significant, corner))) {
        to_do |= (uint64_t)kLater << corner & open;
        become_significant(&r, is_raw, corner, &significant, &negative);
      }
    } while (to_do);
    const uint64_t fresh = significant & open << kFirst;
    publish(c, fresh, negative);
    // Those that joined `to_do` on the way are the later neighbours of the fresh ones.
    c->visited |= fresh << 1 | fresh << (kColumn - 1) | fresh << kColumn | fresh << (kColumn + 1);
  }
  state.registers = r;
}

ALWAYS_INLINE void refine(bool is_raw) {
  mq_registers r = state.registers;
  for (cell* c = state.first; c != state.end; ++c) {
    uint64_t ones = c->ones, to_do = c->significant & c->inside & ~ones;
    if (!to_do) continue;
    const uint64_t again = c->refined, again_or_near = again | neighbours_of(wasm_u64x2_extract_lane(with_sides(c), 0));
    c->refined = to_do;
    do {
      const uint64_t bit = to_do & -to_do;
      to_do ^= bit;
      uint32_t* const context = mq.contexts + kRefineContexts + !!(again_or_near & bit) + !!(again & bit);
      ones |= bit & -(uint64_t)(is_raw ? mq_raw_bit(&r) : mq_decide(&r, context));
    } while (to_do);
    c->ones = ones;
  }
  state.registers = r;
}

NEVER_INLINE static void propagation_pass(void) { propagate(false); }
NEVER_INLINE static void raw_propagation_pass(void) { propagate(true); }
NEVER_INLINE static void refinement_pass(void) { refine(false); }
NEVER_INLINE static void raw_refinement_pass(void) { refine(true); }

// The first row of each whole column that has nothing significant in or around it.
ALWAYS_INLINE uint64_t quiet_columns(uint64_t significant, uint64_t inside) {
  const uint64_t near = significant | significant << kColumn | significant >> kColumn, low_five = 037 * kEachColumn;
  // Adding 31 to the low five bits of a column carries into its sixth if any of them is set.
  const uint64_t any_in_bit_5 = ((near & low_five) + low_five) | near;
  return ~any_in_bit_5 >> 4 & inside >> 3 & ROW(0);
}

NEVER_INLINE static void cleanup_pass(bool has_symbols) {
  mq_registers r = state.registers;
  uint32_t *const run = mq.contexts + kRunContext, *const uniform = mq.contexts + kUniformContext;
  for (cell* c = state.first; c != state.end; ++c) {
    uint64_t to_do = (c->inside & ~(c->significant | c->visited)) >> kFirst;
    if (!to_do) continue;
    const v128_t known = with_sides(c);
    uint64_t significant = wasm_u64x2_extract_lane(known, 0), quiet = quiet_columns(significant, c->inside) >> kFirst;
    if (quiet == ROW(0) >> kFirst && mq_skip_zeros(&r, run, 3)) continue;
    uint64_t negative = wasm_u64x2_extract_lane(known, 1);
    do {
      int corner = __builtin_ctzll(to_do);
      if (quiet >> corner & 1) {
        if (mq_skip_zeros(&r, run, 0) || !mq_decide(&r, run)) {
          to_do ^= UINT64_C(15) << corner;
          continue;
        }
        corner += 2 * (int)mq_decide(&r, uniform);
        corner += (int)mq_decide(&r, uniform);
        to_do &= ~UINT64_C(1) << corner;
      } else {
        to_do &= to_do - 1;
        if (!mq_decide(&r, zero_context(significant, corner))) continue;
      }
      quiet &= ~UINT64_C(0) << (kColumn + 1) << corner;
      become_significant(&r, false, corner, &significant, &negative);
    } while (to_do);
    publish(c, significant & c->inside & ~c->significant, negative);
  }
#pragma GCC unroll 1
  for (int i = 0; i < 4 * has_symbols; ++i) mq_decide(&r, uniform);
  state.registers = r;
}

static void lay_out_cells(const code_block* block) {
  const uint32_t columns = (block->width + kCellWidth - 1) / kCellWidth, stripes = (block->height + kCellHeight - 1) / kCellHeight;
  state.stride = columns + 1;
  state.first = state.cells + state.stride;
  state.end = state.first + stripes * state.stride - 1;
  memset(state.cells, 0, (stripes + 2) * state.stride * sizeof(cell));
  const uint64_t last_columns = kOwnColumns >> (columns * kCellWidth - block->width) * kColumn;
  for (uint32_t stripe = 0; stripe < stripes; ++stripe) {
    cell* const c = state.first + stripe * state.stride;
    const uint64_t rows = ROW(0) * ((1u << least(kCellHeight, block->height - stripe * kCellHeight)) - 1);
    for (uint32_t i = 0; i < columns; ++i) c[i].inside = i + 1 < columns ? rows : rows & last_columns;
  }
}

// The magnitudes: a mask for each cell in each plane, from the highest plane on. The last plane is worth 2^shift halves.
typedef struct {
  uint64_t* masks;
  size_t cells;
  int count, shift;
} bit_planes;

static uint64_t* add_plane(bit_planes* planes) { return planes->masks + planes->cells * (size_t)planes->count++; }

NEVER_INLINE static void close_plane(bit_planes* planes) {
  uint64_t* mask = add_plane(planes);
  for (cell *c = state.first, *const end = state.end; c != end; ++c) {
    *mask++ = c->ones;
    c->visited = c->ones = 0;
  }
}

// Closes the last plane, and puts a 1 after the last known bit of each magnitude, for the middle of its interval.
NEVER_INLINE static void add_midpoints(bit_planes* planes, int next_pass) {
  uint64_t *const open = next_pass == kPropagation ? NULL : add_plane(planes), *const last = add_plane(planes);
  for (size_t i = 0; i < planes->cells; ++i) {
    const cell* const c = state.first + i;
    const uint64_t significant = c->significant & c->inside;
    if (open) open[i] = next_pass == kRefinement ? significant : c->ones;
    last[i] = next_pass == kRefinement ? c->ones : significant;
  }
}

// Gives each of 8 lanes the two bytes of a mask that hold its column.
ALWAYS_INLINE v128_t columns_of(const uint64_t* mask) {
  return wasm_i8x16_swizzle(wasm_v128_load64_zero(mask), wasm_i8x16_const(0, 1, 1, 2, 2, 3, 3, 4, 3, 4, 4, 5, 5, 6, 6, 7));
}

ALWAYS_INLINE v128_t row_of(v128_t columns, int row) {
  const v128_t bits = wasm_i16x8_make(128 << row, 32 << row, 8 << row, 2 << row, 128 << row, 32 << row, 8 << row, 2 << row);
  return wasm_i16x8_eq(wasm_v128_and(columns, bits), bits);
}

// For up to 15 planes. `scale` is a float, or else an integer.
ALWAYS_INLINE void expand_cell(const cell* c, const uint64_t* mask, bit_planes planes, bool is_real, v128_t scale,
                               int32_t* out, size_t stride) {
  v128_t rows[kCellHeight] = {0};
  if (!(c->significant & c->inside)) {
    for (int row = 0; row < kCellHeight; ++row, out += stride) {
      wasm_v128_store(out + 4, rows[row]);
      wasm_v128_store(out, rows[row]);
    }
    return;
  }
#pragma GCC unroll 1
  for (int i = planes.count; i; --i, mask += planes.cells) {
    const v128_t columns = columns_of(mask);
    for (int row = 0; row < kCellHeight; ++row) rows[row] = wasm_i16x8_sub(wasm_i16x8_add(rows[row], rows[row]), row_of(columns, row));
  }
  const v128_t signs = columns_of(&c->negative);
  for (int row = 0; row < kCellHeight; ++row, out += stride) {
    const v128_t sign = row_of(signs, row), values = wasm_i16x8_sub(wasm_v128_xor(rows[row], sign), sign);
    const v128_t halves[] = {wasm_i32x4_extend_low_i16x8(values), wasm_i32x4_extend_high_i16x8(values)};
    for (int i = 1; i >= 0; --i) {
      wasm_v128_store(out + 4 * i, is_real ? wasm_f32x4_mul(wasm_f32x4_convert_i32x4(halves[i]), scale) : wasm_i32x4_mul(halves[i], scale));
    }
  }
}

NEVER_INLINE static void expand_stripe(const cell* c, const bit_planes* planes, float step, int32_t* out, size_t stride) {
  const uint64_t* mask = planes->masks + (c - state.first);
  const bit_planes copy = *planes;
  if (step) {
    const v128_t scale = wasm_f32x4_splat(step * (float)(1 << copy.shift));
    for (; c->inside; out += kCellWidth) expand_cell(c++, mask++, copy, true, scale, out, stride);
  } else {
    const v128_t scale = wasm_i32x4_splat(1 << (copy.shift - 1));
    for (; c->inside; out += kCellWidth) expand_cell(c++, mask++, copy, false, scale, out, stride);
  }
}

// For any number of planes, and for a region of interest.
static void expand_row(const code_block* block, bit_planes planes, uint32_t y, int32_t* out) {
  for (uint32_t x = 0; x < block->width; ++x) {
    const size_t index = y / kCellHeight * state.stride + x / kCellWidth;
    const uint32_t bit = kFirst + x % kCellWidth * kColumn + y % kCellHeight;
    int32_t magnitude = 0;
#pragma GCC unroll 1
    for (int i = 0; i < planes.count; ++i) magnitude = 2 * magnitude + (planes.masks[planes.cells * (size_t)i + index] >> bit & 1);
    magnitude <<= planes.shift;
    if (block->coding.roi_shift > kMostBitPlanes) {
      magnitude = 0;
    } else if (magnitude >> block->coding.roi_shift) {
      magnitude >>= block->coding.roi_shift;
    }
    out[x] = state.first[index].negative >> bit & 1 ? -magnitude : magnitude;
  }
  block_dequantize(block->coding, out, block->width, out);
}

void block_dequantize(block_coding coding, const int32_t* coefficients, uint32_t count, int32_t* out) {
  for (uint32_t i = 0; i < count; ++i) {
    const union {
      float real;
      int32_t bits;
    } scaled = {(float)coefficients[i] * coding.step};
    out[i] = coding.step ? scaled.bits : coefficients[i] / 2;
  }
}

enum { kMostMasks = (kMostBitPlanes + 1) * kMostCells };

// No pass can read further: each sample has under 3 decisions in a plane, each takes up to 15 bits, and a byte has 7.
static size_t readable(size_t bytes) { return (size_t)least((int64_t)bytes, 4096 * kMostBitPlanes * 3 * 15 / 7); }

size_t block_work_size(size_t bytes) { return (kMostMasks + mq_most_words(readable(bytes))) * sizeof(uint64_t); }

void block_decode(const code_block* block, void* work, int32_t* out, size_t stride) {
  const block_coding coding = block->coding;
  if (!mq.after[0]) make_tables();
  memcpy(state.zero_context, state.zero_contexts[coding.orientation], sizeof state.zero_context);
  state.seen_from_above = coding.style & kCausal ? 0 : ROW(0);
  lay_out_cells(block);
  mq_reset_contexts();

  bit_planes planes = {work, (size_t)(state.end - state.first), 0, 0};
  int plane = block->planes + coding.roi_shift, pass = kCleanup;
  const uint8_t* bytes = block->bytes;
  for (const block_segment* s = block->segments; s < block->segments + block->segment_count && plane > 0; bytes += s++->size) {
    const bool is_raw = coding.style & kBypass && pass != kCleanup && plane <= block->planes - 4;
    state.registers = mq_start(bytes, readable(s->size), is_raw, planes.masks + kMostMasks);
    for (uint32_t i = 0; i < s->passes && plane > 0; ++i, pass = (pass + 1) % 3) {
      planes.shift = plane - 1;
      if (pass == kPropagation) {
        is_raw ? raw_propagation_pass() : propagation_pass();
      } else if (pass == kRefinement) {
        is_raw ? raw_refinement_pass() : refinement_pass();
      } else {
        cleanup_pass(coding.style & kSegmentationSymbols);
        close_plane(&planes);
        --plane;
      }
      if (coding.style & kResetContexts && !is_raw) mq_reset_contexts();
    }
  }
  add_midpoints(&planes, pass);

  if (planes.count > 15 || coding.roi_shift) {
    for (uint32_t y = 0; y < block->height; ++y) expand_row(block, planes, y, out + y * stride);
    return;
  }
  // An integer has no use for the halves.
  if (!coding.step && !planes.shift) {
    --planes.count;
    planes.shift = 1;
  }
  for (const cell* c = state.first; c < state.end; c += state.stride, out += kCellHeight * stride) {
    expand_stripe(c, &planes, coding.step, out, stride);
  }
}
