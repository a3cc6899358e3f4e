// Finds from a JPEG's bytes how much of it there is, before libjpeg makes room for the picture that it claims.
#ifndef COMPONENTS_IMAGE_JPEG_SURVEY_H_
#define COMPONENTS_IMAGE_JPEG_SURVEY_H_

#include "components/kernels/libjpeg_turbo/shims/input.h"

// Returns the marker of the frame's header, in a file that libjpeg has read that far.
const uint8_t* find_frame(const uint8_t* file, size_t size);

// The rest take a file whose header has just been read.

// Returns where the first scan ends if it is too short for its blocks, and otherwise NULL.
const uint8_t* end_of_short_scan(j_decompress_ptr jpeg);

typedef struct {
  bool has_all_scans;  // Their headers promise every bit of every component.
  bool has_end_marker;
} scan_survey;

scan_survey survey_scans(j_decompress_ptr jpeg);

#endif
