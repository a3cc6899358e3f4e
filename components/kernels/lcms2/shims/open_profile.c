// Opens a profile with no clock, files or messages, and with a limit on what it may allocate.

#include <stdlib.h>

static size_t largest_block;

static void* limited_malloc(size_t size) { return size <= largest_block ? malloc(size) : NULL; }

#undef malloc
#define malloc limited_malloc
#define cmsSignalError unused_cmsSignalError
#include "cmserr.c"
#undef cmsSignalError

#include "components/kernels/lcms2/shims/open_profile.h"

void cmsSignalError(cmsContext context, cmsUInt32Number code, const char* text, ...) {}

cmsHPROFILE lcms2_open_profile(const uint8_t* bytes, uint32_t size) {
  // A table of bytes becomes one of words, and a curve of a few parameters one of 4096 words.
  largest_block = 2 * (size_t)size + 16384;
  _cmsICCPROFILE* const profile = wasm_guard_calloc(1, sizeof *profile);
  profile->IOhandler = cmsOpenIOhandlerFromMem(NULL, (void*)bytes, size, "r");
  return profile->IOhandler && _cmsReadHeader(profile) ? profile : NULL;
}
