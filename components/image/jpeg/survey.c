#include "components/image/jpeg/survey.h"

#include "components/image/jpeg/markers.h"

// Returns 0 for a marker that has no segment. It needs four bytes.
static size_t length_at(const uint8_t* marker) { return marker[1] < kFirstWithLength ? 0 : (size_t)marker[2] << 8 | marker[3]; }

const uint8_t* find_frame(const uint8_t* file, size_t size) {
  const uint8_t *at = file + 2, *const end = file + size;
  while (end - (at = find_marker(at, end)) >= 4 && !starts_frame(at[1]) && 2 + length_at(at) <= (size_t)(end - at)) at += 2 + length_at(at);
  return at;
}

const uint8_t* end_of_short_scan(j_decompress_ptr jpeg) {
  if (jpeg->arith_code) return NULL;
  size_t blocks = 0;
  for (int i = 0; i < jpeg->comps_in_scan; ++i) blocks += jpeg->cur_comp_info[i]->width_in_blocks * jpeg->cur_comp_info[i]->height_in_blocks;
  // No Huffman code is shorter than a bit.
  const size_t wanted = blocks / 8, size = jpeg->src->bytes_in_buffer;
  const uint8_t *const data = jpeg->src->next_input_byte, *const end = find_marker(data, data + (size < wanted ? size : wanted));
  return (size_t)(end - data) < wanted ? end : NULL;
}

// Notes in `finished` the coefficients whose last bit a scan of the component gives.
static void note_band(j_decompress_ptr jpeg, int first, int last, int lowest_bit, uint64_t* finished) {
  const uint64_t band = UINT64_MAX << (first & 63) & UINT64_MAX >> (~last & 63);
  *finished = !jpeg->progressive_mode ? UINT64_MAX : lowest_bit ? *finished & ~band : *finished | band;
}

static void note_scan(j_decompress_ptr jpeg, const uint8_t* header, size_t size, uint64_t finished[]) {
  if (!size || size != 4 + 2u * header[0]) return;
  const uint8_t* const band = header + size - 3;
  for (const uint8_t* id = header + 1; id < band; id += 2) {
    for (int c = 0; c < jpeg->num_components; ++c) {
      if (jpeg->comp_info[c].component_id != *id) continue;
      note_band(jpeg, band[0], band[1], band[2] & 15, &finished[c]);
      break;
    }
  }
}

scan_survey survey_scans(j_decompress_ptr jpeg) {
  uint64_t finished[MAX_COMPONENTS] = {0};
  for (int i = 0; i < jpeg->comps_in_scan; ++i) note_band(jpeg, jpeg->Ss, jpeg->Se, jpeg->Al, &finished[jpeg->cur_comp_info[i]->component_index]);

  const uint8_t *at = jpeg->src->next_input_byte, *const end = at + jpeg->src->bytes_in_buffer;
  while (end - (at = find_marker(at, end)) >= 4 && at[1] != kEndOfImage) {
    // libjpeg reads no segment after a file's only scan, so a false length there must not hide the end.
    const size_t length = jpeg_has_multiple_scans(jpeg) ? length_at(at) : 0;
    if (length > (size_t)(end - at) - 2) break;
    if (at[1] == kStartOfScan && length >= 2) note_scan(jpeg, at + 4, length - 2, finished);
    at += 2 + length;
  }

  scan_survey survey = {.has_all_scans = true, .has_end_marker = at < end && at[1] == kEndOfImage};
  for (int c = 0; c < jpeg->num_components; ++c) survey.has_all_scans &= finished[c] == UINT64_MAX;
  return survey;
}
