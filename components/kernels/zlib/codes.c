#include "components/kernels/zlib/codes.h"

#include <string.h>

#include "components/kernels/simd128.h"

code_tables block_tables;

NEVER_INLINE bool code_of_lengths(huffman_code* code, const uint8_t* lengths, uint32_t count) {
  memset(code->counts, 0, sizeof code->counts);
  ROLLED for (uint32_t symbol = 0; symbol < count; ++symbol) {
    if (lengths[symbol]) ++code->counts[lengths[symbol]];
  }
  uint32_t places[kLongestCode + 1], total = 0;
  int32_t unused = 1;
  ROLLED for (uint32_t length = 1; length <= kLongestCode; ++length) {
    places[length] = total;
    total += code->counts[length];
    unused = 2 * unused - code->counts[length];
  }
  ROLLED for (uint32_t symbol = 0; symbol < count; ++symbol) {
    if (lengths[symbol]) code->symbols[places[lengths[symbol]]++] = (uint16_t)symbol;
  }
  code->unused = (uint32_t)unused;
  return unused == 0 || (unused > 0 && total == code->counts[1]);
}

uint32_t take_symbol(bit_source* source, const huffman_code* code) {
  uint32_t bits = (uint32_t)source->bits, rank = 0, shorter = 0;
  ROLLED for (uint32_t length = 1; length <= kLongestCode; ++length, bits >>= 1) {
    rank = 2 * rank + (bits & 1);
    if (rank < code->counts[length]) {
      drop_bits(source, length);
      return code->symbols[shorter + rank];
    }
    rank -= code->counts[length];
    shorter += code->counts[length];
  }
  drop_bits(source, 1);
  return kNoSymbol;
}

// Each 2^exact symbols cover twice as many numbers as those before them.
static number_range range_of(uint32_t index, uint32_t exact, uint32_t least) {
  const uint32_t bits = index >> exact ? (index >> exact) - 1 : 0;
  return (number_range){least + ((index - (bits << exact)) << bits), bits};
}

number_range range_of_length(uint32_t symbol) {
  return symbol == kSymbols - 1 ? (number_range){kLongestCopy, 0} : range_of(symbol - kFirstLength, 2, kShortestCopy);
}

number_range range_of_distance(uint32_t symbol) { return range_of(symbol, 1, 1); }

// Adds one to a code whose bits are in the stream's order.
static uint32_t next_code(uint32_t code, uint32_t length) {
  const uint32_t highest_zero = 0x80000000u >> __builtin_clz((code ^ ((1u << length) - 1)) | 1);
  return (code & (highest_zero - 1)) | highest_zero;
}

NEVER_INLINE SMALL void fill_header_table(const huffman_code* code, header_entry* table) {
  for (uint32_t i = 0; i < 1 << kLongestHeaderCode; ++i) table[i] = (header_entry){0, 1};
  const uint16_t* symbol = code->symbols;
  for (uint32_t length = 1, bits = 0; length <= kLongestHeaderCode; ++length) {
    for (uint32_t i = 0; i < code->counts[length]; ++i, ++symbol, bits = next_code(bits, length)) {
      for (uint32_t at = bits; at < 1 << kLongestHeaderCode; at += 1u << length) table[at] = (header_entry){(uint8_t)*symbol, (uint8_t)length};
    }
  }
}

// Makes a table for longer codes out of that for one bit fewer.
static void double_table(uint32_t* table, uint32_t half) { memcpy(table + half, table, half * sizeof *table); }

NEVER_INLINE static void copy_bit_counts(const uint32_t* entries, uint32_t count, uint8_t* out) {
  ROLLED for (const uint8_t* const end = out + count; out < end; out += 16, entries += 16) {
    v128_t tops[4];
    UNROLLED for (int i = 3; i >= 0; --i) tops[i] = wasm_u32x4_shr(wasm_v128_load(entries + 4 * i), 24);
    const v128_t all = wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(tops[0], tops[1]), wasm_i16x8_narrow_i32x4(tops[2], tops[3]));
    wasm_v128_store(out, wasm_i8x16_add(wasm_v128_and(all, wasm_i8x16_splat(63)), wasm_v128_and(all, wasm_i8x16_splat(kNoCopy / kOneBit))));
  }
}

// A literal, or a length with its extra bits, as the second part of an entry.
typedef struct {
  uint32_t bits, entry;
} step;

// Those of each number of bits.
typedef struct {
  step all[256 + kLongestCopy];
  uint32_t starts[kMostTableBits + 2], literals[kMostTableBits + 1];  // The literals come first.
} step_list;

