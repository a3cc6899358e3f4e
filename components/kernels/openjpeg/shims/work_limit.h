// Keeps the cost of a file in proportion to its picture and its size.
//
// A header of a few bytes can declare millions of precincts, code blocks or packets, and OpenJPEG builds and visits
// them all, with or without data. So each tile is priced from its header, before any of that.
#ifndef COMPONENTS_KERNELS_OPENJPEG_SHIMS_WORK_LIMIT_H_
#define COMPONENTS_KERNELS_OPENJPEG_SHIMS_WORK_LIMIT_H_

#include <stdint.h>

// Comes before any call of OpenJPEG for a file. `refusal` is thrown in place of work that is past the limit.
void opj_limit_work(uint32_t pixels, uint32_t file_size, int refusal);

#endif
