// With one thread, dav1d schedules no task.

#include "config.h"
#include "src/thread_task.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

int dav1d_task_create_tile_sbrow(Dav1dFrameContext* f, int pass, int cond_signal) { __builtin_trap(); }

void dav1d_task_frame_init(Dav1dFrameContext* f) { __builtin_trap(); }

void dav1d_task_delayed_fg(Dav1dContext* c, Dav1dPicture* out, const Dav1dPicture* in) { __builtin_trap(); }

void* dav1d_worker_task(void* data) { __builtin_trap(); }
