// Takes the place of j2k.c, which it includes with three changes, so that opj_decode reads every header and packet
// but neither copies nor decodes any data:
//
// - The data of a tile-part is left in the file.
// - Where a tile would be decoded, its code blocks are noted.
// - Each plane is a short ramp. jp2.c then checks and applies the palette and the channel definitions to the ramps,
//   which tells what each channel is made of.

#include "components/kernels/openjpeg/coded_image.h"

#include "components/kernels/openjpeg/scratch_heap.h"
#include "wasm_rules/libs/guard/guard.h"

#define opj_j2k_decode upstream_j2k_decode
#define opj_tcd_decode_tile note_tile
#define opj_j2k_get_tile unused_get_tile
#define j2k_get_cstr_index unused_get_index
#define j2k_get_cstr_info unused_get_info
#include "opj_includes.h"

static void* new_part_list(void);
static OPJ_SIZE_T note_part(opj_stream_private_t* stream, OPJ_SIZE_T size, opj_event_mgr_t* events);

#define READS_TILE_DATA (__builtin_strcmp(__func__, "opj_j2k_read_sod") == 0)
#define opj_malloc(size) (READS_TILE_DATA ? new_part_list() : opj_malloc(size))
#define opj_realloc(block, size) (READS_TILE_DATA ? (void*)(block) : opj_realloc(block, size))
#define opj_stream_read_data(stream, to, size, events) \
  (READS_TILE_DATA ? note_part(stream, size, events) : opj_stream_read_data(stream, to, size, events))
#include "j2k.c"
#undef opj_j2k_decode
#undef opj_j2k_get_tile
#undef j2k_get_cstr_index
#undef j2k_get_cstr_info

// rows.h has no use for these, but a codec's table of functions would keep their 3 KB in the module.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
OPJ_BOOL opj_j2k_get_tile(opj_j2k_t* j2k, opj_stream_private_t* stream, opj_image_t* image, opj_event_mgr_t* events, OPJ_UINT32 tile) {
  __builtin_trap();
}
opj_codestream_index_t* j2k_get_cstr_index(opj_j2k_t* j2k) { __builtin_trap(); }
opj_codestream_info_v2_t* j2k_get_cstr_info(opj_j2k_t* j2k) { __builtin_trap(); }
#pragma GCC diagnostic pop

// What OpenJPEG holds as a tile's data.
typedef struct {
  tile_part *first, *last;
} part_list;

static struct {
  const uint8_t* file;
  opj_j2k_t* j2k;
  coded_image* image;
  coded_tile** end_of_tiles;
  uint8_t* spare;
  size_t spare_size;
} reading;

// Zeroed memory that lasts as long as the guard. Most records are smaller than the heap's own headers.
static void* keep(size_t size) {
  enum { kBatch = 16384 };
  size = (size + sizeof(void*) - 1) & -sizeof(void*);
  if (size > kBatch / 8) return wasm_guard_calloc(1, size);
  if (size > reading.spare_size) reading.spare = wasm_guard_calloc(1, reading.spare_size = kBatch);
  return reading.spare + (reading.spare_size -= size);
}

static void* new_part_list(void) { return opj_calloc(1, sizeof(part_list)); }

// In OpenJPEG's strict mode, which is its default, the caller has checked that the file holds `size` more bytes.
static OPJ_SIZE_T note_part(opj_stream_private_t* stream, OPJ_SIZE_T size, opj_event_mgr_t* events) {
  part_list* const list = (part_list*)reading.j2k->m_cp.tcps[reading.j2k->m_current_tile_number].m_data;
  tile_part* const part = keep(sizeof *part);
  *part = (tile_part){NULL, reading.file + opj_stream_tell(stream), (uint32_t)size};
  *(list->last ? &list->last->next : &list->first) = part;
  list->last = part;
  return (OPJ_SIZE_T)opj_stream_skip(stream, (OPJ_OFF_T)size, events);
}

static const coded_block* note_block(const opj_tcd_cblk_dec_t* from, const uint8_t* data) {
  coded_block* const block = keep(sizeof *block + from->real_num_segs * sizeof(block_segment) + from->numchunks * sizeof(block_chunk));
  *block = (coded_block){(int32_t)from->numbps, from->real_num_segs, from->numchunks};
  for (uint32_t i = 0; i < block->segment_count; ++i) {
    block->segments[i] = (block_segment){from->segs[i].len, from->segs[i].real_num_passes};
  }
  block_chunk* const chunks = (block_chunk*)(block->segments + block->segment_count);
  for (uint32_t i = 0; i < block->chunk_count; ++i) chunks[i] = (block_chunk){(uint32_t)(from->chunks[i].data - data), from->chunks[i].len};
  return block;
}

