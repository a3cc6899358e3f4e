// The stream's framing and its blocks. It finds each fault at the same byte as zlib.
//
// Input is gathered into one buffer, with zeros after its end, and output follows its window in another. So nothing
// stops in the middle of a header or a copy.

#include "components/kernels/zlib/inflater.h"

#include <stddef.h>
#include <string.h>

#include "components/kernels/hints.h"
#include "components/kernels/zlib/steps.h"
#include "wasm_rules/libs/guard/guard.h"
#include "zlib.h"

enum {
  kLongBlock = 2048,  // The bytes of input from which the largest table repays its making.
  kFewestTableBits = kSequelBits,
};

struct inflater {
  inflater_source* source;
  void* context;
  inflater_bytes piece;  // What is left of it.
  bool has_all_input;
  uint32_t input_before;  // How many bytes have left `gathered_input`.
  uint8_t* input_end;

  inflation state;
  uint8_t *untaken, *unsummed, *output_end;
  uLong sum;
  inflater_stop stop;

  enum { kAtStart, kBetweenBlocks, kInStoredBlock, kInCodedBlock } place;
  bool is_last_block, has_fixed_codes;
  uint32_t stored_left, coded_block_start;
  huffman_code symbols, distances;

  uint8_t output[];
};

inflater* inflater_new(inflater_source* source, void* context, uint32_t most) {
  // The window is moved at most once for each of its own size.
  const size_t capacity = (size_t)2 * kWindow + most;
  inflater* const s = wasm_guard_malloc(sizeof *s + capacity + kStepsOutputMargin);
  memset(s, 0, offsetof(inflater, symbols));
  s->source = source;
  s->context = context;
  s->state.source.next = s->input_end = gathered_input;
  s->state.out = s->untaken = s->unsummed = s->output;
  s->output_end = s->output + capacity;
  s->sum = 1;
  return s;
}

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static void give_back_bytes(bit_source* source) {
  source->next -= source->count / 8;
  source->count %= 8;
  source->bits = peek_bits(source, source->count);
}

NEVER_INLINE static void gather_input(inflater* s) {
  bit_source* const source = &s->state.source;
  give_back_bytes(source);
  const uint8_t* const kept = source->next - (source->count > 0);
  uint32_t size = (uint32_t)(s->input_end - kept);
  memmove(gathered_input, kept, size);
  s->input_before += (uint32_t)(kept - gathered_input);
  source->next -= kept - gathered_input;
  while (size < kInputSize && !s->has_all_input) {
    if (!s->piece.size) s->piece = s->source(s->context);
    const uint32_t count = least(s->piece.size, kInputSize - size);
    if (count) {
      memcpy(gathered_input + size, s->piece.data, count);
      s->piece = (inflater_bytes){s->piece.data + count, s->piece.size - count};
      size += count;
    } else {
      memset(gathered_input + size, 0, kInputAhead);
      s->has_all_input = true;
    }
  }
  s->input_end = gathered_input + size;
}

// The first byte of which no bit is taken.
static const uint8_t* unread(const inflater* s) { return s->state.source.next - s->state.source.count / 8; }

static uint32_t bytes_read(const inflater* s) { return s->input_before + (uint32_t)(unread(s) - gathered_input); }

// Returns whether the bits so far were all there, and are valid.
NEVER_INLINE static bool require(inflater* s, bool is_valid) {
  if (unread(s) > s->input_end) {
    s->stop.reason = kStreamRanDry;
  } else if (!is_valid) {
    s->stop = (inflater_stop){kStreamIsFaulty, bytes_read(s)};
  }
  return s->stop.reason == kStreamGoesOn;
}

NEVER_INLINE static uint32_t read_number(inflater* s, uint32_t bits) {
  refill_bits(&s->state.source);
  return take_bits(&s->state.source, bits);
}

NEVER_INLINE static uint32_t read_symbol(inflater* s, const huffman_code* code) {
  refill_bits(&s->state.source);
  return take_symbol(&s->state.source, code);
}

