// Takes the place of frame_enc.c, whose helpers it keeps. Its two loops over a picture's macroblocks get our mode decision and
// our residual coder. They make one pass into one partition, with no target size or PSNR, progress reports or statistics.

#define VP8EncLoop upstream_loop
#define VP8EncTokenLoop upstream_token_loop
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#include "src/enc/frame_enc.c"
#pragma clang attribute pop
#undef VP8EncLoop
#undef VP8EncTokenLoop

#include "components/kernels/libwebp/lossy/bool_writer.h"
#include "components/kernels/libwebp/lossy/decision.h"
#include "components/kernels/libwebp/lossy/residuals.h"

typedef struct {
  VP8EncIterator it;
  decider decision;
  residual_coder* coder;
  uint64_t mode_bits;
  int16_t packed[kMostPackedWords];
} frame;

static frame* new_frame(VP8Encoder* encoder) {
  const WebPConfig* const config = encoder->config;
  if (config->pass > 1 || encoder->do_search || encoder->num_parts > 1 || config->autofilter || config->show_compressed) {
    WebPEncodingSetError(encoder->pic, VP8_ENC_ERROR_INVALID_CONFIGURATION);
    return NULL;
  }
  frame* const self = WebPSafeMalloc(1, sizeof *self);
  self->coder = residuals_new_coder();
  return self;
}

static void start_pass(frame* self, VP8Encoder* encoder) {
  const WebPConfig* const config = encoder->config;
  VP8IteratorInit(encoder, &self->it);
  SetLoopParams(encoder, Clamp(config->quality, (float)config->qmin, (float)config->qmax));
  if (encoder->method >= 3) decider_prepare(&self->decision, encoder);
  self->mode_bits = (uint64_t)encoder->segment_hdr.size;
}

// Tests whether the pass must be made again, because its modes would not fit their partition.
static bool tighten_mode_limit(const frame* self, VP8Encoder* encoder) {
  if (!encoder->max_i4_header_bits || self->mode_bits <= PARTITION0_SIZE_LIMIT) return false;
  encoder->max_i4_header_bits /= 2;
  return true;
}

static void update_probabilities(frame* self, VP8Encoder* encoder) {
  residuals_export_counts(self->coder, &encoder->proba);
  FinalizeTokenProbas(&encoder->proba);
}

static void update_rates(frame* self, VP8Encoder* encoder) {
  update_probabilities(self, encoder);
  VP8CalculateLevelCosts(&encoder->proba);
  if (encoder->method >= 3) decider_prepare(&self->decision, encoder);
}

// Decides the current macroblock and packs its levels.
NEVER_INLINE static int16_t* code_macroblock(frame* self, VP8RDLevel effort, int16_t* packed) {
  VP8EncIterator* const it = &self->it;
  VP8ModeScore result;
  macroblock_import(it);
  if (effort == RD_OPT_BASIC) {
    decide_macroblock(&self->decision, it, &result);
  } else {
    VP8Decimate(it, &result, effort);
    VP8IteratorSaveBoundary(it);
  }
  self->mode_bits += (uint64_t)result.H;
  return residuals_pack(it, &result, packed);
}

// The picture's ARGB pixels, which are free for other use.
static size_t spent_bytes(const WebPPicture* picture) {
  return picture->argb ? picture->width * sizeof *picture->argb * picture->height : 0;
}

static int finish(frame* self) {
  residuals_finish_writing(self->coder);
  const int ok = PostLoopFinalize(&self->it, true);
  WebPSafeFree(self->coder);
  WebPSafeFree(self);
  return ok;
}

// The faster methods learn their probabilities from the start of the picture.
static int macroblocks_to_sample(const VP8Encoder* encoder) {
  const int all = encoder->mb_w * encoder->mb_h, share = encoder->method == 0 ? 4 : encoder->method == 3 ? 2 : 1;
  return (all > 200 ? all : 200) / share;
}

// One pass to learn the probabilities, and another to write.
int VP8EncLoop(VP8Encoder* const encoder) {
  frame* const self = new_frame(encoder);
  if (!self) return false;
  VP8EncIterator* const it = &self->it;
  residuals_reset_counts(self->coder, false);
  do {
    start_pass(self, encoder);
    int left = macroblocks_to_sample(encoder);
    do {
      residuals_count(self->coder, self->packed, code_macroblock(self, encoder->method >= 3 ? RD_OPT_BASIC : RD_OPT_NONE, self->packed));
      encoder->proba.nb_skip += it->mb->skip;
    } while (VP8IteratorNext(it) && --left);
  } while (tighten_mode_limit(self, encoder));
  // libwebp takes a pass with no mode bits for a failed one, and keeps the default probabilities.
  if (self->mode_bits) {
    FinalizeSkipProba(encoder);
    update_rates(self, encoder);
  }

  // The caller may write the file over its pixels, so leave room for all that comes before this partition.
  const size_t head = VP8_MAX_PARTITION0_SIZE + encoder->alpha_data_size + 128, spent = spent_bytes(encoder->pic);
  VP8BitWriterInit(encoder->parts, 0);
  if (spent > head) bool_writer_lend(encoder->parts, (uint8_t*)encoder->pic->argb + head, spent - head);
  residuals_start_writing(self->coder, &encoder->proba, encoder->parts);
  VP8IteratorInit(encoder, it);
  do {
    const int16_t* const end = code_macroblock(self, encoder->rd_opt_level, self->packed);
    if (!it->mb->skip || !encoder->proba.use_skip_proba) residuals_write(self->coder, self->packed, end);
  } while (VP8IteratorNext(it));
  return finish(self);
}

// One pass, which learns as it goes and keeps the levels to write them at the end.
int VP8EncTokenLoop(VP8Encoder* const encoder) {
  frame* const self = new_frame(encoder);
  if (!self) return false;
  const int count = encoder->mb_w * encoder->mb_h, update_interval = count / 8 > MIN_COUNT ? count / 8 : MIN_COUNT;
  // The levels fit where the ARGB pixels were, unless the picture is slim.
  const WebPPicture* const picture = encoder->pic;
  const bool fits = count * sizeof self->packed <= spent_bytes(picture);
  int16_t *const levels = fits ? (int16_t*)picture->argb : WebPSafeMalloc((uint64_t)count, sizeof self->packed), *end;
  do {
    start_pass(self, encoder);
    residuals_reset_counts(self->coder, true);
    end = levels;
    int until_update = update_interval;
    do {
      if (!until_update--) {
        update_rates(self, encoder);
        until_update = update_interval;
      }
      int16_t* const start = end;
      end = code_macroblock(self, encoder->rd_opt_level, start);
      residuals_count(self->coder, start, end);
    } while (VP8IteratorNext(&self->it));
  } while (tighten_mode_limit(self, encoder));

  update_probabilities(self, encoder);
  VP8BitWriterInit(encoder->parts, 0);
  residuals_start_writing(self->coder, &encoder->proba, encoder->parts);
  residuals_write(self->coder, levels, end);
  if (!fits) WebPSafeFree(levels);
  return finish(self);
}
