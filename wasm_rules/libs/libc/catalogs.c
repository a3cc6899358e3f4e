#include <stddef.h>

// gettext looks for a catalog of messages only in locales that do not exist here.
const unsigned char* __map_file(const char*, size_t*) { return NULL; }
