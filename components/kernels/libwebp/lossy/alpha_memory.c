// Takes the place of the two files that turn pixels into literals and copies. They hold the best list so far beside the one on trial,
// and a table of costs beside both, each of up to eight bytes a pixel. Here all three share one block, which held the picture before:
// a list that wins after it was overwritten is made again.

#include "components/kernels/libwebp/lossy/alpha_memory.h"

#include <stdbool.h>

#define VP8LBackwardRefsClear upstream_free_list
#define VP8LHashChainClear upstream_free_matches
#define VP8LHashChainInit upstream_allocate_matches
#define VP8LGetBackwardReferences upstream_get_references
#include "src/enc/backward_references_enc.c"
#undef VP8LBackwardRefsClear
#undef VP8LHashChainClear
#undef VP8LHashChainInit
#undef VP8LGetBackwardReferences

// The table of costs is the search's only array of 64-bit numbers. By the time it is filled, the list has been read.
static void* list_memory;
#define WebPSafeMalloc(count, size) ((size) == sizeof(int64_t) ? list_memory : WebPSafeMalloc(count, size))
#define WebPSafeFree(block) ((void*)(block) == list_memory ? (void)0 : WebPSafeFree(block))
#include "src/enc/backward_references_cost_enc.c"
#undef WebPSafeMalloc
#undef WebPSafeFree

_Static_assert(sizeof(PixOrCopy) == sizeof(int64_t), "a full list is as large as the table of costs");

static PixOrCopyBlock* shared_block;
static uint32_t* match_memory;
static bool is_match_memory_free;

uint32_t* alpha_memory_open(uint32_t* spent_pixels, size_t count) {
  // The palette is coded before the picture is copied, so its list has room of its own.
  shared_block = WebPSafeMalloc(1, sizeof *shared_block + (MAX_PALETTE_SIZE + count) * sizeof(PixOrCopy));
  *shared_block = (PixOrCopyBlock){.start = (PixOrCopy*)(shared_block + 1)};
  match_memory = spent_pixels;
  is_match_memory_free = true;
  return (uint32_t*)(shared_block->start + MAX_PALETTE_SIZE);
}

void alpha_memory_close(void) {
  WebPSafeFree(shared_block);
  shared_block = NULL;
  match_memory = NULL;
  is_match_memory_free = false;
}

// The coder's first matches are those of the whole picture.
int VP8LHashChainInit(VP8LHashChain* const matches, int size) {
  if (!is_match_memory_free) return upstream_allocate_matches(matches, size);
  is_match_memory_free = false;
  *matches = (VP8LHashChain){.offset_length = match_memory, .size = size};
  return true;
}

void VP8LHashChainClear(VP8LHashChain* const matches) {
  if (match_memory && matches->offset_length == match_memory) {
    matches->offset_length = NULL;
    is_match_memory_free = true;
  }
  upstream_free_matches(matches);
}

void VP8LBackwardRefsClear(VP8LBackwardRefs* const list) {
  if (shared_block && (list->refs == shared_block || list->free_blocks == shared_block)) VP8LBackwardRefsInit(list, list->block_size);
  upstream_free_list(list);
}

// A failed allocation does not return, so no step below can fail.
typedef struct {
  int width, height;
  const uint32_t* pixels;
  const VP8LHashChain* matches;
  VP8LHashChain near_matches;
  VP8LBackwardRefs* list;
  VP8LHistogram* histogram;
} search;

static void make_list(search* self, int kind) {
  if (kind == kLZ77RLE) {
    BackwardReferencesRle(self->width, self->height, self->pixels, 0, self->list);
  } else {
    BackwardReferencesLz77(self->width, self->height, self->pixels, 0,
                           kind == kLZ77Box ? &self->near_matches : self->matches, self->list);
  }
}

static void apply_cache(search* self, int cache_bits) {
  if (cache_bits) BackwardRefsWithLocalCache(self->pixels, cache_bits, self->list);
}

static uint64_t cost_of_list(search* self, int cache_bits) {
  VP8LHistogramCreate(self->histogram, self->list, cache_bits);
  return VP8LHistogramEstimateBits(self->histogram);
}

int VP8LGetBackwardReferences(int width, int height, const uint32_t* const pixels, int quality, int low_effort, int kinds,
                              int most_cache_bits, int also_without_cache, const VP8LHashChain* const matches,
                              VP8LBackwardRefs* const list, int* const cache_bits, const WebPPicture* const picture, int percent_range,
                              int* const percent) {
  enum { kLeastQualityToTrace = 25 };
  if (also_without_cache) return WebPEncodingSetError(picture, VP8_ENC_ERROR_INVALID_CONFIGURATION);
  VP8LBackwardRefsClear(list);
  VP8LBackwardRefsInit(list, width * height);
  if (matches->offset_length == match_memory) list->free_blocks = shared_block;
  if (low_effort) return GetBackwardReferencesLowEffort(width, height, pixels, cache_bits, matches, list) != NULL;
  search self = {width, height, pixels, matches, {0}, list, VP8LAllocateHistogram(MAX_COLOR_CACHE_BITS)};

  // The box kind comes alone. The standard kind wins a tie and most else, so it goes last.
  uint64_t least_cost = UINT64_MAX;
  int best = 0;
  for (int kind = kLZ77Box; kind; kind /= 2) {
    if (!(kinds & kind)) continue;
    if (kind == kLZ77Box) {
      VP8LHashChainInit(&self.near_matches, width * height);
      BackwardReferencesLz77Box(width, height, pixels, 0, matches, &self.near_matches, list);
    } else {
      make_list(&self, kind);
    }
    int bits = most_cache_bits;
    CalculateBestCacheSize(pixels, quality, list, &bits);
    apply_cache(&self, bits);
    const uint64_t cost = cost_of_list(&self, bits);
    if (cost <= least_cost) {
      least_cost = cost;
      best = kind;
      *cache_bits = bits;
    }
  }

  bool is_overwritten = best == kLZ77RLE;
  if (best != kLZ77RLE && quality >= kLeastQualityToTrace) {
    list_memory = list->refs->start;
    VP8LBackwardReferencesTraceBackwards(width, height, pixels, *cache_bits, best == kLZ77Box ? &self.near_matches : matches, list, list);
    list_memory = NULL;
    is_overwritten = cost_of_list(&self, *cache_bits) >= least_cost;
  }
  if (is_overwritten) {
    make_list(&self, best);
    apply_cache(&self, *cache_bits);
  }
  BackwardReferences2DLocality(width, list);
  VP8LHashChainClear(&self.near_matches);
  VP8LFreeHistogram(self.histogram);
  return WebPReportProgress(picture, *percent + percent_range, percent);
}
