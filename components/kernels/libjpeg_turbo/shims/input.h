// What libjpeg-turbo's interface lacks for moving about in a file that is all in memory.
#ifndef COMPONENTS_KERNELS_LIBJPEG_TURBO_SHIMS_INPUT_H_
#define COMPONENTS_KERNELS_LIBJPEG_TURBO_SHIMS_INPUT_H_

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>  // Before jpeglib.h, which names FILE.

#include "jpeglib.h"

enum { kMarker = 0xff, kFirstRestart = 0xd0 };

static inline bool is_restart(uint8_t code) { return (code & ~7) == kFirstRestart; }

// Returns the next marker that is no restart, or `end`.
const uint8_t* find_marker(const uint8_t* at, const uint8_t* end);

// These two are for a file whose header has been read.
bool is_lossless(j_decompress_ptr jpeg);

// Returns where the MCU that a Huffman decoder is reading begins, however far it has read ahead.
const uint8_t* start_of_mcu(j_decompress_ptr jpeg);

// Leaves the scan that has just begun unread.
void pass_over_scan(j_decompress_ptr jpeg);

// Has libjpeg take the coefficients so far for all that there are.
void end_input(j_decompress_ptr jpeg);

#endif
