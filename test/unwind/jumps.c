#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

#include "test/unwind/expect.h"
#include "wasm_rules/libs/arena/arena.h"
#include "wasm_rules/libs/guard/guard.h"

static jmp_buf outer, inner;
static volatile int after_jump;

// Jumps from deep in the stack, through a pointer and results of other types.
static double deep(jmp_buf to, int value, int depth);
static int64_t wide(jmp_buf to, int value, int depth) { return (int64_t)deep(to, value, depth) + after_jump++; }
static int64_t (*volatile indirect)(jmp_buf, int, int) = wide;

OUT_OF_LINE static double deep(jmp_buf to, int value, int depth) {
  volatile char frame[200];
  frame[depth] = 1;
  if (depth == 0) longjmp(to, value);
  return depth == 3 ? (double)indirect(to, value, depth - 1) : deep(to, value, depth - 1) + frame[depth] + after_jump++;
}

int a_jump_brings_its_value_and_zero_becomes_one(void) {
  volatile int visits = 0;
  switch (setjmp(outer)) {
    case 0: ++visits, deep(outer, -7, 6); return __LINE__;
    case -7: ++visits, indirect(outer, 0, 2); return __LINE__;
    case 1: break;
    default: return __LINE__;
  }
  EXPECT(visits == 2 && !after_jump);
  return 0;
}

// Their frames together are far larger than the stack.
int jumps_leak_no_stack(void) {
  volatile int count = 0;
  setjmp(outer);
  if (++count < 5000) deep(outer, 1, 6);
  EXPECT(count == 5000);
  return 0;
}

int one_function_has_two_targets(void) {
  volatile int path = 0;
  if (setjmp(outer)) return path == 12 ? 0 : __LINE__;
  if (setjmp(inner)) {
    path = 10 * path + 2;
    longjmp(outer, 1);
  }
  path = 1;
  longjmp(inner, 1);
}

OUT_OF_LINE static int descend(jmp_buf* targets, int level, int goal) {
  if (setjmp(targets[level])) return level;
  if (level == 4) deep(targets[goal], 1, 1);
  return descend(targets, level + 1, goal);
}

int a_jump_finds_its_own_run_of_a_function(void) {
  jmp_buf targets[5];
  for (int goal = 0; goal < 5; ++goal) EXPECT(descend(targets, 0, goal) == goal);
  return 0;
}

int an_array_of_variable_length_survives(void) {
  static volatile int size = 100;
  volatile char array[size];
  for (int i = 0; i < size; ++i) array[i] = 9;
  if (!setjmp(outer)) deep(outer, 1, 6);
  if (!setjmp(outer)) deep(outer, 1, 6);
  for (int i = 0; i < size; ++i) EXPECT(array[i] == 9);
  return 0;
}

static int jump_out(const void* a, const void* b) {
  (void)a, (void)b;
  _longjmp(outer, 1);
}

int other_names_and_pointers_work_and_libc_lets_a_jump_through(void) {
  static void (*volatile jump)(jmp_buf, int) = longjmp;
  int values[] = {2, 1};
  sigjmp_buf with_signals;
  if (!_setjmp(outer)) return qsort(values, 2, sizeof *values, jump_out), __LINE__;
  if (!sigsetjmp(with_signals, 1)) siglongjmp(with_signals, 1);
  if (!setjmp(inner)) return jump(inner, 1), __LINE__;
  return 0;
}

static void only_jump(void* unused) {
  (void)unused;
  deep(outer, 1, 1);
}

static void allocate_and_jump(void* unused) {
  wasm_guard_malloc(100);
  only_jump(unused);
}

OUT_OF_LINE static void throw_past_a_setjmp(void* unused) {
  (void)unused;
  if (!setjmp(inner)) wasm_throw(4);
  ++after_jump;
}

int jumps_and_guards_pass_each_other(void) {
  if (!setjmp(outer)) return wasm_guard(allocate_and_jump, NULL), __LINE__;
  EXPECT(!arena_live_bytes());
  if (!setjmp(outer)) return wasm_try(only_jump, NULL), __LINE__;
  EXPECT(wasm_try(throw_past_a_setjmp, NULL) == 4 && !after_jump);
  return 0;
}

void jump_to_nowhere(void) { deep(outer, 1, 1); }
