// Takes the place of some calls, so that what the kernels replace is not linked: upstream's lossless transforms and its alpha decoder.

#include "src/dec/vp8i_dec.h"

void __wrap_VP8LDspInit(void) {}

void __wrap_WebPDeallocateAlphaMemory(VP8Decoder* dec) { (void)dec; }

const uint8_t* __wrap_VP8DecompressAlphaRows(VP8Decoder* dec, const VP8Io* io, int row, int count) {
  (void)dec, (void)io, (void)row, (void)count;
  __builtin_trap();
}
