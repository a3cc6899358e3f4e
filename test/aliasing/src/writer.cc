#include "test/aliasing/src/writer.c"
