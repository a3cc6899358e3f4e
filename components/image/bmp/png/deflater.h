// Compresses rows into a zlib stream, and holds only a band of them.
#ifndef COMPONENTS_IMAGE_BMP_PNG_DEFLATER_H_
#define COMPONENTS_IMAGE_BMP_PNG_DEFLATER_H_

#include "components/image/bmp/png/matches.h"

typedef struct deflater deflater;

// Call these within image_guard, which frees the result. It serves any number of streams in turn.
deflater* deflater_new(void);

// Starts a stream of this many rows, for which there is room up to `end`. A row is one byte and then pixels.
void deflater_begin(deflater* d, match_rules rules, uint32_t rows, uint8_t* out, uint8_t* end);

// Returns where to write the next row, with kMatchMargin bytes to spare.
uint8_t* deflater_row(deflater* d);

// Returns the stream's end. It throws IMAGE_OUTPUT_FULL if that did not fit.
uint8_t* deflater_end(deflater* d);

#endif
