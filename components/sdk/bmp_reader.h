// Reads any ordinary BMP, a row at a time, without changing it. docs/components.md lists the forms.
#ifndef COMPONENTS_SDK_BMP_READER_H_
#define COMPONENTS_SDK_BMP_READER_H_

#include "components/sdk/image.h"
#include "wasm_rules/qip/job.h"

typedef uint32_t bmp_pixel __attribute__((aligned(1)));

typedef struct {
  uint32_t width, height;
  image_profile profile;      // If the file has one for RGB. No other kind suits an encoder.
  image_profile any_profile;  // Also for gray or CMYK.
  image_colours colours;      // What the pixels were, as bmp_writer has it.

  // The rest is private.
  const uint8_t* rows;
  uint32_t stride, depth, stored_rows;
  bool top_down;
  uint32_t masks[4];  // Blue, green, red, alpha.
  uint32_t palette[256];
  uint8_t* expanded;  // The indices of an RLE image, a byte each.
} bmp_reader;

// Checks the job's whole input, so that reading rows cannot fail. On success, call bmp_close later.
image_status bmp_open(bmp_reader* bmp, qip_job* job, image_limits limits);

// As bmp_open, but it takes a cut file that has any of its rows.
image_status bmp_open_leniently(bmp_reader* bmp, qip_job* job, image_limits limits);

bool bmp_has_row(const bmp_reader* bmp, uint32_t y);

// Whether any pixel can have alpha below 255.
bool bmp_may_have_alpha(const bmp_reader* bmp);

// Whether the file has K in its pixels' fourth byte; see inks.h. If so, rows have it too from then on.
bool bmp_take_black(bmp_reader* bmp);

// Whether 8 bits hold every sample of a row.
bool bmp_row_fits_bytes(const bmp_reader* bmp, uint32_t y);

// Writes the `width` pixels of a row. Row 0 is the top.
void bmp_read_row(const bmp_reader* bmp, uint32_t y, bmp_pixel* pixels);

void bmp_close(bmp_reader* bmp);

#endif
