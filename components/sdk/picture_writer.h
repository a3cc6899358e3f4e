// Takes a decoder's rows as the file stores them, and makes the BMP that the caller asked for: resized, upright, with its profile.
//
//   picture_writer picture = {.width = ..., .height = ...};
//   picture_plan(&picture, decoding);
//   picture_begin(&picture, picture_halved(&picture, 0));
//   for each strip: decode into picture_rows(&picture, count), and then call picture_take(&picture, count);
//   picture_finish(&picture);
//
// Call these within image_guard, since they throw.
#ifndef COMPONENTS_SDK_PICTURE_WRITER_H_
#define COMPONENTS_SDK_PICTURE_WRITER_H_

#include "components/sdk/bmp_writer.h"
#include "components/sdk/decoding.h"
#include "components/sdk/resizer.h"

// The rows that a decoder gives.
typedef struct {
  uint32_t width, height;
  uint32_t halvings;  // Each pixel stands for 2^halvings stored ones each way.
  bool co_sited;      // Whether it lies on the first of those, as in a wavelet's low band, and not amid them.
} picture_grid;

typedef struct {
  // What the decoder states.
  uint32_t width, height;  // As stored.
  uint32_t orientation;    // EXIF's, or 0.
  uint32_t frames;         // Of an animation, and else 0.
  bool may_have_alpha;     // If not, the decoder writes 255 for every alpha.
  image_colours colours;
  image_profile profile;  // The file's, of any kind. picture_plan replaces it with that of the pixels, which picture_begin reads.

  // What picture_plan finds.
  uint32_t frame;  // The one to decode, or IMAGE_NO_FRAME for the format's default.
  float shrink;    // How many times smaller than the stored picture the result is.

  // The rest is private.
  const image_decoding* decoding;
  bmp_writer bmp;
  resizer_axis across, down;
  resizer* resizer;
  picture_grid grid;
  uint8_t* strip;
  uint32_t strip_rows, rows_taken, rows_waiting;
} picture_writer;

// Checks the limits, the frame and the profile. It does not allocate for the pixels.
void picture_plan(picture_writer* picture, const image_decoding* decoding);

// The stored size over 2^halvings, rounded up.
picture_grid picture_halved(const picture_writer* picture, uint32_t halvings);

// A decoder may halve the picture only as far as `shrink`.
void picture_begin(picture_writer* picture, picture_grid grid);

// Returns room for the next `count` rows, packed and not aligned. Their bytes are not set. Asking for
// many costs their memory, unless the picture is neither resized nor turned.
uint8_t* picture_rows(picture_writer* picture, uint32_t count);

// Whether it is neither, after picture_begin.
bool picture_writes_in_place(const picture_writer* picture);

// Takes the first `count` of those rows, and forgets the others.
void picture_take(picture_writer* picture, uint32_t count);

// Gives rows that a lenient decoding lacks. They are transparent, as in a browser, or gray if K has the place of alpha.
void picture_skip(picture_writer* picture, uint32_t count);

// Skips any rows that are left, and completes the job's output.
void picture_finish(picture_writer* picture);

#endif
