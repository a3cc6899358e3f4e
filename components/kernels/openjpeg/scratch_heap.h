// Says where opj_malloc, which scratch_heap.c defines, finds its memory.
#ifndef COMPONENTS_KERNELS_OPENJPEG_SCRATCH_HEAP_H_
#define COMPONENTS_KERNELS_OPENJPEG_SCRATCH_HEAP_H_

#include <stddef.h>
#include <stdint.h>

// From now on OpenJPEG allocates here first. What it had in the last such place is forgotten.
void scratch_heap_use(uint8_t* memory, size_t size);

#endif
