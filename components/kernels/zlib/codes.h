// A block's Huffman codes, in two forms: a plain one that has them all, and look-up tables of the short ones.
#ifndef COMPONENTS_KERNELS_ZLIB_CODES_H_
#define COMPONENTS_KERNELS_ZLIB_CODES_H_

#include <stdbool.h>

#include "components/kernels/low_bits_first.h"

enum { kLongestCode = 15, kEndOfBlock = 256, kFirstLength = 257, kSymbols = 286, kDistances = 30, kNoSymbol = 511 };
enum { kShortestCopy = 3, kLongestCopy = 258, kWindow = 32768 };

typedef struct {
  uint16_t counts[kLongestCode + 1];  // Of each length.
  uint16_t symbols[kSymbols + 2];     // In the order of their codes.
  uint32_t unused;                    // The share of all bit strings that start with no code, in 2^15 parts.
} huffman_code;

// Returns false for lengths that zlib refuses: too many, or too few unless there is at most one code, of one bit.
bool code_of_lengths(huffman_code* code, const uint8_t* lengths, uint32_t count);

// Returns kNoSymbol, and takes one bit, where there is no code.
uint32_t take_symbol(bit_source* source, const huffman_code* code);

enum { kLongestHeaderCode = 7 };

typedef struct {
  uint8_t symbol, bits;
} header_entry;

// For the code in which a header gives the other two. If that is empty, each bit stands for symbol 0, as in zlib.
void fill_header_table(const huffman_code* code, header_entry* table);

// What a symbol stands for: `base` plus so many more bits.
typedef struct {
  uint32_t base, bits;
} number_range;

number_range range_of_length(uint32_t symbol);
number_range range_of_distance(uint32_t symbol);

enum { kMostTableBits = 12, kSequelBits = 10 };

// A step takes two look-ups. The first gives up to two literals, or a length with perhaps one literal before it. The second,
// its sequel, gives the distance, or else tries for one more literal.
//
// The top byte of each entry has the number of bits to take, a flag, and the number of literals.
enum { kOneBit = 1 << 24, kNoCopy = 1 << 29, kOneLiteral = 1 << 30 };

typedef struct {
  uint8_t literals[2], length, top;
} step_entry;

// Values of `length`. So the rare lengths from the first of these up to the longest are not listed.
enum { kUnlisted = 254, kLongest = 255 };

typedef struct {
  uint16_t base;  // 0 for a distance that is not listed. In place of a distance it is kIdleDistance, plus any literal.
  uint8_t code_bits;
  uint8_t top;
} sequel_entry;

// A step without a copy makes one of no bytes from so far back, where no store is still under way.
enum { kIdleDistance = 1024 };

// The next look-up waits only for the number of bits, so those are also kept in tables that stay in the nearest cache.
// There kNoCopy is 64, which a shift ignores.
typedef struct {
  uint32_t steps[1 << kMostTableBits], sequels[2 << kSequelBits];  // A distance and a literal take turns.
  uint8_t step_bits[1 << kMostTableBits], sequel_bits[2 << kSequelBits];
} code_tables;

// A constant address takes a step out of each look-up.
extern code_tables block_tables;

void fill_block_tables(const huffman_code* symbols, const huffman_code* distances, uint32_t step_bits);

#endif
