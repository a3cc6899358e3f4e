#ifndef COMPONENTS_KERNELS_LCMS2_SHIMS_OPEN_PROFILE_H_
#define COMPONENTS_KERNELS_LCMS2_SHIMS_OPEN_PROFILE_H_

#include <stdint.h>

#include "lcms2_internal.h"

// Takes the place of cmsOpenProfileFromMem. Call it within wasm_guard, and leave the profile for that to free.
// Until the next call, a tag fails to read if it claims a larger table than these bytes could hold.
cmsHPROFILE lcms2_open_profile(const uint8_t* bytes, uint32_t size);

#endif
