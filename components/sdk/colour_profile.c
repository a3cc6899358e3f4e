#include "components/sdk/colour_profile.h"

image_profile profile_for_pixels(image_profile profile, image_colours colours) {
  return image_profile_is(profile, colours == kImageCmyk ? "CMYK" : "RGB ") ? profile : (image_profile){0};
}
