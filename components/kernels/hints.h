// Hints that make clang emit what V8 and wazero run fastest. None of them changes a result.
#ifndef COMPONENTS_KERNELS_HINTS_H_
#define COMPONENTS_KERNELS_HINTS_H_

#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

// A hot loop in a function of its own has the registers to itself, and V8 soon optimizes it.
#define NEVER_INLINE __attribute__((noinline))

// For a function that runs seldom, and must not weigh on its hot caller.
#define COLD __attribute__((cold, noinline))

// For a function whose size matters more than its speed.
#ifdef __clang__
#define SMALL __attribute__((minsize))
#else
#define SMALL
#endif

// Goes before a loop with a constant count.
#define UNROLLED _Pragma("clang loop unroll(full)")

// Goes before a loop that clang would only make larger.
#define ROLLED _Pragma("clang loop unroll(disable) vectorize(disable) interleave(disable)")

// wazero checks an address only if it is beyond all that it has checked from the same base.
// So one read of an object's last byte spares the checks of every constant offset into it.
#define CHECK_BOUNDS_ONCE(pointer) ((void)((const volatile uint8_t*)(pointer))[sizeof *(pointer) - 1])

// The value, of which the compiler then knows nothing. It cannot derive such a pointer from another, so accesses keep
// constant offsets from one base, and share one bounds check in wazero if the highest comes first.
#ifdef __wasm__
#define WITHOUT_ORIGIN(value)      \
  ({                               \
    __auto_type hidden_ = (value); \
    __asm__("" : "+r"(hidden_));   \
    hidden_;                       \
  })
#else
#define WITHOUT_ORIGIN(value) (value)
#endif

#endif
