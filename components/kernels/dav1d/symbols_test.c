// Compares the arithmetic decoder with dav1d's, to past the end of the stream.

#include "components/kernels/dav1d/library.h"
#include "components/kernels/seeded.h"

__typeof__(dav1d_msac_decode_bool_equi_c) their_even_bool;

#define dav1d_msac_init their_init
#define dav1d_msac_decode_subexp their_subexp
#define dav1d_msac_decode_bool_c their_bool
#define dav1d_msac_decode_bool_equi_c their_even_bool
#define dav1d_msac_decode_bool_adapt_c their_adapting_bool
#define dav1d_msac_decode_symbol_adapt_c their_symbol
#define dav1d_msac_decode_hi_tok_c their_high_token
#include "src/msac.c"
#undef dav1d_msac_init
#undef dav1d_msac_decode_subexp
#undef dav1d_msac_decode_bool_c
#undef dav1d_msac_decode_bool_equi_c
#undef dav1d_msac_decode_bool_adapt_c
#undef dav1d_msac_decode_symbol_adapt_c
#undef dav1d_msac_decode_hi_tok_c

static bool agree(MsacContext* ours, MsacContext* theirs, uint16_t (*cdfs)[16][24]) {
  const uint32_t last = 1 + random_below(15), probability = 1 + random_below(32767);
  const int reference = (int)random_below(128);
  switch (random_below(7)) {
    case 0: return dav1d_msac_decode_bool_c(ours, probability) == their_bool(theirs, probability);
    case 1: return dav1d_msac_decode_bool_equi_c(ours) == their_even_bool(theirs);
    case 2: return dav1d_msac_decode_bool_adapt_c(ours, cdfs[0][1]) == their_adapting_bool(theirs, cdfs[1][1]);
    case 3: return dav1d_msac_decode_hi_tok_c(ours, cdfs[0][3]) == their_high_token(theirs, cdfs[1][3]);
    case 4: return dav1d_msac_decode_subexp(ours, reference, 128, 4) == their_subexp(theirs, reference, 128, 4);
    default: return dav1d_msac_decode_symbol_adapt_c(ours, cdfs[0][last], last) == their_symbol(theirs, cdfs[1][last], last);
  }
}

uint32_t check_symbols(uint32_t rounds) {
  for (uint32_t round = 1; round <= rounds; ++round) {
    uint8_t stream[200];
    uint16_t cdfs[2][16][24];
    random_bytes(stream, sizeof stream, round);
    random_bytes((uint8_t*)cdfs[0], sizeof cdfs[0], 0);
    for (uint32_t last = 1; last < 16; ++last) {
      for (uint32_t i = 0; i < last; ++i) cdfs[0][last][i] = (uint16_t)(1 + random_below(i ? cdfs[0][last][i - 1] : 32767));
      cdfs[0][last][last] = (uint16_t)random_below(33);
    }
    memcpy(cdfs[1], cdfs[0], sizeof cdfs[0]);
    MsacContext ours, theirs;
    dav1d_msac_init(&ours, stream, round % sizeof stream, round % 7 == 0);
    their_init(&theirs, stream, round % sizeof stream, round % 7 == 0);
    for (int i = 0; i < 600; ++i) {
      if (!agree(&ours, &theirs, cdfs) || ours.dif != theirs.dif || ours.rng != theirs.rng || ours.cnt != theirs.cnt) return round;
    }
    if (memcmp(cdfs[0], cdfs[1], sizeof cdfs[0])) return round;
  }
  return 0;
}
