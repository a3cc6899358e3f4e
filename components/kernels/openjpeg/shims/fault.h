// Where OpenJPEG stopped, which it tells only in the text of some messages.
#ifndef COMPONENTS_KERNELS_OPENJPEG_SHIMS_FAULT_H_
#define COMPONENTS_KERNELS_OPENJPEG_SHIMS_FAULT_H_

#include <stdbool.h>
#include <stdint.h>

#include "openjpeg.h"

typedef struct {
  bool is_in_packet;
  uint32_t tile;    // Of the packet.
  uint32_t offset;  // Where the packet starts in its tile's data, or else how far the stream has been read.
} opj_fault;

// Comes before any call of OpenJPEG for a file.
void opj_forget_fault(void);

// Call it after a failure.
opj_fault opj_find_fault(opj_stream_t* stream);

#endif
