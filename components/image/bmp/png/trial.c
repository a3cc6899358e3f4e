#include "components/image/bmp/png/trial.h"

#include "components/kernels/hints.h"

// From this level on, every filter is tried, and on a larger sample. No method is preferred for its speed.
enum { kThoroughLevel = 4 };

// In bytes of the direct form. Such a picture has time for a deeper search.
enum { kSmallPicture = 72 << 10 };

// Thin strips tell what a picture is made of. A thick one, of two windows, tells whether it repeats itself.
enum { kThinStrip = 3 << 10, kFewestStrips = 6, kMostStrips = 48, kThickStrip = 2 * kDeflateWindow, kSampledShare = 64 };

typedef struct {
  png_source* source;
  uint8_t *scratch, *end;
  png_sample thin, thick;
} trial;

static uint32_t clamp(uint32_t value, uint32_t least, uint32_t most) { return value > most ? most : value < least ? least : value; }

static void choose_samples(trial* t, uint32_t stride, uint32_t share) {
  const uint32_t height = t->source->bmp->height, rows = clamp(kThinStrip / stride, 3, height);
  const uint32_t strips = clamp(height / (share * rows), kFewestStrips, kMostStrips);
  if (2 * strips * rows >= height) {
    t->thin = (png_sample){1, height, 0};
    return;
  }
  t->thin = (png_sample){strips, rows, 0};
  t->thick = (png_sample){1, clamp(kThickStrip / stride, 1, height), 0};
}

static float size_of(const trial* t, png_method method, png_sample sample) {
  return (float)(png_compress_rows(t->source, method, sample, t->scratch, t->end) - t->scratch);
}

static uint32_t size_of_chunks(const png_palette* palette) {
  enum { kFrame = 12 };
  return kFrame + 3 * palette->size + (palette->translucent ? kFrame + palette->translucent : 0);
}

// Returns what the whole picture would take. The first rows of a strip have nothing to match, so only the others count.
static float estimate(const trial* t, png_method method) {
  float size = size_of(t, method, t->thin);
  if (t->thin.strips > 1) {
    png_sample first_rows = t->thin;
    first_rows.left_out = first_rows.rows_each - first_rows.rows_each / 3;
    const float others = size - size_of(t, method, first_rows), least = size / 16;
    size = (others > least ? others : least) * (float)t->source->bmp->height / (float)(first_rows.strips * first_rows.left_out);
  }
  return size + (float)(method.form.colour_type == kPngIndexed ? size_of_chunks(&t->source->palette) : 0);
}

typedef struct {
  png_method method;
  float size;
} choice;

// With no filter, the result is about that of any other encoder at worst. So a sample must show a filter to be clearly better.
static bool try_filter(const trial* t, png_method method, float margin, choice* best) {
  const bool is_sampled = t->thick.strips;
  const float size = estimate(t, method);
  if (size * (is_sampled && !best->method.filter ? margin : 1) >= best->size) return false;
  if (is_sampled && size_of(t, method, t->thick) > size_of(t, best->method, t->thick)) return false;
  *best = (choice){method, size};
  return true;
}

SMALL NEVER_INLINE png_method png_choose_method(png_source* s, uint32_t level, uint8_t* scratch, uint8_t* end) {
  static const uint16_t kDepths[] = {1, 1, 4, 16, 16, 32, 64, 128, 512, 2048};
  const uint32_t stride = 1 + png_row_size(s->direct, s->bmp->width), depth = kDepths[level] * (stride * s->bmp->height <= kSmallPicture ? 4 : 1);
  const png_method plain = {s->direct, kFilterNone, depth}, indexed = {png_indexed_form(&s->palette), kFilterNone, depth}, quick = {s->direct, kFilterPaeth, 0};
  if (!level) return s->palette.size && s->direct.colour_type ? indexed : quick;

  const bool is_thorough = level >= kThoroughLevel;
  trial t = {.source = s, .scratch = scratch, .end = end};
  choose_samples(&t, stride, is_thorough ? kSampledShare / 4 : kSampledShare);
  choice best = {plain, estimate(&t, plain)};
  if (s->palette.size) {
    const float size = estimate(&t, indexed);
    if (size < best.size) best = (choice){indexed, size};
  }
  // This is how a photograph goes. A search would gain it little.
  if (try_filter(&t, quick, 1.1f, &best) && !is_thorough) return quick;
  // The more a picture repeats itself, the less a few rows tell.
  const float margin = best.size < (float)(stride * s->bmp->height / 5) ? 1.8f : 1.04f;
  for (png_filter filter = kFilterSub; filter <= (is_thorough ? kFilterPaeth : kFilterSub); ++filter) {
    try_filter(&t, (png_method){s->direct, filter, depth}, margin, &best);
  }
  return best.method;
}
