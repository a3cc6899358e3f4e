// Upstream's Huffman tables, and the way from staged words to the destination.

#include "components/kernels/mozjpeg/bit_writer.h"

JHUFF_TBL* huffman_table(const encoder* e, bool dc, uint32_t table) {
  return (dc ? e->jpeg->dc_huff_tbl_ptrs : e->jpeg->ac_huff_tbl_ptrs)[table];
}

void derive_codes(const encoder* e, bool dc, uint32_t table, c_derived_tbl* codes) {
  memset(codes, 0, sizeof *codes);
  jpeg_make_c_derived_tbl(e->jpeg, dc, (int)table, &codes);
}

static void write_bytes(j_compress_ptr jpeg, const uint8_t* bytes, size_t count) {
  for (struct jpeg_destination_mgr* const out = jpeg->dest; count;) {
    const size_t piece = MIN(count, out->free_in_buffer);
    memcpy(out->next_output_byte, bytes, piece);
    bytes += piece;
    count -= piece;
    out->next_output_byte += piece;
    out->free_in_buffer -= piece;
    if (!out->free_in_buffer && !out->empty_output_buffer(jpeg)) ERREXIT(jpeg, JERR_CANT_SUSPEND);
  }
}

NEVER_INLINE void drain_bytes(encoder* e, uint32_t count) {
  const uint8_t* const words = (const uint8_t*)(e->staged + 1);
  uint8_t* out = e->stuffed;
  for (uint32_t at = 0; at < count; at += 16) {
    const v128_t big_endian = wasm_i8x16_make(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    const v128_t bytes = wasm_i8x16_swizzle(wasm_v128_load(words + at), big_endian);
    if (count - at >= 16 && !wasm_i8x16_bitmask(wasm_i8x16_eq(bytes, wasm_u8x16_splat(0xff)))) {
      wasm_v128_store(out, bytes);
      out += 16;
      continue;
    }
    for (uint32_t i = at; i < MIN(at + 16, count); ++i) {
      const uint8_t byte = words[i ^ 3];
      out[1] = 0;
      out[0] = byte;
      out += 1 + (byte == 0xff);
    }
  }
  write_bytes(e->jpeg, e->stuffed, (size_t)(out - e->stuffed));
}

void finish_bits(encoder* e, bit_writer w) {
  const uint32_t count = divide_up(w.count, 8);
  put_bits(e, &w, UINT32_MAX, 32);
  drain_bytes(e, count);
}
