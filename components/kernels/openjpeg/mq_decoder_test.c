// Compares the MQ decoder with OpenJPEG's, on bytes that are rich in stuffing, carries and markers.

#include "components/kernels/openjpeg/mq_decoder.h"

#include "opj_includes.h"
#include "components/kernels/seeded.h"

enum { kMostBytes = 80, kDecisions = 800 };

static uint8_t bytes[kMostBytes + 8];
static uint64_t words[kMostBytes];

static uint32_t make_segment(void) {
  const uint32_t size = random_below(kMostBytes + 1), rarity = 2 + random_below(12);
  for (uint32_t i = 0; i < sizeof bytes; ++i) {
    const bool follows_ff = i && bytes[i - 1] == 0xff;
    bytes[i] = (uint8_t)(follows_ff ? 0x70 + random_below(0x21) : random_below(rarity) ? random_word() : 0xff);
  }
  return size;
}

uint32_t check_decisions(uint32_t rounds) {
  mq_make_table();
  for (uint32_t round = 1; round <= rounds; ++round) {
    const uint32_t size = make_segment();
    mq_registers ours = mq_start(bytes, size, false, words);
    opj_mqc_t upstream, *const mqc = &upstream;
    opj_mqc_init_dec(mqc, bytes, size, OPJ_COMMON_CBLK_DATA_EXTRA);
    for (uint32_t i = 0; i < kContexts; ++i) {
      const uint32_t row = random_below(kMqStates), likelier = random_below(2);
      mq.contexts[i] = mq_state(row, likelier);
      opj_mqc_setstate(mqc, i, likelier, (OPJ_INT32)row);
    }
    for (uint32_t i = 0; i < kDecisions; ++i) {
      const uint32_t context = random_below(kContexts), log_count = random_below(4);
      const bool has_skipped = mq_skip_zeros(&ours, mq.contexts + context, (int)log_count);
      const uint32_t got = has_skipped ? 0 : mq_decide(&ours, mq.contexts + context);
      opj_mqc_setcurctx(mqc, context);
      for (uint32_t left = has_skipped ? 1u << log_count : 1, want; left; --left) {
        opj_mqc_decode(want, mqc);
        if (got != want) return round;
      }
      if (ours.a >> 48 != mqc->a || ours.c >> 48 != mqc->c >> 16) return round;
    }
  }
  return 0;
}

uint32_t check_raw_bits(uint32_t rounds) {
  for (uint32_t round = 1; round <= rounds; ++round) {
    const uint32_t size = make_segment();
    mq_registers ours = mq_start(bytes, size, true, words);
    opj_mqc_t upstream;
    opj_mqc_raw_init_dec(&upstream, bytes, size, OPJ_COMMON_CBLK_DATA_EXTRA);
    for (uint32_t i = 0; i < kDecisions; ++i) {
      if (mq_raw_bit(&ours) != opj_mqc_raw_decode(&upstream)) return round;
    }
  }
  return 0;
}
