// Traps that a host must explain, and others that look like them.

#include <stdint.h>

#define APART __attribute__((noinline))

APART int recurse(int depth) {
  volatile char frame[256];
  frame[depth & 255] = 1;
  return depth ? recurse(depth - 1) + frame[0] : 0;
}

// Its store of the stack pointer must stay before these others, whose checks the Go
// host merges, and which do not keep a C compiler from thinking that store needless.
void huge_frame(int index) {
  volatile char frame[1 << 20];
  frame[0] = 1;
  frame[64] = 1;
  frame[index] = 1;
  (void)frame;
}

// These two call nothing and have small frames, so they never store the stack pointer.
void variable_frame(int count) {
  volatile int frame[count];
  frame[0] = 1;
  (void)frame;
}

APART static int small_frame(const volatile char* address) {
  volatile char frame[64];
  frame[(uintptr_t)address & 15] = 1;
  return *address + frame[(uintptr_t)address & 15];
}

// Reads an address from a frame of 64 bytes, with so many bytes of stack left.
int read_with_room(uintptr_t room, const volatile char* address) {
  static void* volatile block;
  block = __builtin_alloca(room & 16 ? 32 : 16);
  block = __builtin_alloca((uintptr_t)block - room);
  return small_frame(address);
}

// This has no frame in memory, so only the engine bounds it.
APART int nest(uint32_t depth) {
  static volatile int below;
  below = depth ? nest(depth - 1) : 0;
  return below;
}

typedef int binary(int, int);

static int negate(int a) { return -a; }

static int wrapper(int a, int unused) { return (void)unused, negate(a); }

static void* volatile functions[] = {0, (void*)negate, (void*)wrapper};

__attribute__((export_name("call"))) int apply(int index) { return ((binary*)functions[index])(-5, 0); }
