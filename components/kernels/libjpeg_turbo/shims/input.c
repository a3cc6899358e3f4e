#define JPEG_INTERNALS
#include "components/kernels/libjpeg_turbo/shims/input.h"

#include <string.h>

#include "jdhuff.h"

const uint8_t* find_marker(const uint8_t* at, const uint8_t* end) {
  for (; end - at >= 2 && (at = memchr(at, kMarker, (size_t)(end - at - 1))); ++at) {
    if (at[1] && at[1] != kMarker && !is_restart(at[1])) return at;
  }
  return end;
}

bool is_lossless(j_decompress_ptr jpeg) { return jpeg->master->lossless; }

const uint8_t* start_of_mcu(j_decompress_ptr jpeg) {
  // How each of the three Huffman decoders begins.
  const struct {
    struct jpeg_entropy_decoder methods;
    bitread_perm_state reader;
  }* const decoder = (const void*)jpeg->entropy;
  const uint8_t* at = jpeg->src->next_input_byte;
  if (jpeg->unread_marker && at[-1] == jpeg->unread_marker && at[-2] == kMarker) at -= 2;
  for (int bits = decoder->reader.bits_left; bits > 0; bits -= 8) at -= !at[-1] && at[-2] == kMarker ? 2 : 1;
  return at;
}

static void end_scan(j_decompress_ptr jpeg) {
  jpeg->input_iMCU_row = jpeg->total_iMCU_rows;
  jpeg->inputctl->finish_input_pass(jpeg);
}

void pass_over_scan(j_decompress_ptr jpeg) {
  const uint8_t* const end = jpeg->src->next_input_byte + jpeg->src->bytes_in_buffer;
  jpeg->src->next_input_byte = find_marker(jpeg->src->next_input_byte, end);
  jpeg->src->bytes_in_buffer = (size_t)(end - jpeg->src->next_input_byte);
  jpeg->master->last_good_iMCU_row = jpeg->total_iMCU_rows - 1;
  end_scan(jpeg);
}

void end_input(j_decompress_ptr jpeg) {
  end_scan(jpeg);
  jpeg->inputctl->eoi_reached = TRUE;
}