static bool is_decodable(const opj_tccp_t* style, const opj_tcd_cblk_dec_t* block) {
  return style->cblksty & kHighThroughput ? !style->roishift : (int32_t)((uint32_t)style->roishift + block->numbps) <= kMostBitPlanes;
}

static bool note_band(opj_tcd_t* tcd, uint32_t component, uint32_t level, const opj_tcd_band_t* from, const uint8_t* data,
                      coded_band* band) {
  const opj_tccp_t* const style = tcd->tcp->tccps + component;
  const opj_tcd_resolution_t* const resolution = tcd->tcd_image->tiles->comps[component].resolutions + level;
  const area a = {from->x0, from->y0, from->x1, from->y1};
  *band = (coded_band){
      .coding = {style->qmfbid ? 0 : from->stepsize / 2, (uint8_t)from->bandno, (uint8_t)style->cblksty, (uint8_t)style->roishift},
      .log_width = (uint8_t)opj_uint_min(style->cblkw, style->prcw[level] - (level > 0)),
      .log_height = (uint8_t)opj_uint_min(style->cblkh, style->prch[level] - (level > 0)),
      .most_planes = (int16_t)from->numbps,
  };
  if (style->cblksty & kHighThroughput) reading.image->has_high_throughput = true;
  const bool is_empty = a.x0 == a.x1 || a.y0 == a.y1;
  if (!is_empty) band->blocks = keep((block_index(band, a, a.x1 - 1, a.y1 - 1) + 1) * sizeof *band->blocks);
  for (uint32_t p = 0; p < resolution->pw * resolution->ph; ++p) {
    const opj_tcd_precinct_t* const precinct = from->precincts + p;
    for (uint32_t i = 0; i < precinct->cw * precinct->ch; ++i) {
      const opj_tcd_cblk_dec_t* const b = precinct->cblks.dec + i;
      if (!is_decodable(style, b) && opj_tcd_is_subband_area_of_interest(tcd, component, level, from->bandno, b->x0, b->y0, b->x1, b->y1)) {
        return false;
      }
      if (b->numchunks && b->x0 < b->x1 && b->y0 < b->y1) band->blocks[block_index(band, a, b->x0, b->y0)] = note_block(b, data);
    }
  }
  return true;
}

// Whether opj_decode would hand over the only tile's samples as they are, or else copy each tile to its place.
static bool is_one_tile(const opj_cp_t* grid, const opj_image_t* image) {
  return grid->tw * grid->th == 1 && !(grid->tx0 | grid->ty0 | image->x0 | image->y0) && image->x1 == grid->tdx && image->y1 == grid->tdy;
}

static const opj_tcd_resolution_t* wanted_resolution(const opj_tcd_tilecomp_t* c) {
  return c->resolutions + c->minimum_num_resolutions - 1;
}

static uint64_t sample_count(const opj_tcd_tilecomp_t* c) {
  const opj_tcd_resolution_t* const r = wanted_resolution(c);
  return (uint64_t)(r->x1 - r->x0) * (uint64_t)(r->y1 - r->y0);
}

// Finds a component's place in its plane, and marks the plane as decoded. It fails wherever the copy would.
static bool place_component(opj_tcd_t* tcd, uint32_t index, coded_component* c) {
  opj_image_comp_t* const plane = reading.j2k->m_output_image->comps + index;
  if (!sample_count(tcd->tcd_image->tiles->comps + index) || is_one_tile(tcd->cp, reading.j2k->m_output_image)) return true;
  c->left = c->extent.x0 - (int32_t)opj_uint_ceildivpow2(plane->x0, plane->factor);
  c->top = c->extent.y0 - (int32_t)opj_uint_ceildivpow2(plane->y0, plane->factor);
  const int32_t right = c->left + (c->extent.x1 - c->extent.x0), bottom = c->top + (c->extent.y1 - c->extent.y0);
  if (!plane->data) plane->data = opj_image_data_alloc(1);
  return right >= 0 && bottom >= 0;
}

static bool note_component(opj_tcd_t* tcd, uint32_t index, const uint8_t* data, coded_component* c) {
  const opj_tcd_tilecomp_t* const from = tcd->tcd_image->tiles->comps + index;
  c->levels = tcd->image->comps[index].resno_decoded;
  const opj_tcd_resolution_t* const top = from->resolutions + c->levels;
  c->extent = (area){top->x0, top->y0, top->x1, top->y1};
  c->full_width = (uint32_t)(wanted_resolution(from)->x1 - wanted_resolution(from)->x0);
  c->level_shift = tcd->tcp->tccps[index].m_dc_level_shift;
  c->is_real = !tcd->tcp->tccps[index].qmfbid;
  coded_band* band = c->bands = keep((3 * from->minimum_num_resolutions - 2) * sizeof *band);
  for (uint32_t level = 0; level < from->minimum_num_resolutions; ++level) {
    for (uint32_t i = 0; i < from->resolutions[level].numbands; ++i) {
      if (!note_band(tcd, index, level, from->resolutions[level].bands + i, data, band++)) return false;
    }
  }
  return place_component(tcd, index, c);
}

