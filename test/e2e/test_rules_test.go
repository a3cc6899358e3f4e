//go:build e2e

package e2e

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

// The first byte of the input chooses a fault.
const faulty = `#include <stdlib.h>
#include "wasm_rules/qip/qip.h"
static void doomed(int n) { if (n) __builtin_trap(); }
static void (*volatile not_inlined)(int) = doomed;
int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  static int renders;
  const char fault = job->input[0];
  not_inlined(fault == 't');
  if (fault == 'r') return QIP_REJECT_NO;
  if (fault == 'l') *(void* volatile*)job->output = malloc(5);
  if (fault == 'w') *(char*)job->input = 0;
  job->output[job->output_size++] = fault == 's' ? renders++ : '0' + sizeof(void*);
  return QIP_OK;
}`

const faultyTarget = `qip_component(name = "m", srcs = ["a.c"], input_capacity = 8, output_capacity = 8, libs = [ARENA], memory = "1MiB", rejections = {"no": "never", "other": "else"})
`

func TestEachExpectationOfWasmTestCanFail(t *testing.T) {
	build, want := faultyTarget+`wasm_test(name = "t", module = ":m", cases = [`, []string{}
	for i, c := range [][2]string{
		{`input_text = "a", text = "5"`, `got "4"; want "5"`},
		{`input_text = "a", golden = "golden"`, "e2e_scratch/golden has 3 bytes"},
		{`input_text = "a", golden = "aliased"`, "e2e_scratch/aliased has 3 bytes"},
		{`input_text = "a", sha256 = "00"`, `want sha256 "00"`},
		{`input_text = "a", native = True`, "the native build gave"},
		{`input_text = "r", rejection = "other"`, "want the rejection other"},
		{`input_text = "r", text = "4"`, "rejected as no at byte 0: never\n"},
		{`input_text = "t", text = "4"`, ".doomed("},
		{`input_text = "l", text = "4"`, "arena_live_bytes is 5"},
		{`input_text = "w", text = "4"`, "changed its input"},
		{`input_text = "s", text = "4"`, "a second render"},
		{`call = "input_bytes_cap", returns = [9]`, "returned 8; want 9"},
		{`call = "input_bytes_cap", trap = "x"`, "want a trap"},
	} {
		build += fmt.Sprintf("wasm_case(name = \"c%d\", %s),\n", i, c[0])
		want = append(want, c[1], fmt.Sprintf("--- FAIL: TestWasm///e2e_scratch:m/c%d ", i))
	}
	mentions(t, newScratch(t, build+"])\n"+`alias(name = "aliased", actual = "golden")`, files{"a.c": faulty, "golden": "old"}).fails("test", ":t"), want...)
}

func TestEachCheckOfWasmTestCanFail(t *testing.T) {
	const careless = `#include <stdlib.h>
#include "wasm_rules/qip/qip.h"
int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  static int renders;
  for (volatile int forever = job->input[0] == 'h'; forever;) {}
  if (job->input[1] == 0xff) __builtin_trap();
  char *volatile first = malloc(7), *volatile second = malloc(1);
  if (!first || !second) return QIP_REJECT_NO;
  free(first), free(second);
  job->output[job->output_size++] = '0' + job->input_size + (++renders > 400);
  return QIP_OK;
}`
	s := newScratch(t, faultyTarget+`
wasm_test(name = "every", module = ":m", checks = ["all"], cases = [wasm_case(name = "c", input_text = "abc", text = "3")])
wasm_test(name = "hang", module = ":m", time_limit = 1, cases = [wasm_case(name = "c", input_text = "h", text = "1")])`, files{"a.c": careless})
	mentions(t, s.fails("test", ":every", ":hang"),
		"when allocation 1 fails: arena_live_bytes is 1", "cut to 0 of 3 bytes", "1:255", "render 200, of case c: a used instance", "deadline exceeded")
}

func TestUpdateRewritesGoldenValues(t *testing.T) {
	s := newScratch(t, faultyTarget+`wasm_test(name = "t", module = ":m", cases = [
    wasm_case(name = "file", input = "in put", golden = ":new/out"),
    # Kept.
    wasm_case(name = "digest", input_text = "a", sha256 = ""),
])`, files{"a.c": faulty, "in put": "a"})
	s.fails("test", ":t")
	s.passes("run", ":t.update")
	mentions(t, s.read("BUILD.bazel"), fmt.Sprintf("%x", sha256.Sum256([]byte("4"))), "# Kept.")
	mentions(t, s.read("new/out"), "4")
	s.passes("test", ":t")
}

