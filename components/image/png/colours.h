// A PNG's colour tags, read as Chromium reads them.
#ifndef COMPONENTS_IMAGE_PNG_COLOURS_H_
#define COMPONENTS_IMAGE_PNG_COLOURS_H_

#include "components/image/png/file.h"

// Returns the profile of the first that is usable of cICP, iCCP, sRGB, and gAMA with or without cHRM.
image_profile profile_of_tags(const png_file* file);

#endif
