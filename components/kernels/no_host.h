// Compile a library with `-include` of this file to take away its environment and its
// diagnostics. An adapter reports failures by mode, and nobody would read the text.
#ifndef COMPONENTS_KERNELS_NO_HOST_H_
#define COMPONENTS_KERNELS_NO_HOST_H_

#include <stdio.h>
#include <stdlib.h>

#undef stdout
#define stdout ((FILE*)0)
#define getenv(name) ((char*)0)

#define fprintf(...) 0
#define vsnprintf(text, size, format, arguments) (*(text) = 0)

#endif
