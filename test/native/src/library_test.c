// Runs with guard pages and with checks. `twin` is the same module once more, always with checks.

#define _GNU_SOURCE
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xmmintrin.h>

#include "test/native/src/check.h"
#include "test/native/twin.h"
#if GUARD_PAGES
#include "test/native/guarded.h"
#else
#include "test/native/checked.h"
#endif

enum { kPage = 65536, kMemory = 256 << 20 };

typedef uint32_t visitor(probe_instance* instance, uint32_t value);

static double scale(probe_instance* instance, float a, int64_t b) { return a * (double)b + *(const int*)probe_context(instance); }
static uint32_t twice(probe_instance* instance, uint32_t value) { return (void)instance, value * 2; }

static probe_instance* make(visitor* visit) {
  static int context = 100;
  probe_instance* instance;
  CHECK(!probe_new(&(probe_imports){.context = &context, .env_visit = visit, ._1__odd________ = scale}, &instance));
  return instance;
}

// The call must trap, and the instance must refuse the next.
#define TRAPS(status, visit, function, ...)                              \
  do {                                                                   \
    probe_instance* const doomed = make(visit);                          \
    CHECK(probe_call_##function(doomed, ##__VA_ARGS__) == (status));     \
    CHECK(probe_call_next(doomed, NULL) == WASM_NATIVE_TRAP_EARLIER);    \
    probe_free(doomed);                                                  \
  } while (0)

static void exports_imports_and_memory(void) {
  probe_instance *a = make(twice), *b = make(twice);
  uint32_t result;
  double scaled;
  CHECK(!probe_call_next(a, &result) && !probe_call_next(a, &result) && result == 43);
  CHECK(!probe_call_next(b, &result) && result == 42);
  CHECK(*(uint32_t*)probe_memory(a, probe_address_of_counter(a), 4) == 43);
  CHECK(!probe_call_call_host(a, 5, &result) && result == 11);
  CHECK(!probe_call_odd_name________(a, 0.5f, -(INT64_C(1) << 40), &scaled) && scaled == 100 - 0x1p39);

  CHECK(probe_memory_size(a) == kMemory && probe_memory(a, kMemory - 4, 4));
  CHECK(!probe_memory(a, kMemory - 3, 4) && !probe_memory(a, UINT32_MAX, 2) && !probe_memory(a, 1, SIZE_MAX));
  const void* const start = probe_memory(a, 0, 1);
  CHECK(!probe_call_grow(a, 1, &result) && result == kMemory / kPage && probe_memory(a, 0, kMemory + kPage) == start);
  CHECK(!probe_call_load(a, kMemory + kPage - 4, &result) && result == 0);
  CHECK(!probe_call_grow(a, 1, &result) && result == UINT32_MAX);
  probe_free(a), probe_free(b);

  CHECK(probe_new(&(probe_imports){.env_visit = twice}, &a) == WASM_NATIVE_MISSING_IMPORT && !a);
  CHECK(probe_new(NULL, &a) == WASM_NATIVE_MISSING_IMPORT);
}

static void traps(void) {
  TRAPS(WASM_NATIVE_TRAP_OUT_OF_BOUNDS, twice, load, kMemory - 3, NULL);
  TRAPS(WASM_NATIVE_TRAP_OUT_OF_BOUNDS, twice, load, UINT32_MAX, NULL);
  TRAPS(WASM_NATIVE_TRAP_OUT_OF_BOUNDS, twice, load_and_drop, kMemory);
  TRAPS(WASM_NATIVE_TRAP_OUT_OF_BOUNDS, twice, fill, kMemory - 1, 2);
  TRAPS(WASM_NATIVE_TRAP_STACK_OVERFLOW, twice, use_stack, 2 * kPage);
  TRAPS(WASM_NATIVE_TRAP_ARITHMETIC, twice, divide, 1, 0, NULL);
  TRAPS(WASM_NATIVE_TRAP_UNREACHABLE, twice, fail);
  TRAPS(WASM_NATIVE_TRAP_INDIRECT_CALL, twice, call, 0);
  TRAPS(WASM_NATIVE_TRAP_STACK_EXHAUSTED, twice, recurse, UINT32_MAX, NULL);
}

static uint32_t count_down(probe_instance* instance, uint32_t value) {
  uint32_t result = 0;
  if (value) probe_call_call_host(instance, value - 1, &result);
  return result;
}

static uint32_t stop(probe_instance* instance, uint32_t value) { return probe_stop(instance), value; }

static uint32_t throw_uncaught(probe_instance* instance, uint32_t value) { return probe_throw(instance, 7), value; }

static uint32_t twin_visit(twin_instance* instance, uint32_t value) { return (void)instance, value * 3; }
static double twin_scale(twin_instance* instance, float a, int64_t b) { return (void)instance, a + (float)b; }

static uint32_t use_another_module(probe_instance* instance, uint32_t value) {
  twin_instance* other;
  CHECK(!twin_new(&(twin_imports){NULL, twin_visit, twin_scale}, &other) && !twin_call_call_host(other, value, &value));
  CHECK(twin_call_fail(other) == WASM_NATIVE_TRAP_UNREACHABLE && !probe_call_next(instance, NULL));
  twin_free(other);
  return value;
}

static void* intrude(void* instance) { return (void*)probe_call_next(instance, NULL); }

static uint32_t call_from_another_thread(probe_instance* instance, uint32_t value) {
  pthread_t thread;
  void* status;
  CHECK(!pthread_create(&thread, NULL, intrude, instance) && !pthread_join(thread, &status) && status == (void*)WASM_NATIVE_BUSY);
  return value;
}

static void returns(visitor* visit, uint32_t value, uint32_t want) {
  probe_instance* const instance = make(visit);
  CHECK(!probe_call_call_host(instance, value, &value) && value == want);
  probe_free(instance);
}

static void calls_from_imports(void) {
  returns(count_down, 9, 10);
  returns(use_another_module, 2, 8);
  returns(call_from_another_thread, 1, 2);
  TRAPS(WASM_NATIVE_TRAP_STACK_EXHAUSTED, count_down, call_host, UINT32_MAX, NULL);
  TRAPS(WASM_NATIVE_TRAP_STOPPED, stop, call_host, 0, NULL);
  TRAPS(WASM_NATIVE_TRAP_STOPPED, throw_uncaught, call_host, 0, NULL);
}

static void* work(void* unused) {
  sigset_t all;
  CHECK(!sigfillset(&all) && !pthread_sigmask(SIG_BLOCK, &all, NULL));
  probe_instance* const instance = make(twice);
  uint32_t depth;
  CHECK(!probe_call_recurse(instance, 50000, &depth) && depth == 50001);
  probe_free(instance);
  for (int i = 0; i < 5; ++i) traps();
  return unused;
}

static void threads_with_small_stacks_and_blocked_signals(void) {
  pthread_t threads[8];
  pthread_attr_t small;
  CHECK(!pthread_attr_init(&small) && !pthread_attr_setstacksize(&small, 32 << 10));
  for (int i = 0; i < 8; ++i) CHECK(!pthread_create(&threads[i], &small, work, NULL));
  for (int i = 0; i < 8; ++i) CHECK(!pthread_join(threads[i], NULL));
}

enum { kFlushToZero = 0x8040 };

static uint32_t expect_the_hosts_mode(probe_instance* instance, uint32_t value) {
  CHECK((_mm_getcsr() & kFlushToZero) == kFlushToZero);
  return (void)instance, value;
}

static void each_side_keeps_its_floating_point_mode(void) {
  _mm_setcsr(_mm_getcsr() | kFlushToZero);
  probe_instance* const instance = make(expect_the_hosts_mode);
  const double subnormal = 0x1p-1023;
  double half;
  CHECK(!probe_call_half_after_host(instance, 0x1p-1022, &half) && !memcmp(&half, &subnormal, sizeof half));
  CHECK(probe_call_fail(instance) && !expect_the_hosts_mode(instance, 0));
}

static long resident_kib(void) {
  long pages;
  FILE* const file = fopen("/proc/self/statm", "r");
  CHECK(file && fscanf(file, "%*d %ld", &pages) == 1 && !fclose(file));
  return pages * 4;
}

static void memory_costs_what_is_touched(void) {
  const long before = resident_kib(), slack = 16 << 10;
  probe_instance* const instance = make(twice);
  CHECK(resident_kib() - before < slack);
  CHECK(!probe_call_fill(instance, 1 << 20, 64 << 20) && resident_kib() - before > (64 << 10) - slack);
  probe_free(instance);
  CHECK(resident_kib() - before < slack);
}

static sigjmp_buf recovery;

static void recover(int number) { siglongjmp(recovery, number); }

static void forward_or_recover(int number, siginfo_t* info, void* context) {
  if (!wasm_native_handle_fault(info, context)) recover(number);
}

static void fault(void) { *(volatile char*)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1; }

static void traps_and_then_recovers(void) {
  if (sigsetjmp(recovery, 1)) CHECK(!"the host's handler got a trap");
  traps();
  if (!sigsetjmp(recovery, 1)) fault(), CHECK(!"the fault was lost");
}

static void an_earlier_handler_gets_the_hosts_faults(void) {
  signal(SIGSEGV, recover);
  traps_and_then_recovers();
  CHECK((signal(SIGSEGV, SIG_DFL) != recover) == GUARD_PAGES);
}

static void a_later_handler_forwards(void) {
  probe_free(make(twice));
  sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = forward_or_recover, .sa_flags = SA_SIGINFO}, NULL);
  traps_and_then_recovers();
}