static void list_steps(step_list* list, const huffman_code* code, uint32_t most_bits) {
  struct {
    uint32_t bits, length;
    number_range range;
  } copies[kSymbols - kFirstLength];
  const uint16_t* symbol = code->symbols;
  uint32_t count = 0, copy_count = 0;
  ROLLED for (uint32_t length = 1, bits = 0; length <= most_bits; ++length) {
    list->starts[length] = count;
    ROLLED for (uint32_t i = 0; i < code->counts[length]; ++i, ++symbol, bits = next_code(bits, length)) {
      if (*symbol < kEndOfBlock) {
        list->all[count++] = (step){bits, (uint32_t)*symbol << 8 | kOneLiteral | kNoCopy | length * kOneBit};
      } else if (*symbol >= kFirstLength && *symbol < kSymbols) {
        copies[copy_count++] = (__typeof__(*copies)){bits, length, range_of_length(*symbol)};
      }
    }
    list->literals[length] = count - list->starts[length];
    ROLLED for (uint32_t i = 0; i < copy_count; ++i) {
      if (copies[i].length + copies[i].range.bits != length) continue;
      ROLLED for (uint32_t extra = 0; extra < 1u << copies[i].range.bits; ++extra) {
        const uint32_t copied = copies[i].range.base + extra;
        if (copied >= kUnlisted && copied < kLongestCopy) continue;
        list->all[count++] = (step){copies[i].bits | extra << copies[i].length, (copied < kUnlisted ? copied : kLongest) << 16 | length * kOneBit};
      }
    }
  }
  list->starts[most_bits + 1] = count;
}

static uint32_t as_first(uint32_t literal) { return (literal & ~(kNoCopy | 0xffff)) | (literal >> 8 & 255); }

static void fill_steps(const step_list* list, uint32_t most_bits) {
  uint32_t* const table = block_tables.steps;
  table[0] = kNoCopy | kUnlisted << 16;
  ROLLED for (uint32_t length = 1; length <= most_bits; ++length) {
    double_table(table, 1u << (length - 1));
    ROLLED for (const step* only = list->all + list->starts[length]; only < list->all + list->starts[length + 1]; ++only) {
      table[only->bits] = only->entry & kNoCopy ? as_first(only->entry) | kNoCopy : only->entry;
    }
    ROLLED for (uint32_t split = 1; split < length; ++split) {
      const step *const firsts = list->all + list->starts[split], *const firsts_end = firsts + list->literals[split];
      const step *const seconds = list->all + list->starts[length - split], *const seconds_end = list->all + list->starts[length - split + 1];
      ROLLED for (const step* first = firsts; first < firsts_end && seconds < seconds_end; ++first) {
        const uint32_t bits = first->bits, entry = as_first(first->entry);
        ROLLED for (const step* second = seconds; second < seconds_end; ++second) table[bits | second->bits << split] = entry + second->entry;
      }
    }
  }
  ROLLED for (uint32_t size = 1u << most_bits; size < 1u << kMostTableBits; size *= 2) double_table(table, size);
  copy_bit_counts(table, 1u << kMostTableBits, block_tables.step_bits);
}

static void fill_sequels(const step_list* list, const huffman_code* distances) {
  uint32_t* const table = block_tables.sequels;
  const uint16_t* symbol = distances->symbols;
  table[0] = 0;
  table[1] = kIdleDistance;
  ROLLED for (uint32_t length = 1, bits = 0; length <= kSequelBits; ++length) {
    double_table(table, 1u << length);
    ROLLED for (uint32_t i = 0; i < distances->counts[length]; ++i, ++symbol, bits = next_code(bits, length)) {
      const number_range range = range_of_distance(*symbol);
      if (*symbol < kDistances) table[2 * bits] = range.base | length << 16 | (length + range.bits) * kOneBit;
    }
    const step* const literals = list->all + list->starts[length];
    ROLLED for (uint32_t i = 0; i < list->literals[length]; ++i) table[2 * literals[i].bits + 1] = as_first(literals[i].entry) | kIdleDistance | length << 16;
  }
  copy_bit_counts(table, 2 << kSequelBits, block_tables.sequel_bits);
}

NEVER_INLINE void fill_block_tables(const huffman_code* symbols, const huffman_code* distances, uint32_t step_bits) {
  step_list list;
  list_steps(&list, symbols, step_bits);
  fill_steps(&list, step_bits);
  fill_sequels(&list, distances);
}
