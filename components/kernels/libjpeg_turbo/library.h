// libjpeg-turbo's private interfaces, whose headers include nothing that they need.
#ifndef COMPONENTS_KERNELS_LIBJPEG_TURBO_LIBRARY_H_
#define COMPONENTS_KERNELS_LIBJPEG_TURBO_LIBRARY_H_

#include <stdbool.h>
#include <stdint.h>

#include "components/kernels/simd128.h"

#define JPEG_INTERNALS
#include "jinclude.h"
#include "jpeglib.h"
#include "jsimd.h"

enum { kLast = 63 };  // The last position in a block.

// Returns zeroed memory that lasts as long as the image.
static inline void* allocate(j_decompress_ptr jpeg, size_t size) {
  return memset(jpeg->mem->alloc_large((j_common_ptr)jpeg, JPOOL_IMAGE, size), 0, size);
}

// A call to the coefficient controller does one iMCU row, which in a scan of one component is several rows of MCUs.
static inline uint32_t most_mcu_rows(j_decompress_ptr jpeg) { return jpeg->comps_in_scan == 1 ? jpeg->cur_comp_info[0]->v_samp_factor : 1; }
static inline uint32_t first_mcu_row(j_decompress_ptr jpeg) { return jpeg->input_iMCU_row * most_mcu_rows(jpeg); }
static inline uint32_t mcu_rows(j_decompress_ptr jpeg) { return MIN(most_mcu_rows(jpeg), jpeg->MCU_rows_in_scan - first_mcu_row(jpeg)); }

static inline int finish_row(j_decompress_ptr jpeg) {
  if (++jpeg->input_iMCU_row < jpeg->total_iMCU_rows) return JPEG_ROW_COMPLETED;
  jpeg->inputctl->finish_input_pass(jpeg);
  return JPEG_SCAN_COMPLETED;
}

// These take over methods of the coefficient controller, and keep their state in `client_data`.
void attach_sequential(j_decompress_ptr jpeg);
void attach_progressive(j_decompress_ptr jpeg);

#endif