static bool suits_colour_transform(const opj_tcd_t* tcd) {
  const opj_tcd_tilecomp_t* const c = tcd->tcd_image->tiles->comps;
  for (int i = 1; i < 3; ++i) {
    if (c[i].minimum_num_resolutions != c->minimum_num_resolutions || sample_count(c + i) != sample_count(c)) return false;
    if (tcd->image->comps[i].resno_decoded != tcd->image->comps->resno_decoded) return false;
  }
  return true;
}

// Has the signature of opj_tcd_decode_tile, whose place it takes.
OPJ_BOOL note_tile(opj_tcd_t* tcd, OPJ_UINT32 x0, OPJ_UINT32 y0, OPJ_UINT32 x1, OPJ_UINT32 y1, OPJ_UINT32 chosen_count,
                   const OPJ_UINT32* chosen, OPJ_BYTE* list, OPJ_UINT32 size, OPJ_UINT32 number, opj_codestream_index_t* index,
                   opj_event_mgr_t* events) {
  (void)chosen_count;
  (void)chosen;
  tcd->tcp = tcd->cp->tcps + (tcd->tcd_tileno = number);
  tcd->win_x0 = x0;
  tcd->win_y0 = y0;
  tcd->win_x1 = x1;
  tcd->win_y1 = y1;
  tcd->whole_tile_decoding = true;

  // The reader of packets needs the data in one piece.
  const tile_part* const parts = ((part_list*)list)->first;
  uint8_t* const joined = parts->next ? opj_malloc(size) : NULL;
  uint32_t used = 0;
  for (const tile_part* part = parts; joined && part; used += part->size, part = part->next) memcpy(joined + used, part->bytes, part->size);
  const uint8_t* const data = joined ? joined : parts->bytes;
  opj_t2_t packets = {tcd->image, tcd->cp};
  if (!opj_t2_decode_packets(tcd, &packets, number, tcd->tcd_image->tiles, (OPJ_BYTE*)data, &used, size, index, events)) return false;

  const uint32_t count = tcd->image->numcomps;
  coded_tile* const tile = *reading.end_of_tiles = keep(sizeof *tile + count * sizeof(coded_component));
  reading.end_of_tiles = &tile->next;
  tile->row = number / tcd->cp->tw;
  tile->has_colour_transform = tcd->tcp->mct && count >= 3;
  for (uint32_t i = 0; i < count; ++i) {
    tile->components[i].parts = parts;
    if (!note_component(tcd, i, data, tile->components + i)) return false;
  }
  opj_free(joined);
  return !tile->has_colour_transform || suits_colour_transform(tcd);
}

OPJ_BOOL opj_j2k_decode(opj_j2k_t* j2k, opj_stream_private_t* stream, opj_image_t* image, opj_event_mgr_t* events) {
  reading.j2k = j2k;
  if (!upstream_j2k_decode(j2k, stream, image, events)) return false;
  reading.image->count = image->numcomps;
  reading.image->tile_rows = j2k->m_cp.th;
  reading.image->components = keep(image->numcomps * sizeof *image->comps);
  for (uint32_t i = 0; i < image->numcomps; ++i) {
    opj_image_comp_t* const plane = image->comps + i;
    reading.image->components[i] = *plane;
    plane->resno_decoded = i;
    if (!plane->w || !plane->h) continue;
    // One longer than any palette, which so makes the last two equal.
    plane->w = kPaletteSize + 1;
    plane->h = 1;
    plane->data = opj_image_data_alloc(plane->w * sizeof *plane->data);
    for (int32_t x = 0; x <= kPaletteSize; ++x) plane->data[x] = x;
  }
  return true;
}

void coded_image_begin(const opj_rows_setup* setup) {
  memset(&reading, 0, sizeof reading);
  reading.file = setup->file;
  scratch_heap_use(setup->scratch, setup->scratch_size);
}

const coded_image* coded_image_read(opj_codec_t* codec, opj_stream_t* stream, opj_image_t* image) {
  reading.image = keep(sizeof *reading.image);
  reading.end_of_tiles = &reading.image->tiles;
  if (!opj_decode(codec, stream, image)) return NULL;
  for (opj_image_comp_t* channel = image->comps; channel < image->comps + image->numcomps; ++channel) {
    channel->w = reading.image->components[component_of(channel)].w;
    channel->h = reading.image->components[component_of(channel)].h;
  }
  const size_t size = image->numcomps * sizeof *image->comps;
  reading.image->channels = *image;
  reading.image->channels.comps = memcpy(keep(size), image->comps, size);
  opj_destroy_codec(codec);
  scratch_heap_use(NULL, 0);
  return reading.image;
}