static uint32_t overrun(probe_instance* instance, uint32_t value) { return ((volatile char*)probe_memory(instance, 0, kMemory))[value]; }

static void a_fault_in_an_import_is_the_hosts(void) { probe_call_call_host(make(overrun), kMemory, NULL); }

static void a_sent_signal_is_no_trap(void) { make(twice), raise(SIGSEGV); }

// Each test has a process of its own, since handlers are global.
static bool ends_with(int signal_number, void (*test)(void), const char* name) {
  int status;
  const pid_t child = fork();
  if (!child) test(), exit(0);
  CHECK(waitpid(child, &status, 0) == child);
  const bool passed = signal_number ? WIFSIGNALED(status) && WTERMSIG(status) == signal_number : !status;
  fprintf(stderr, "%s: %s (status %d)\n", passed ? "ok" : "FAILED", name, status);
  return passed;
}

#define RUN(signal_number, test) failures += !ends_with(signal_number, test, #test)

int main(void) {
  int failures = 0;
  RUN(0, exports_imports_and_memory);
  RUN(0, traps);
  RUN(0, calls_from_imports);
  RUN(0, threads_with_small_stacks_and_blocked_signals);
  RUN(0, each_side_keeps_its_floating_point_mode);
  RUN(0, memory_costs_what_is_touched);
  RUN(0, an_earlier_handler_gets_the_hosts_faults);
  RUN(0, a_later_handler_forwards);
  RUN(SIGSEGV, a_fault_in_an_import_is_the_hosts);
  RUN(SIGSEGV, a_sent_signal_is_no_trap);
  return failures;
}
