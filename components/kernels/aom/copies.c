// The table in which a screenshot's blocks find their copies. It has one array for each size of block, and not one for each bucket.

#include "components/kernels/aom/library.h"

enum { kSizes = 6, kBuckets = 1 << 16, kMostInBucket = 256 };

typedef struct {
  uint32_t starts[kBuckets];
  uint16_t counts[kBuckets];
  block_hash blocks[];
} buckets;

static buckets** sizes_of(const hash_table* table) { return (buckets**)table->p_lookup_table; }

void __wrap_av1_hash_table_destroy(hash_table* table) {
  ROLLED for (int size = 0; sizes_of(table) && size < kSizes; ++size) aom_free(sizes_of(table)[size]);
  aom_free(table->p_lookup_table);
  table->p_lookup_table = NULL;
}

bool __wrap_av1_hash_table_create(hash_table* table) {
  __wrap_av1_hash_table_destroy(table);
  return (table->p_lookup_table = aom_calloc(kSizes, sizeof(buckets*)));
}

typedef struct {
  const uint32_t* hashes;
  int stride, columns, rows;
} places;

// Returns buckets with room for the blocks that each will keep.
static buckets* new_buckets(places p) {
  uint16_t* const counts = aom_calloc(kBuckets, sizeof *counts);
  if (!counts) return NULL;
  uint32_t total = 0;
  for (int y = 0; y < p.rows; ++y) {
    ROLLED for (int x = 0; x < p.columns; ++x) {
      uint16_t* const count = counts + p.hashes[y * p.stride + x] % kBuckets;
      if (*count < kMostInBucket) ++*count, ++total;
    }
  }
  buckets* const b = aom_malloc(sizeof *b + total * sizeof *b->blocks);
  ROLLED for (uint32_t i = 0, start = 0; b && i < kBuckets; start += counts[i++]) b->starts[i] = start, b->counts[i] = 0;
  aom_free(counts);
  return b;
}

NEVER_INLINE static void add_lattice(buckets* b, places p, int left, int top, int step) {
  for (int x = left; x < p.columns; x += step) {
    ROLLED for (int y = top; y < p.rows; y += step) {
      const uint32_t hash = p.hashes[y * p.stride + x], bucket = hash % kBuckets;
      if (b->counts[bucket] < kMostInBucket) b->blocks[b->starts[bucket] + b->counts[bucket]++] = (block_hash){(int16_t)x, (int16_t)y, hash};
    }
  }
}

// A bucket keeps the first blocks that come, so they come from ever finer lattices.
bool __wrap_av1_add_to_hash_map_by_row_with_precal_data(hash_table* table, const uint32_t* hashes, int width, int height, int side) {
  const places p = {hashes, width, width - side + 1, height - side + 1};
  buckets* const b = sizes_of(table)[__builtin_ctz(side) - 2] = new_buckets(p);
  if (!b) return false;
  add_lattice(b, p, 0, 0, side);
  for (int step = side; step > 1; step /= 2) {
    add_lattice(b, p, step / 2, 0, step);
    add_lattice(b, p, 0, step / 2, step);
    add_lattice(b, p, step / 2, step / 2, step);
  }
  return true;
}

int32_t __wrap_av1_hash_table_count(const hash_table* table, uint32_t key) {
  const buckets* const b = sizes_of(table)[key / kBuckets];
  return b ? b->counts[key % kBuckets] : 0;
}

Iterator __wrap_av1_hash_get_first_iterator(hash_table* table, uint32_t key) {
  buckets* const b = sizes_of(table)[key / kBuckets];
  return (Iterator){b->blocks + b->starts[key % kBuckets], sizeof *b->blocks};
}
