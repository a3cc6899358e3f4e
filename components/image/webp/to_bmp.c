#include "components/image/webp/animation.h"
#include "components/image/webp/rows.h"
#include "components/sdk/picture_writer.h"
#include "wasm_rules/qip/qip.h"

// A lossless picture's word that it is opaque saves much work, but is only a hint. If it proves false, the decoding starts again.
enum { kFalseHint = 1000 };

typedef struct {
  image_decoding decoding;
  bool trusts_hint;
} attempt;

typedef struct {
  row_sink sink;
  picture_writer picture;
  bool checks_hint;
} picture_sink;

static uint8_t* next_row(row_sink* sink) { return picture_rows(&((picture_sink*)sink)->picture, 1); }

static void take_row(row_sink* sink, const uint8_t* row) {
  picture_sink* const s = (picture_sink*)sink;
  if (s->checks_hint && !image_is_opaque(row, picture_halved(&s->picture, sink->halvings).width)) wasm_throw(kFalseHint);
  picture_take(&s->picture, 1);
}

// An average aliases, so it leaves the resizer a share of the work. With less than this, fine text comes out worse than by libwebp's scaling.
static uint32_t halvings_for(const webp_frame* frame, float shrink) { return shrink < 8 || frame->is_lossless ? shrink >= 2.75f : shrink < 16 ? 2 : 3; }

static void decode(void* argument) {
  const attempt* const a = argument;
  const webp_file file = webp_open(&a->decoding);
  picture_sink s = {
      .sink = {.room = next_row, .take = take_row},
      .picture = {.width = file.width, .height = file.height, .orientation = file.orientation, .frames = file.frames, .profile = file.profile},
  };
  picture_writer* const picture = &s.picture;
  picture_plan(picture, &a->decoding);

  frame_run run = webp_run_to(&file, file.frames ? picture->frame : 0);
  if (run.count == 1 && webp_fills_canvas(&file, &run.first)) {
    picture->may_have_alpha = run.first.has_alpha |= !a->trusts_hint;
    s.checks_hint = run.first.is_lossless && !picture->may_have_alpha;
    s.sink.halvings = halvings_for(&run.first, picture->shrink);
    s.sink.hides_blocks = picture->shrink >= 2;
    picture_begin(picture, picture_halved(picture, s.sink.halvings));
    webp_decode_rows(&file, &run.first, &s.sink);
  } else {
    picture->may_have_alpha = true;
    picture_begin(picture, picture_halved(picture, 0));
    webp_compose(&file, run, picture_rows(picture, file.height));
    picture_take(picture, file.height);
  }
  picture_finish(picture);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  attempt a = {IMAGE_DECODING(job, uniforms), true};
  const int status = image_guard(decode, &a);
  if (status != kFalseHint) return status;
  a.trusts_hint = false;
  return image_guard(decode, &a);
}
