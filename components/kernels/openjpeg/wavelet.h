// Some columns of one component of a tile, put together from its subbands as its rows are read.
#ifndef COMPONENTS_KERNELS_OPENJPEG_WAVELET_H_
#define COMPONENTS_KERNELS_OPENJPEG_WAVELET_H_

#include "components/kernels/openjpeg/subband.h"

typedef struct wavelet wavelet;

// Columns and rows count from the corner of the component's extent. Free the result with wasm_guard_free.
wavelet* wavelet_open(const coded_component* component, uint32_t x0, uint32_t x1);

// The bytes that wavelet_open takes for all columns.
uint64_t wavelet_size(const coded_component* component);

// Rows must be read in order. One lasts until a later one is read, and has kSlack samples after it.
const sample* wavelet_row(wavelet* w, uint32_t y);

#endif
