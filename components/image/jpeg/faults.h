// Decides what libjpeg's errors and warnings mean for a file, and finds where in it they arose.
#ifndef COMPONENTS_IMAGE_JPEG_FAULTS_H_
#define COMPONENTS_IMAGE_JPEG_FAULTS_H_

#include "components/kernels/libjpeg_turbo/shims/input.h"
#include "components/sdk/decoding.h"

typedef struct {
  struct jpeg_error_mgr manager;
  const image_decoding* decoding;
  bool has_all_scans;  // If so, the file may end between two markers.
} fault_handler;

// Returns a handler that throws an image_status, and sets the job's failure_offset.
fault_handler new_fault_handler(const image_decoding* decoding);

// Refuses the file as damaged at `place`, or as cut if that is not inside it.
_Noreturn void refuse_at(qip_job* job, const uint8_t* place);

// Refuses the file as unsupported, for what its frame's header says.
_Noreturn void refuse_frame(qip_job* job);

#endif