static uint32_t read_in_range(inflater* s, number_range range) { return range.base + read_number(s, range.bits); }

NEVER_INLINE static uint32_t read_aligned_word(inflater* s) {
  read_number(s, s->state.source.count % 8);
  const uint32_t low = read_number(s, 16);
  return low | read_number(s, 16) << 16;
}

static void read_stream_header(inflater* s) {
  enum { kHasDictionary = 32 };
  const uint32_t method = read_number(s, 8), flags = read_number(s, 8);
  if (require(s, (method << 8 | flags) % 31 == 0 && (method & 0x8f) == Z_DEFLATED) && flags & kHasDictionary) {
    read_aligned_word(s);
    require(s, false);
  }
  s->place = kBetweenBlocks;
}

NEVER_INLINE static void update_sum(inflater* s) {
  s->sum = adler32(s->sum, s->unsummed, (uInt)(s->state.out - s->unsummed));
  s->unsummed = s->state.out;
}

static void read_stream_end(inflater* s) {
  update_sum(s);
  if (require(s, __builtin_bswap32(read_aligned_word(s)) == s->sum)) s->stop.reason = kStreamEnded;
}

NEVER_INLINE static void use_codes(inflater* s, const uint8_t* lengths, uint32_t symbols, uint32_t distances) {
  if (!require(s, lengths[kEndOfBlock] && code_of_lengths(&s->symbols, lengths, symbols) && code_of_lengths(&s->distances, lengths + symbols, distances))) return;
  // A block is taken to be as long as the one before it.
  const uint32_t size = s->coded_block_start ? bytes_read(s) - s->coded_block_start : (uint32_t)(s->input_end - unread(s));
  s->coded_block_start = bytes_read(s);
  fill_block_tables(&s->symbols, &s->distances, size >= kLongBlock ? kMostTableBits : kFewestTableBits);
}

// RFC 1951, section 3.2.6.
COLD SMALL static void use_fixed_codes(inflater* s) {
  enum { kAllSymbols = kSymbols + 2, kAllDistances = kDistances + 2 };
  uint8_t lengths[kAllSymbols + kAllDistances];
  for (uint32_t i = 0; i < sizeof lengths; ++i) lengths[i] = i < 144 ? 8 : i < 256 ? 9 : i < 280 ? 7 : i < kAllSymbols ? 8 : 5;
  use_codes(s, lengths, kAllSymbols, kAllDistances);
}

static uint32_t read_header_symbol(bit_source* source, const header_entry* table) {
  refill_bits(source);
  const header_entry entry = table[peek_bits(source, kLongestHeaderCode)];
  drop_bits(source, entry.bits);
  return entry.symbol;
}

