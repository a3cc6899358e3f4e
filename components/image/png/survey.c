#include "components/image/png/survey.h"

#include <string.h>

png_survey survey_png(const uint8_t* file, uint32_t size) {
  enum { kSignature = 8, kTypeAt = 4, kFraming = 12 };
  png_survey survey = {.data_end = size};
  bool in_data = false;
  for (uint32_t at = kSignature; at + kFraming <= size;) {
    const uint32_t length = load_be32(file + at);
    const bool is_data = memcmp(file + at + kTypeAt, "IDAT", 4) == 0;
    if (in_data && !is_data) {
      survey.data_end = at;
      break;
    }
    if (length > size - at - kFraming) break;
    in_data = is_data;
    if (is_data) survey.data_size += length;
    if (memcmp(file + at + kTypeAt, "iCCP", 4) == 0) ++survey.profile_count;
    at += kFraming + length;
  }
  return survey;
}
