#define BITDEPTH 8
#include "components/kernels/dav1d/checks_test.h"