// RFC 1951, section 3.2.7.
NEVER_INLINE static void read_codes(inflater* s) {
  enum { kRepeat = 16, kFewZeros, kManyZeros };
  static const uint8_t kOrder[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  const uint32_t symbols = kFirstLength + read_number(s, 5), distances = 1 + read_number(s, 5), listed = 4 + read_number(s, 4);
  if (!require(s, symbols <= kSymbols && distances <= kDistances)) return;

  uint8_t lengths[kSymbols + kDistances] = {0};
  ROLLED for (uint32_t i = 0; i < listed; ++i) lengths[kOrder[i]] = (uint8_t)read_number(s, 3);
  huffman_code code;
  // Here zlib refuses a lone code.
  if (!require(s, code_of_lengths(&code, lengths, sizeof kOrder) && !(code.unused && code.counts[1]))) return;
  header_entry table[1 << kLongestHeaderCode];
  fill_header_table(&code, table);

  ROLLED for (uint32_t at = 0; at < symbols + distances;) {
    const uint32_t symbol = read_header_symbol(&s->state.source, table);
    if (symbol < kRepeat) {
      lengths[at++] = (uint8_t)symbol;
      continue;
    }
    const uint32_t count = symbol == kManyZeros ? 11 + read_number(s, 7) : 3 + read_number(s, symbol == kFewZeros ? 3 : 2);
    if (!require(s, (at || symbol != kRepeat) && at + count <= symbols + distances)) return;
    memset(lengths + at, symbol == kRepeat ? lengths[at - 1] : 0, count);
    at += count;
  }
  use_codes(s, lengths, symbols, distances);
}

static void read_block_header(inflater* s) {
  enum { kStored, kFixed, kDynamic };
  s->is_last_block = read_number(s, 1);
  const uint32_t kind = read_number(s, 2);
  if (!require(s, kind <= kDynamic)) return;
  if (kind == kStored) {
    const uint32_t lengths = read_aligned_word(s);
    s->stored_left = lengths & 0xffff;
    require(s, s->stored_left == ~lengths >> 16);
    s->place = kInStoredBlock;
    return;
  }
  if (kind == kDynamic) read_codes(s);
  if (kind == kFixed && !s->has_fixed_codes) use_fixed_codes(s);
  s->has_fixed_codes = kind == kFixed;
  s->place = kInCodedBlock;
}

static void copy_stored(inflater* s, const uint8_t* goal) {
  bit_source* const source = &s->state.source;
  give_back_bytes(source);
  const uint32_t count = least(least(s->stored_left, (uint32_t)(goal - s->state.out)), (uint32_t)(s->input_end - source->next));
  memcpy(s->state.out, source->next, count);
  s->state.out += count;
  source->next += count;
  s->stored_left -= count;
  if (!s->stored_left) {
    s->place = kBetweenBlocks;
  } else if (!count) {
    s->stop.reason = kStreamRanDry;
  }
}

// Takes what the tables list, and then one step of any kind.
static void decode_steps(inflater* s, const uint8_t* goal) {
  uint32_t length = take_listed_steps(&s->state, (uint32_t)(s->input_end - gathered_input), s->output, goal);
  if (length == kCopyTooFar && !require(s, false)) return;
  if (!length) {
    if (s->state.out >= goal || (!s->has_all_input && s->input_end - s->state.source.next < kInputAhead)) return;
    const uint32_t symbol = read_symbol(s, &s->symbols);
    if (!require(s, symbol < kSymbols)) return;
    if (symbol < kEndOfBlock) *s->state.out++ = (uint8_t)symbol;
    if (symbol == kEndOfBlock) s->place = kBetweenBlocks;
    if (symbol < kFirstLength) return;
    length = read_in_range(s, range_of_length(symbol));
  }
  const uint32_t symbol = read_symbol(s, &s->distances);
  const uint32_t distance = symbol < kDistances ? read_in_range(s, range_of_distance(symbol)) : UINT32_MAX;
  if (!require(s, distance <= (uint32_t)(s->state.out - s->output))) return;
  repeat_output(s->state.out, distance, length);
  s->state.out += length;
}

static void move_window(inflater* s) {
  const size_t gone = (size_t)(s->untaken - s->output) - kWindow;
  memmove(s->output, s->output + gone, (size_t)(s->state.out - s->output) - gone);
  s->untaken -= gone;
  s->unsummed = s->state.out -= gone;
}

NEVER_INLINE inflater_bytes inflater_take(inflater* s, uint32_t size) {
  if (size > (size_t)(s->output_end - s->untaken)) move_window(s);
  const uint8_t* const goal = s->untaken + size;
  while (s->state.out < goal && s->stop.reason == kStreamGoesOn) {
    if (!s->has_all_input && s->input_end - s->state.source.next < kInputAhead) gather_input(s);
    if (s->place == kInCodedBlock) {
      decode_steps(s, goal);
    } else if (s->place == kInStoredBlock) {
      copy_stored(s, goal);
    } else if (s->place == kAtStart) {
      read_stream_header(s);
    } else if (s->is_last_block) {
      read_stream_end(s);
    } else {
      read_block_header(s);
    }
  }
  update_sum(s);
  const inflater_bytes result = {s->untaken, least(size, (uint32_t)(s->state.out - s->untaken))};
  s->untaken += result.size;
  return result;
}

inflater_stop inflater_stopped(const inflater* s) { return s->stop; }
