// Each function takes room on the stack in another way, as `size` asks, and then reads `other`.
// None calls anything, so none stores the stack pointer, and wasm-opt makes that a constant.

#define FUNCTION(name) __attribute__((export_name(#name))) int name(unsigned size, const volatile char* other)

FUNCTION(bytes) {
  volatile char frame[size];
  for (unsigned i = 0; i < size; ++i) frame[i] = 1;
  return frame[size / 2] + *other;
}

FUNCTION(filled) {
  char frame[size];
  __builtin_memset(frame, 1, size);
  return *other + *(volatile char*)frame;
}

FUNCTION(whole_units) {
  volatile long long frame[size][2];
  frame[0][0] = 1;
  return (int)frame[0][0] + *other;
}

FUNCTION(after_a_branch) {
  volatile char fixed[32];
  fixed[size & 31] = 1;
  if (size > 5) {
    volatile int frame[size];
    frame[0] = 1;
    fixed[0] = (char)frame[0];
  }
  return fixed[0] + *other;
}

FUNCTION(only_together) {
  volatile char first[size / 2], second[size / 2];
  first[0] = second[0] = 1;
  return second[0] + *other;
}

FUNCTION(aligned) {
  _Alignas(64) volatile char frame[size];
  frame[0] = 1;
  return frame[0] + *other;
}

// This one only looks as if it did.
FUNCTION(no_frame) { return (int)(4096 - ((size * 1000 + 15) & -16)) / (*other + 1); }
