// A walk over the boxes and markers of a JPEG 2000 file, before OpenJPEG sees it.
//
// OpenJPEG allocates for every tile that a header claims before it tells the image's size, leaves
// blank the tiles that a file lacks, and passes over most kinds of profile and colour space.
#ifndef COMPONENTS_IMAGE_JP2_SURVEY_H_
#define COMPONENTS_IMAGE_JP2_SURVEY_H_

#include "components/sdk/image.h"
#include "wasm_rules/qip/job.h"

typedef struct {
  bool has_boxes;         // JP2, and not a raw codestream.
  uint32_t reduce;        // As asked, or as far as the file has resolutions.
  uint32_t whole_pixels;  // Before `reduce`, but no more than the limit.
  image_profile profile;  // For any colour space.
} jp2_survey;

image_status jp2_take_survey(jp2_survey* survey, qip_job* job, uint32_t reduce, image_limits limits);

#endif
