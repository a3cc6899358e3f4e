//go:build e2e

package e2e

import "testing"

// The trap is on line 9, after calls that the link has followed with a test for a throw.
const guardedSource = `#include "wasm_rules/libs/guard/guard.h"
__attribute__((noinline)) static void check(int n) { if (n < 0) wasm_throw(1); }
static void work(void* state) {
  const int n = *(int*)state;
  for (int i = 0; i < n; ++i) check(n - i);
  check(n + 1);
  check(n + 2);
  if (n == 3)
    __builtin_trap();
  check(n + 3);
}
int f(int n) { return wasm_try(work, &n); }
`

// Each of these has its trap on line 7, in code that is reached only by unwinding.
const jumpingSource = `#include <setjmp.h>
static jmp_buf place;
__attribute__((noinline)) static void leave(int n) { if (n) longjmp(place, n); }
int f(int n) {
  if (setjmp(place)) {
    leave(n - 3);
    __builtin_trap();
  }
  leave(n);
  return 0;
}
`

const throwingSource = `[[gnu::noinline]] static void leave(int n) { if (n) throw n; }
extern "C" int f(int n) {
  try {
    leave(n);
  } catch (int thrown) {
    leave(thrown - 3);
    __builtin_trap();
  }
  return 0;
}
`

const guardedCaller = `package main

import ("context"; "fmt"; "example.com/m")

func main() {
	instance, _ := m.New(context.Background())
	fmt.Println(instance.F(context.Background(), 3))
}
`

func TestDevHasSourceLinesWithUnwindingAndThroughGo(t *testing.T) {
	s := newScratch(t, `load("@rules_go//go:def.bzl", "go_binary")
load("@rules_wasm_c//wasm_rules:defs.bzl", "wasm_go_library")
wasm_module(name = "guard", srcs = ["a.c"], deps = ["@rules_wasm_c//wasm_rules/libs:guard"], libs = [C, ARENA], exports = ["f"], memory = "1MiB")
wasm_module(name = "jump", srcs = ["b.c"], libs = [C, ARENA], exports = ["f"], memory = "1MiB")
wasm_module(name = "throw", srcs = ["c.cc"], exceptions = True, libs = ["@rules_wasm_c//wasm_rules/libs:cxx", ARENA], exports = ["f"], memory = "1MiB")
[wasm_test(name = m + "_test", module = m, cases = [wasm_case(name = "c", call = "f", args = [3], trap = line)])
 for m, line in {"guard": "a.c:9:", "jump": "b.c:7:", "throw": "c.cc:7:"}.items()]
wasm_go_library(name = "package", module = ":guard", importpath = "example.com/m")
go_binary(name = "caller", srcs = ["caller.go"], deps = [":package"])`, files{"a.c": guardedSource, "b.c": jumpingSource, "c.cc": throwingSource, "caller.go": guardedCaller})
	s.passes("test", "--config=dev", ":guard_test", ":jump_test", ":throw_test")
	mentions(t, s.passes("run", "--config=dev", ":caller"), "a.c:9:", "a.c:12:")
}
