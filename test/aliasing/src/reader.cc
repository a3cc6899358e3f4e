#include "test/aliasing/src/reader.c"
