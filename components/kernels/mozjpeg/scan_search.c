// Chooses the scans of a progressive JPEG, with the result of MozJPEG's optimize_scans.
//
// For luma, and for the two chromas together, it finds how many low bits to put off, and then where to split the band.
// Upstream keeps the bytes of every scan that it tries. Here a trial keeps only its size and table, and the chosen scans
// are written again.

#include "components/kernels/mozjpeg/encoder.h"

// The search measures at most 20 scans of luma and 34 of chroma, and there are three of DC.
enum { kMostTrials = 64, kUsualSplit = 8, kNoSplit = kLast };

typedef struct {
  scan scan;
  JHUFF_TBL table;
  size_t size;  // 0 until it is measured.
} trial;

typedef struct {
  encoder* e;
  uint32_t count;
  trial trials[kMostTrials];
} search;

// The scans of the components from `first` to `last`.
typedef struct {
  uint8_t first, last, most_shift;
  uint8_t shift, split;
} plan;

// What to do with a scan. It returns the size, if it measures.
typedef size_t action(search*, scan);

// A destination that only counts its bytes.
typedef struct {
  struct jpeg_destination_mgr destination;
  size_t discarded;
  JOCTET buffer[4096];
} meter;

static boolean discard(j_compress_ptr jpeg) {
  meter* const m = (meter*)jpeg->dest;
  m->discarded += sizeof m->buffer;
  m->destination.next_output_byte = m->buffer;
  m->destination.free_in_buffer = sizeof m->buffer;
  return TRUE;
}

static trial* trial_of(search* s, scan wanted) {
  for (trial* t = s->trials; t < s->trials + s->count; ++t) {
    if (memcmp(&t->scan, &wanted, sizeof wanted) == 0) return t;
  }
  trial* const added = &s->trials[s->count++];
  added->scan = wanted;
  optimize_table(s->e, wanted, &added->table);
  return added;
}

static size_t emit(search* s, scan wanted) {
  write_scan(s->e, wanted, &trial_of(s, wanted)->table);
  return 0;
}

static size_t measure(search* s, scan wanted) {
  trial* const t = trial_of(s, wanted);
  if (t->size) return t->size;
  struct jpeg_destination_mgr* const output = s->e->jpeg->dest;
  meter m = {.destination = {.next_output_byte = m.buffer, .free_in_buffer = sizeof m.buffer, .empty_output_buffer = discard}};
  s->e->jpeg->dest = &m.destination;
  emit(s, wanted);
  s->e->jpeg->dest = output;
  return t->size = m.discarded + sizeof m.buffer - m.destination.free_in_buffer;
}

static size_t bands(search* s, action* act, const plan* p, uint8_t shift, uint8_t split) {
  size_t size = 0;
  for (uint8_t c = p->first; c <= p->last; ++c) {
    size += act(s, (scan){c, 1, split, shift, false});
    if (split != kNoSplit) size += act(s, (scan){c, split + 1, kLast, shift, false});
  }
  return size;
}

// The scans that take the precision from the shift `from` to the shift `to`.
static size_t refinements(search* s, action* act, const plan* p, uint8_t from, uint8_t to) {
  size_t size = 0;
  for (uint8_t shift = from; shift-- > to;) {
    for (uint8_t c = p->first; c <= p->last; ++c) size += act(s, (scan){c, 1, kLast, shift, true});
  }
  return size;
}

static void choose_shift(search* s, plan* p) {
  size_t best = SIZE_MAX;
  for (uint8_t shift = 0; shift <= p->most_shift; ++shift) {
    const size_t size = bands(s, measure, p, shift, kUsualSplit) + refinements(s, measure, p, shift, 0);
    if (size >= best) return;
    best = size;
    p->shift = shift;
  }
}

static void choose_split(search* s, plan* p) {
  static const uint8_t kSplits[] = {kNoSplit, 2, kUsualSplit, 5, 12, 18};
  size_t best = SIZE_MAX;
  for (size_t i = 0; i < sizeof kSplits; ++i) {
    const uint8_t split = kSplits[i];
    // The last three are tried only where the best so far points their way.
    if ((split == 5 && p->split == kNoSplit) || (split == 12 && p->split != kUsualSplit) || (split == 18 && p->split != 12)) return;
    const size_t size = bands(s, measure, p, p->shift, split);
    if (size < best) p->split = split;
    best = MIN(best, size);
  }
}

void write_progressive(encoder* e) {
  quantize_image(e, NULL, NULL);
  search* const s = wasm_guard_calloc(1, sizeof *s);
  s->e = e;
  plan plans[2] = {{.first = 0, .last = 0, .most_shift = 3}, {.first = 1, .last = 2, .most_shift = 2}};
  for (plan* p = plans; p < plans + 2; ++p) {
    choose_shift(s, p);
    choose_split(s, p);
  }

  e->jpeg->marker->write_frame_header(e->jpeg);
  for (uint8_t c = 0; c < kComponents; ++c) emit(s, (scan){.component = c});
  const uint8_t common_shift = MIN(plans[0].shift, plans[1].shift);
  for (const plan* p = plans; p < plans + 2; ++p) {
    bands(s, emit, p, p->shift, p->split);
    refinements(s, emit, p, p->shift, common_shift);
  }
  refinements(s, emit, &(plan){.first = 0, .last = kComponents - 1}, common_shift, 0);
}
