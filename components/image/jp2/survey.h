// A walk over the boxes and markers of a JPEG 2000 file, before OpenJPEG sees it.
//
// OpenJPEG allocates for every tile that a header claims before it tells the image's size, leaves
// blank the tiles that a file lacks, and passes over most kinds of profile and colour space.
#ifndef COMPONENTS_IMAGE_JP2_SURVEY_H_
#define COMPONENTS_IMAGE_JP2_SURVEY_H_

#include "components/image/jp2/boxes.h"
#include "components/image/jp2/tile_parts.h"
#include "components/sdk/decoding.h"

typedef struct {
  bool has_boxes;  // JP2, and not a raw codestream.
  jp2_facts facts;
  image_profile profile;  // For any colour space.
  codestream stream;
  tile_part_list parts;

  uint32_t reduce;         // As asked, or as far as the file has resolutions.
  uint32_t halvings;       // How many more resolutions the result is too small to need.
  axis x, y;               // After `reduce`.
  uint32_t whole_pixels;   // Before `reduce`, but no more than the limit.
  uint32_t result_pixels;  // After resizing.
} jp2_survey;

// Fills a survey of zeros, or throws. A fault among the tile-parts is only noted, if the decoding is lenient.
void jp2_take_survey(jp2_survey* survey, const image_decoding* d, uint32_t reduce);

#endif
