// Where each code block of an image lies in its file: all that is left to know once OpenJPEG has read the packets.
#ifndef COMPONENTS_KERNELS_OPENJPEG_CODED_IMAGE_H_
#define COMPONENTS_KERNELS_OPENJPEG_CODED_IMAGE_H_

#include "components/kernels/openjpeg/block_decoder.h"
#include "components/kernels/openjpeg/rows.h"

typedef struct {
  int32_t x0, y0, x1, y1;
} area;

// A tile's data is that of its parts, one after the other.
typedef struct tile_part {
  struct tile_part* next;
  const uint8_t* bytes;
  uint32_t size;
} tile_part;

typedef struct {
  uint32_t offset, size;  // In the tile's data.
} block_chunk;

typedef struct {
  int32_t planes;
  uint32_t segment_count, chunk_count;
  block_segment segments[];  // And then the chunks.
} coded_block;

typedef struct {
  block_coding coding;
  uint8_t log_width, log_height;  // Of the grid of blocks.
  int16_t most_planes;
  const coded_block** blocks;  // In rows. One with no data is NULL.
} coded_band;

// A component of a tile.
typedef struct {
  area extent;            // At the highest resolution that has packets.
  int32_t left, top;      // Where that goes in the plane.
  uint32_t full_width;    // At the resolution that was asked for.
  uint32_t levels;        // Of the wavelet, up to `extent`.
  int32_t level_shift;
  bool is_real;
  const tile_part* parts;
  coded_band* bands;  // LL, and then HL, LH and HH of each level.
} coded_component;

typedef struct coded_tile {
  struct coded_tile* next;  // In the order of decoding.
  uint32_t row;             // In the grid of tiles.
  bool has_colour_transform;
  coded_component components[];
} coded_tile;

typedef struct {
  uint32_t count, tile_rows;
  opj_image_comp_t* components;  // As in the codestream, before any palette or channel definition.
  opj_image_t channels;          // After them.
  coded_tile* tiles;
  bool has_high_throughput;
} coded_image;

void coded_image_begin(const opj_rows_setup* setup);

// As opj_decode, but it decodes no block. Returns NULL for a damaged file.
const coded_image* coded_image_read(opj_codec_t* codec, opj_stream_t* stream, opj_image_t* image);

// For a channel of that image: its component, and its palette of kPaletteSize entries or NULL.
enum { kPaletteSize = 1024 };
static inline uint32_t component_of(const opj_image_comp_t* channel) { return channel->resno_decoded; }
static inline const int32_t* palette_of(const opj_image_comp_t* channel) {
  return channel->data[kPaletteSize] == channel->data[kPaletteSize - 1] ? channel->data : NULL;
}

// The area of a subband, from that of the resolution above it.
static inline area band_area(area a, uint32_t orientation) {
  const uint32_t x = !(orientation & 1), y = !(orientation & 2);
  return (area){(int32_t)(((uint32_t)a.x0 + x) / 2), (int32_t)(((uint32_t)a.y0 + y) / 2), (int32_t)(((uint32_t)a.x1 + x) / 2),
                (int32_t)(((uint32_t)a.y1 + y) / 2)};
}

// The index of the block that holds a sample of a band.
static inline size_t block_index(const coded_band* band, area a, int32_t x, int32_t y) {
  const int w = band->log_width, h = band->log_height;
  return (size_t)((y >> h) - (a.y0 >> h)) * (size_t)(((a.x1 - 1) >> w) - (a.x0 >> w) + 1) + (size_t)((x >> w) - (a.x0 >> w));
}

#endif
