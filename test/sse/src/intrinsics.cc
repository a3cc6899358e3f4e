#include "test/sse/src/intrinsics.c"