func TestPolicyFailsIfAModuleIsLeftOut(t *testing.T) {
	s := newScratch(t, `wasm_module_index(name = "index")
wasm_policy_test(name = "t", covers = ":index", modules = [":m"])
wasm_module(name = "forgotten", exports = ["f"])
`+module(""), files{"a.c": plain, "below/BUILD.bazel": prelude + `wasm_module(name = "m", exports = ["f"])` + "\nwasm_module_index(name = \"index\")"})
	mentions(t, s.fails("test", ":t"), "does not check //e2e_scratch:forgotten", "does not check //e2e_scratch/below:m")
}

func TestPolicyTestChecksTheBytesAndRendersASample(t *testing.T) {
	s := newScratch(t, faultyTarget+`wasm_policy_test(name = "t", modules = [":m", ":big"], samples = {"": "sample"})
wasm_module(name = "big", srcs = ["b.c"], exports = ["f"], max_size = "9B")`, files{"a.c": faulty, "b.c": plain, "sample": "r"})
	mentions(t, s.fails("test", "--norun_validations", ":t"), "rejected as no", "over its budget")
}

func TestSourcesCheckAndUpdate(t *testing.T) {
	s := newScratch(t, `filegroup(name = "tree", srcs = glob(["up stream/**"]))
wasm_sources(name = "lib", tree = ":tree", strip_prefix = "up stream", roots = ["f"], srcs = ["f.c", "spare.c"], includes = ["inc"], license_files = {"Upstream 1": "COPYING"})
wasm_module(name = "m", deps = [":lib"], exports = ["f"], libs = [C])
`, files{
		"up stream/f.c":      "#include \"g.h\"\nint f(void) { return g(); }",
		"up stream/inc/g.h":  "int g(void);",
		"up stream/deep/g.c": "int g(void) { return 2; }",
		"up stream/spare.c":  "int spare;",
		"up stream/tool.c":   "int tool;",
		"up stream/COPYING":  "Use it well.",
	})
	mentions(t, s.fails("test", ":lib.check"), "missing: deep/g.c defines g, which f.c uses", "needless: spare.c", "library (1):\n  tool.c", "bazel run //e2e_scratch:lib.update")
	s.passes("run", ":lib.update")
	mentions(t, s.read("BUILD.bazel"), "srcs = [\n        \"deep/g.c\",\n        \"f.c\",\n    ]")
	s.passes("test", ":lib.check", ":m")
	mentions(t, s.built("m.licenses.txt"), "Upstream 1", "Use it well.", "musl 1.2.5", "Rich Felker", "compiler-rt", "rules_wasm_c")
}

func TestEachExpectationOfACallOrCommandCanFail(t *testing.T) {
	s := newScratch(t, module(`imports = ["env.note"]`)+`wasm_module(name = "command", srcs = ["main/a.c"], libs = [WASI])
wasm_test(name = "calls", module = ":m", cases = [
    wasm_case(name = "text", call = "f", args = [wasm_buffer(text = "ab", want_text = "ab")], returns = []),
    wasm_case(name = "hex", call = "f", args = [wasm_buffer(want_hex = "00")], returns = []),
    wasm_case(name = "host", call = "f", args = [wasm_buffer()], returns = [], host_calls = []),
    wasm_case(name = "room", call = "f", args = [wasm_buffer(size = 40000)], returns = []),
    wasm_case(name = "name", call = "g", returns = []),
    wasm_case(name = "count", call = "f", returns = []),
    wasm_case(name = "kind", argv = []),
    wasm_case(name = "render", text = ""),
])
wasm_test(name = "commands", module = ":command", cases = [
    wasm_case(name = "code", argv = []),
    wasm_case(name = "assertion", argv = [], input_text = "x"),
    wasm_case(name = "output", argv = [], exit_code = 3, text = "else"),
    wasm_case(name = "file", argv = [], exit_code = 3, files = {"a": "old"}, want_files = {"a": "new"}),
])`, files{
		"a.c":      "void note(int); void f(char* p) { ++*p; note(5); }",
		"main/a.c": "#undef NDEBUG\n#include <assert.h>\n#include <stdio.h>\nint main(void) { assert(getchar() == EOF); fputs(\"said\", stderr); puts(\"out\"); return 3; }",
	})
	mentions(t, s.fails("test", ":calls", ":commands"),
		`starts with "bb"; want "ab"`, "starts with 01; want 00", `got the calls ["env.note(5)"]`, "Export malloc, or raise `stack`",
		"no function g. Correct `call`", "`args`: has 0 values", "is no command", "is no qip_component",
		"the exit code is 3; want 0", "said", "in main, this does not hold: getchar() == EOF", `got "out\n"; want "else"`, `a holds "old"; want "new"`)
}
