// Applies every intrinsic to each two vectors of the input, as C or C++. A line of the output is a name and a result.

#include <smmintrin.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
#include "wasm_rules/qip/qip.h"
#ifdef __cplusplus
}
#endif

typedef union {
  __m128 ps;
  __m128d pd;
  __m128i si;
  unsigned char bytes[16];
} vector;

static qip_job* job;
static vector in[2], memory[1];

static __attribute__((noinline)) void print(const char* name, __m128i result) {
  vector shown;
  shown.si = result;
  while (*name) job->output[job->output_size++] = *name++;
  job->output[job->output_size++] = ' ';
  for (int i = 0; i < 32; ++i) job->output[job->output_size++] = "0123456789abcdef"[shown.bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
  job->output[job->output_size++] = '\n';
  memory[0] = in[1];
}

// A NaN's sign and payload are the engine's choice.
static __attribute__((noinline)) void print_floats(const char* name, __m128 x) { print(name, (__m128i)x | (__m128i)(x != x)); }
static __attribute__((noinline)) void print_doubles(const char* name, __m128d x) { print(name, (__m128i)x | (__m128i)(x != x)); }
static __attribute__((noinline)) void print_integer(const char* name, long long x) { print(name, _mm_set_epi64x(0, x)); }

#define LANE(type, index) ((const type*)in)[index]
// For _mm_comieq_ss and its kin. With a NaN, GCC's differ from clang's and from Intel's manual.
#define WITHOUT_NAN(x) (__typeof__(x))((__m128i)x & (__m128i)(x == x))

#define BITS(name, call) print(name, call);
#define FLOATS(name, call) print_floats(name, call);
#define DOUBLES(name, call) print_doubles(name, call);
#define FLOAT(name, call) print_doubles(name, _mm_set_sd(call));
#define INTEGER(name, call) print_integer(name, call);
#define STORES(name, call) call, print(name, memory->si);
#define CONSTANT(name) print_integer(#name, name);

#ifdef __wasm__
static volatile int never;
#define ONLY_COMPILED(statement) \
  if (never) statement
#else
#define ONLY_COMPILED(statement)
#endif

static void apply_special(void) {
  __m128 a = in[0].ps, b = in[1].ps, c = _mm_setzero_ps(), d = _mm_set1_ps(1);
  _MM_TRANSPOSE4_PS(a, b, c, d);
  FLOATS("_MM_TRANSPOSE4_PS/0", a) FLOATS("_MM_TRANSPOSE4_PS/1", b) FLOATS("_MM_TRANSPOSE4_PS/2", c) FLOATS("_MM_TRANSPOSE4_PS/3", d)

  float lane;
  _MM_EXTRACT_FLOAT(lane, in[0].ps, 2);
  FLOAT("_MM_EXTRACT_FLOAT", lane)

  void* volatile block = _mm_malloc(100, 256);
  INTEGER("_mm_malloc", block && (uintptr_t)block % 256 == 0)
  _mm_free(block);
}

int qip_render(qip_job* current, const qip_uniforms* uniforms) {
  (void)uniforms;
  job = current;
  for (uint32_t at = 0; at + sizeof in <= job->input_size; at += sizeof in) {
    memcpy(in, job->input + at, sizeof in);
    apply_special();
#include "test/sse/calls.inc"
  }
  return QIP_OK;
}
