// Inflates a zlib stream that lies in pieces, and lends out the result. Call it within wasm_guard, and use one inflater at a time.
#ifndef COMPONENTS_KERNELS_ZLIB_INFLATER_H_
#define COMPONENTS_KERNELS_ZLIB_INFLATER_H_

#include <stdint.h>

enum {
  kInflaterOverread = 16,    // So many bytes can be read after any result. Their values are not set.
  kBestDeflateRatio = 1032,  // A copy of 258 bytes, in two bits.
};

typedef struct {
  const uint8_t* data;
  uint32_t size;
} inflater_bytes;

// Returns the stream's next piece, which is empty only if there are no more.
typedef inflater_bytes inflater_source(void* context);

typedef struct {
  enum { kStreamGoesOn, kStreamEnded, kStreamRanDry, kStreamIsFaulty } reason;
  uint32_t read;  // Of a faulty stream: how many of its bytes it took to see that.
} inflater_stop;

typedef struct inflater inflater;

// `most` is the largest size that will be taken.
inflater* inflater_new(inflater_source* source, void* context, uint32_t most);

// Returns the next `size` bytes, which last until the next call, or all that come before the stream stops.
inflater_bytes inflater_take(inflater* stream, uint32_t size);

// Says why a result was short.
inflater_stop inflater_stopped(const inflater* stream);

#endif
