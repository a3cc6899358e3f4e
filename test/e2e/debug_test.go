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

const guardedCaller = `package main

import ("context"; "fmt"; "example.com/m")

func main() {
	instance, _ := m.New(context.Background())
	fmt.Println(instance.F(context.Background(), 3))
}
`

func TestDevHasSourceLinesWithGuardAndThroughGo(t *testing.T) {
	s := newScratch(t, `load("@rules_go//go:def.bzl", "go_binary")
load("@rules_wasm_c//wasm_rules:defs.bzl", "wasm_go_library")
`+module(`deps = ["@rules_wasm_c//wasm_rules/libs:guard"], libs = [C, ARENA], memory = "1MiB"`)+`
wasm_test(name = "t", module = ":m", cases = [wasm_case(name = "c", call = "f", args = [3], trap = "a.c:9:")])
wasm_go_library(name = "package", module = ":m", importpath = "example.com/m")
go_binary(name = "caller", srcs = ["caller.go"], deps = [":package"])`, files{"a.c": guardedSource, "caller.go": guardedCaller})
	s.passes("test", "--config=dev", ":t")
	mentions(t, s.passes("run", "--config=dev", ":caller"), "a.c:9:", "a.c:12:")
}
