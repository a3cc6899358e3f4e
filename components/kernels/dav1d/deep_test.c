#define BITDEPTH 16
#include "components/kernels/dav1d/checks_test.h"
