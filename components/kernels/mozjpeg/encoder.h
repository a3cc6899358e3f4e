// What the stages of our encoder share. passes.c says how they fit together.
#ifndef COMPONENTS_KERNELS_MOZJPEG_ENCODER_H_
#define COMPONENTS_KERNELS_MOZJPEG_ENCODER_H_

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define JPEG_INTERNALS
#include "components/kernels/mozjpeg/write_image.h"
#include "components/kernels/simd128.h"
#include "wasm_rules/libs/guard/guard.h"

#include "jchuff.h"  // After jpeglib.h, whose types it uses.

enum {
  kComponents = 3,
  kLanes = 8,  // Blocks that are transformed side by side.
  kLast = 63,  // The last position in a block.
  kLargestSize = 10,
  kLargestMagnitude = (1 << kLargestSize) - 1,
  kEndOfBlockSymbol = 0x00,
  kSixteenZerosSymbol = 0xf0,
  kLongestEndRun = 0x7fff,
};

// Figure A.6 of the standard: row * 8 + column for each position. It is here so that unrolled loops get constant offsets.
static const uint8_t kZigzag[64] = {0,  1,  8,  16, 9,  2,  3,  10, 17, 24, 32, 25, 18, 11, 4,  5,  12, 19, 26, 33, 40, 48,
                                    41, 34, 27, 20, 13, 6,  7,  14, 21, 28, 35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23,
                                    30, 37, 44, 51, 58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63};

// A block's quantized AC coefficients are a list of tokens: magnitude << 5 | negative << 4 | the zeros before it.
typedef uint16_t token;
enum { kEndOfBlock = 0, kEndOfFullBlock = 1, kSixteenZeros = 15, kNegative = 16, kMagnitudeShift = 5 };

typedef long symbol_counts[257];

// For one position in a block.
typedef struct {
  int32_t step;         // In the transform's units, which are eighths.
  uint32_t reciprocal;  // 2^20 / the table's entry, rounded up.
  float weight;         // Of a squared error.
  uint32_t index;       // kZigzag of the position.
} quantizer;

// Neighbouring blocks, one to a lane.
typedef struct {
  int16_t values[64][kLanes];  // By row and column: samples, and then coefficients.
  uint64_t nonzero[kLanes];    // The AC positions that do not round to zero.
} block_group;

// What a coefficient of some size costs after some run of zeros, in bits. Infinite if it has no code.
typedef struct {
  float bits;
  float least_if_longer;   // For this size and any longer run.
  float least_if_smaller;  // For any smaller size, and this run or a longer one.
  float padding;
} ac_rate;

enum { kDcCandidates = 9, kDcLanes = 12, kDcReach = 2 * (kLargestMagnitude + 1 + kDcLanes) };

typedef struct {
  int32_t coefficient;
  float lambda;  // The block's price of distortion in bits.
  int32_t first, sign;
  float distortions[kDcLanes], costs[kDcLanes];  // Of the candidates, which are sign * (first + lane).
} dc_node;

// The quantized blocks of one component in one strip: each DC coefficient, and then each list of tokens.
typedef struct {
  uint32_t length, tokens[2];  // In 16-bit words: its end, and where the tokens of each row begin.
  bool is_kept;
  size_t offset;  // In bytes from the encoder's `kept`.
} record;

typedef struct {
  uint32_t across, down;    // Blocks in the image.
  uint32_t rows_per_strip;  // Of blocks.
  uint32_t table;           // The number of its Huffman tables.
  uint8_t* plane;           // The samples of one strip.
  uint32_t stride;
  quantizer quantizers[64];
  int16_t largest_zeros[64][kLanes];  // By position, the largest magnitude that rounds to zero.
  float weights[64][4];

  ac_rate ac_rates[kLargestSize + 1][64];
  float end_of_block_rate;
  float dc_rates[2 * kDcReach];  // By difference, from -kDcReach.

  record* records;   // By strip.
  uint16_t* blocks;  // The contents of one record.
} component;

enum { kStagedWords = 2048, kSpareWords = 128 };

typedef struct {
  j_compress_ptr jpeg;
  jpeg_row_reader* read_row;
  const void* source;
  uint32_t strips;  // A strip is a row of MCUs.
  component components[kComponents];

  uint32_t loaded_strip;
  uint32_t* pixels;         // One row.
  uint8_t* full_chroma[2];  // Two rows each, before downsampling.
  dc_node* dc_nodes;
  const uint8_t* kept;
  const struct jpeg_destination_mgr* output;  // jpeg->dest, except while a scan is measured.
  symbol_counts ac_counts[2];                 // Of the tokens, by table.
  uint32_t staged[kStagedWords + kSpareWords];
  uint8_t stuffed[2 * 4 * (kStagedWords + kSpareWords)];
} encoder;

static inline uint32_t size_of(uint32_t magnitude) { return magnitude ? 32 - (uint32_t)__builtin_clz(magnitude) : 0; }

static inline uint32_t divide_up(uint32_t a, uint32_t b) { return (a + b - 1) / b; }

static inline uint32_t rows_in_strip(const component* c, uint32_t strip) {
  return MIN(c->rows_per_strip, c->down - strip * c->rows_per_strip);
}

// Rounds to the nearest step. The reciprocal is exact for magnitudes under 2^14.
static inline uint32_t nearest_step(const quantizer* q, uint32_t magnitude) {
  return ((magnitude + (uint32_t)q->step / 2) >> 3) * q->reciprocal >> 20;
}

static inline uint32_t quantize(const quantizer* q, uint32_t magnitude) {
  const uint32_t steps = nearest_step(q, magnitude);
  return MIN(steps, kLargestMagnitude);
}

// The symbol for a run of blocks that end early, in a progressive scan.
static inline uint32_t end_run_symbol(uint32_t blocks) { return (size_of(blocks) - 1) << 4; }

// planes.c
void allocate_planes(encoder* e);
void load_strip(encoder* e, uint32_t strip);

// transform.c. Takes kLanes blocks of the loaded strip, from block `x` of block row `row` on.
void transform_group(const component* c, uint32_t row, uint32_t x, block_group* group);

// dering.c
void dering(block_group* group, uint32_t lane, int32_t dc_step);

// rates.c
void estimate_rates(encoder* e);

// trellis_ac.c. Puts the tokens of `count` blocks before `end`, and returns their start. Begins each block's dc_node.
token* choose_ac(const component* c, const block_group* group, uint32_t count, token* end, long* counts, dc_node* nodes);

// trellis_dc.c. Chooses for a row of blocks. It overwrites nodes[-1].
void choose_dc(const component* c, dc_node* nodes, int32_t previous, int16_t* chosen);

// records.c. A record's contents are in `blocks` during `after_strip`, and after fetch_record.
void allocate_records(encoder* e);
void quantize_image(encoder* e, void (*after_strip)(encoder*, uint32_t strip, void* argument), void* argument);
void fetch_record(encoder* e, component* c, uint32_t strip);

// sequential.c and scan_search.c
void write_sequential(encoder* e);
void write_progressive(encoder* e);

// progressive.c
typedef struct {
  uint8_t component, first, last, shift;
  bool refines;
} scan;
void optimize_table(encoder* e, scan s, JHUFF_TBL* table);
void write_scan(encoder* e, scan s, const JHUFF_TBL* table);

// huffman.c
JHUFF_TBL* huffman_table(const encoder* e, bool dc, uint32_t table);
void derive_codes(const encoder* e, bool dc, uint32_t table, c_derived_tbl* codes);

#endif
