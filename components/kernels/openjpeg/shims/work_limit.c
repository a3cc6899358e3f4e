// Work is counted in steps, each about 16 bytes of memory or the time to fill them with a record. The counts are
// doubles, which no header can overflow.

#include "components/kernels/openjpeg/shims/work_limit.h"

#include "opj_includes.h"
#include "wasm_rules/libs/guard/guard.h"

// A whole file has a byte for each packet, which pays for that packet and its precinct. The pixels pay for code blocks
// of any size.
enum { kAllowedToAnyFile = 1 << 19, kAllowedPerPixel = 3, kAllowedPerByte = 128 };

enum {
  kStepsPerResolution = 64,
  kStepsPerRecord = 8,  // Of a code block, or of a precinct in one subband.
  kStepsPerPacket = 4,
  kStepsPerBlockInPacket = 2,
  kStepsPerPosition = 4,
  kSkipsPerStep = 4,  // A turn of a loop that finds nothing to do.
  kFlagsPerStep = 8,  // Of those that tell which packets have been read.
};

static struct {
  double steps_left;
  int refusal;
} limit;

static void spend(double steps) {
  if ((limit.steps_left -= steps) < 0) wasm_throw(limit.refusal);
}

// A tile on one axis of the reference grid.
typedef struct {
  uint32_t start, end;
  uint64_t least_precinct;
} axis;

static axis tile_axis(uint32_t start, uint32_t size, uint32_t image_start, uint32_t image_end) {
  return (axis){opj_uint_max(start, image_start), opj_uint_min(opj_uint_adds(start, size), image_end), UINT32_MAX};
}

// Counts the cells of 2^log samples that a tile touches, where samples are `spacing` apart.
static double count_cells(const axis* a, uint64_t spacing, uint32_t log) {
  const uint64_t first = (a->start + spacing - 1) / spacing, end = (a->end + spacing - 1) / spacing;
  return first < end ? (double)(((end - 1) >> log) - (first >> log) + 1) : 0;
}

static double count_precincts(axis* a, uint64_t spacing, uint32_t log) {
  if (spacing << log < a->least_precinct) a->least_precinct = spacing << log;
  return count_cells(a, spacing, log);
}

static double count_positions(const axis* a) { return (a->end - a->start) / (double)a->least_precinct + 1; }

typedef struct {
  double precincts, blocks, most_precincts;
  double positions;  // Where a progression by position looks for precincts.
  uint32_t most_resolutions;
} tile_counts;

static tile_counts spend_on_records(const opj_tcd_t* tcd, uint32_t tile) {
  const opj_cp_t* const grid = tcd->cp;
  const opj_image_t* const image = tcd->image;
  axis x = tile_axis(grid->tx0 + tile % grid->tw * grid->tdx, grid->tdx, image->x0, image->x1);
  axis y = tile_axis(grid->ty0 + tile / grid->tw * grid->tdy, grid->tdy, image->y0, image->y1);
  tile_counts counts = {0};
  for (uint32_t c = 0; c < image->numcomps; ++c) {
    const opj_tccp_t* const style = grid->tcps[tile].tccps + c;
    counts.most_resolutions = opj_uint_max(counts.most_resolutions, style->numresolutions);
    for (uint32_t r = 0; r < style->numresolutions; ++r) {
      const uint32_t level = style->numresolutions - 1 - r, halved = r > 0, bands = halved ? 3 : 1;
      const uint64_t dx = (uint64_t)image->comps[c].dx << level, dy = (uint64_t)image->comps[c].dy << level;
      const double precincts = count_precincts(&x, dx, style->prcw[r]) * count_precincts(&y, dy, style->prch[r]);
      const double blocks = bands * count_cells(&x, dx, opj_uint_min(style->cblkw + halved, style->prcw[r])) *
                            count_cells(&y, dy, opj_uint_min(style->cblkh + halved, style->prch[r]));
      spend(kStepsPerResolution + kStepsPerRecord * (bands * precincts + blocks));
      counts.precincts += precincts;
      counts.blocks += blocks;
      if (precincts > counts.most_precincts) counts.most_precincts = precincts;
    }
  }
  counts.positions = count_positions(&x) * count_positions(&y);
  return counts;
}

static void spend_on_tile(const opj_tcd_t* tcd, OPJ_UINT32 tile) {
  const opj_tcp_t* const coding = tcd->cp->tcps + tile;
  const tile_counts counts = spend_on_records(tcd, tile);
  const double layers = coding->numlayers, components = tcd->image->numcomps;
  spend(layers * (kStepsPerPacket * counts.precincts + kStepsPerBlockInPacket * counts.blocks));
  spend(layers * components * counts.most_resolutions * counts.most_precincts / kFlagsPerStep);

  // Each progression may pass over every packet again.
  for (uint32_t i = 0; i <= coding->numpocs; ++i) {
    const OPJ_PROG_ORDER order = coding->POC ? coding->pocs[i].prg : coding->prg;
    const double resolutions = coding->POC ? coding->pocs[i].resno1 : counts.most_resolutions;
    const double rounds = order == OPJ_LRCP || order == OPJ_RLCP ? layers / kSkipsPerStep : kStepsPerPosition * counts.positions;
    spend(rounds * resolutions * components + layers * counts.precincts / kSkipsPerStep);
  }

  // strips.c looks at every tile wherever a row of them starts.
  spend(components * tcd->cp->th / kSkipsPerStep);
}

void opj_limit_work(uint32_t pixels, uint32_t file_size, int refusal) {
  limit.steps_left = kAllowedToAnyFile + (double)kAllowedPerPixel * pixels + (double)kAllowedPerByte * file_size;
  limit.refusal = refusal;
  opj_work_hooks = (opj_work_hooks_t){spend_on_tile, spend};
}
