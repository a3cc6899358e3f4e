// Makes rows of pixels from the strips of luma and chroma that libwebp decodes.
#ifndef COMPONENTS_IMAGE_WEBP_LOSSY_H_
#define COMPONENTS_IMAGE_WEBP_LOSSY_H_

#include "components/image/webp/rows.h"

// Returns NULL, or the place of a fault.
const uint8_t* webp_decode_lossy(const webp_frame* frame, bool red_first, row_sink* sink);

#endif
