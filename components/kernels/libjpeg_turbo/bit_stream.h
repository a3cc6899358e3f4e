// A scan's bits, read without a branch.
//
// The bytes are copied ahead in bulk, without their stuffing and last first. A little-endian load then has the next bits
// at its top, which matters because WebAssembly has no byte swap. The reader's whole state is a position, which falls.
#ifndef COMPONENTS_KERNELS_LIBJPEG_TURBO_BIT_STREAM_H_
#define COMPONENTS_KERNELS_LIBJPEG_TURBO_BIT_STREAM_H_

#include "components/kernels/libjpeg_turbo/library.h"

enum {
  kPeekedBits = 57,
  kMostPerMcu = D_MAX_BLOCKS_IN_MCU * DCTSIZE2 * 4,  // Bytes: no symbol has 32 bits.
  kStreamBytes = 16384,
};

// What is left of a scan in the file.
typedef struct {
  const uint8_t *next, *end;
  uint32_t restart_interval, restarts;
} scan_source;

typedef struct {
  uint8_t bytes[kStreamBytes];
  scan_source source;
  uint32_t position;  // Of the next bit. Bit i of bytes[j] is at 8 * j + i.
  uint32_t limit;     // Under this position, an MCU needs `replenish` first.
  uint32_t lowest;    // The index of the last byte copied.
  uint32_t mcus_to_restart;
  bool at_marker;
  bool damaged;  // It had a bad code, or ended early.
  bool padded;   // It had more than one 0xFF before a stuffed zero.
} bit_stream;

// At the start of a scan.
static inline scan_source source_of_scan(j_decompress_ptr jpeg) {
  return (scan_source){jpeg->src->next_input_byte, jpeg->src->next_input_byte + jpeg->src->bytes_in_buffer, jpeg->restart_interval, 0};
}

void open_stream(bit_stream* s, scan_source source);

// Reads on, or finds that the bits taken were more than there are.
void replenish(bit_stream* s);

// Prepares for up to `wanted` MCUs, and returns how many come before the next restart. They must all be read.
// `*restarted` tells whether it has just passed one. Returns 0 if the stream is damaged.
uint32_t begin_mcus(bit_stream* s, uint32_t wanted, bool* restarted);

static inline bool is_damaged(const bit_stream* s) { return s->damaged || s->position + 1 < 8 * s->lowest; }

// The top kPeekedBits are the stream's.
ALWAYS_INLINE uint64_t peek(const bit_stream* s, uint32_t position) {
  uint64_t bits;
  memcpy(&bits, s->bytes - 7 + position / 8, sizeof bits);
  return bits << (~position & 7);
}

#endif
