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

// What a symbol stands for: `base` plus so many more bits.
typedef struct {
  uint32_t base, bits;
} number_range;

number_range range_of_length(uint32_t symbol);
number_range range_of_distance(uint32_t symbol);

enum { kMostTableBits = 12, kDistanceTableBits = 10 };

// An entry of `steps` is up to two literals, or a length with perhaps one literal before it. From its lowest byte up, it has
// the number of bits to take, the number of literals with the flags below, the first literal, and the second or the length less 3.
enum { kOneLiteral = 1 << 8, kCopies = 1 << 14, kUnlisted = 1 << 15 };

// An entry of `distances` has the number of bits to take, how many of them are the code, and a signed base, which is -1 if unlisted.
typedef struct {
  uint32_t steps[1 << kMostTableBits], distances[1 << kDistanceTableBits];
  uint32_t step_mask;
} code_tables;

// A constant address takes a step out of each look-up.
extern code_tables block_tables;

void fill_block_tables(const huffman_code* symbols, const huffman_code* distances, uint32_t step_bits);

#endif
