#include "components/kernels/openjpeg/shims/fault.h"

#include "opj_includes.h"

void opj_forget_fault(void) { opj_t2_place.is_reading = OPJ_FALSE; }

opj_fault opj_find_fault(opj_stream_t* stream) {
  if (opj_t2_place.is_reading) return (opj_fault){true, opj_t2_place.tileno, opj_t2_place.offset};
  return (opj_fault){.offset = (uint32_t)opj_stream_tell((opj_stream_private_t*)stream)};
}
