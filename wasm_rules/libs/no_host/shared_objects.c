// No code can be loaded, or found by name.

#include <dlfcn.h>
#include <link.h>
#include <stddef.h>

static char* error;

static void* refuse(void) { return error = "A WebAssembly module cannot load code", NULL; }

void* dlopen(const char*, int) { return refuse(); }
void* dlsym(void*, const char*) { return refuse(); }
int dlclose(void*) { return refuse(), -1; }
int dlinfo(void*, int, void*) { return refuse(), -1; }
int dladdr(const void*, Dl_info*) { return 0; }
int dl_iterate_phdr(int (*)(struct dl_phdr_info*, size_t, void*), void*) { return 0; }

char* dlerror(void) {
  char* const last = error;
  error = NULL;
  return last;
}
