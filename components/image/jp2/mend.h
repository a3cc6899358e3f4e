// Makes a valid codestream of the start of one, so that OpenJPEG needs to relax no check.
//
// Past the end of a tile's data, OpenJPEG reads empty packets. So a tile may end after any packet, unless each
// packet's header must end with a marker.
#ifndef COMPONENTS_IMAGE_JP2_MEND_H_
#define COMPONENTS_IMAGE_JP2_MEND_H_

#include "components/image/jp2/tile_parts.h"

// `copy` has the stream's first `size` bytes, and room for an end marker. It is mended in place, and becomes the stream's file.
void jp2_mend(codestream* stream, uint8_t* copy, uint32_t size);

#endif
