//go:build e2e

package e2e

import (
	"regexp"
	"testing"
)

const loadNative = `load("@rules_wasm_c//wasm_rules:defs.bzl", "wasm_native_binary", "wasm_native_library")
`

func TestAMistakeInANativeTargetNamesItsFix(t *testing.T) {
	of := func(attributes, code, target string, want ...string) mistake {
		return mistake{loadNative + `wasm_module(name = "w", srcs = ["a.c"], ` + attributes + ")\n" + target, files{"a.c": code}, want}
	}
	const binary, library, f = `wasm_native_binary(name = "m", module = ":w")`, `wasm_native_library(name = "m", module = ":w"`, `exports = ["f"]`
	const yield = `__attribute__((import_module("wasi_snapshot_preview1"))) int sched_yield(void); int f(void) { return sched_yield(); }`
	checkMistakes(t, map[string]mistake{
		"an import":           of(f+`, imports = ["env.g"]`, "void g(void); void f(void) { g(); }", binary, "//e2e_scratch:w imports env.g", "wasm_native_library"),
		"a rare part of WASI": of(f+`, imports = ["wasi_snapshot_preview1.sched_yield"]`, yield, binary, "sched_yield", "wasm_native_library"),
		"no function":         of(`exports = ["v"]`, "int v;", binary, "exports no function", "`exports`"),
		"bad prefix":          of(f, plain, library+`, prefix = "3d")`, `cannot start with "3d"`, "`prefix`"),
		"a vector":            of(f, "typedef int v __attribute__((vector_size(16))); v f(v a) { return a; }", library+")", "f passes a vector", "pointer"),
		"no module":           of(f, plain, `wasm_native_binary(name = "m", module = ":w.srcs")`, "is no module", "wasm_module"),
	})
}

func TestTheHostsFlagsLeaveFloatingPointStrict(t *testing.T) {
	s := newScratch(t, "", nil)
	const target = "//test/native:numbers_program"
	s.passes("build", target, "--copt=-Ofast", "--copt=-ffast-math", "--copt=-march=native", "--copt=-ffp-contract=fast", "--linkopt=-ffast-math")
	for call, want := range map[string]string{
		"half 0x1p-1022":      "1.1125369292536007e-308",
		"add_and_take 1 1e17": "0",
		"multiply_add 0x1.00000004p0 0x1.00000004p0 -0x1.00000008p0": "0",
		"tenth 9":    "0.899999976",
		"is_nan nan": "1",
	} {
		s.prints("../bazel-bin/test/native/numbers_program "+call, want+"\n")
	}
	mentions(t, s.fails("build", target, "--per_file_copt=wasm2c@-ffast-math"), "strict floating point", "--per_file_copt")
}

func TestOnlyATwinThatIsNamedNeedsWabt(t *testing.T) {
	s := newScratch(t, "", files{"empty/REPO.bazel": ""})
	withoutWabt := "--override_repository=+wasm_c+wasm_c_wabt=" + s.path("empty")
	s.passes("build", "--nobuild", withoutWabt, "//components/image/...")
	mentions(t, s.fails("build", "--nobuild", withoutWabt, "//components/image/png:png-to-bmp-bgra32-native"), "wasm_c_wabt")
}

func TestTheNativePageShowsTheExampleThatIsTested(t *testing.T) {
	s := newScratch(t, "", nil)
	shown := regexp.MustCompile("(?s)```c\n(.*?)```").FindStringSubmatch(s.read("../docs/native.md"))[1]
	mentions(t, s.read("../examples/native/host.c"), shown)
}
