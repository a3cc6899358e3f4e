// What the boxes of a JP2 file say of its picture, as the survey and the header component both read them.
#ifndef COMPONENTS_IMAGE_JP2_BOXES_H_
#define COMPONENTS_IMAGE_JP2_BOXES_H_

#include "components/image/jp2/syntax.h"

typedef enum { kSpaceUnstated, kSpaceUnknown, kSpaceGray, kSpaceRgb, kSpaceExtendedRgb, kSpaceRomm, kSpaceYcc, kSpaceCmyk } jp2_space;

// It fits a header component's notes, and starts as zeros.
typedef struct {
  uint16_t colour_rank;  // Of the colour box that counts.
  uint8_t space;         // A jp2_space. A profile for gray or RGB leaves it unstated.
  uint8_t orientation;
  uint8_t palette_columns;
  uint8_t other_channels;  // Those that are defined, and not as colours.
  uint8_t declares_alpha;
} jp2_facts;

// No more of a box's content is read for its facts, so that it fits a header component's piece.
enum { kMostBoxRead = 1 << 16 };

bool jp2_box_has_facts(const uint8_t* box);

// Takes a box's header, which `size` bytes of its content follow. Returns whether it is now the colour box that counts.
bool jp2_note_box(jp2_facts* facts, const uint8_t* box, uint32_t size);

// The profile in a colour box of `size` bytes of content, if it has one.
image_profile jp2_profile_in(const uint8_t* box, uint32_t size);

// Whether the picture has a channel of alpha, for a codestream with this many components.
bool jp2_has_alpha(jp2_facts facts, uint32_t components);

#endif
