//go:build e2e

package e2e

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Reported in bazelbuild/bazel#14118.
func TestEveryToolOnTheWayToAModuleIsADeclaredFile(t *testing.T) {
	s := newScratch(t, "", nil)
	output := s.passes("aquery", "--output=jsonproto", "--include_artifacts=false", "--noshow_progress", "--ui_event_filters=-info,-warning",
		`mnemonic("Cpp(Compile|Archive)|Wasm.*", deps(//components/image/bmp:bmp-bgra32-to-webp-lossy))`)
	var graph struct {
		Actions []struct {
			Mnemonic  string
			Arguments []string
		}
	}
	if err := json.Unmarshal([]byte(output), &graph); err != nil {
		t.Fatal(err)
	}
	ours := regexp.MustCompile(`^external/[^/]*wasm_c_llvm[^/]*/bin/|^bazel-out/.*/tools/actions/helper/`)
	seen := ""
	for _, action := range graph.Actions {
		if seen += action.Mnemonic; !ours.MatchString(action.Arguments[0]) {
			t.Fatalf("%s runs %s", action.Mnemonic, action.Arguments[0])
		}
	}
	mentions(t, seen, "CppCompile", "CppArchive", "WasmConfigHeader", "WasmLink", "WasmOpt", "WasmPolicy", "WasmSystemArchive")
}

// Reported in envoyproxy/envoy-wasm#498, emscripten-core/emsdk#1376, Lind-Project/lind-wasm#1270.
func TestPathAndHostFlagsDoNotChangeAModule(t *testing.T) {
	s := newScratch(t, module(`deps = [":config"]`)+`wasm_config_header(name = "config", template = "c.in", out = "c.h", sizes = {"N": "long"})`,
		files{"a.c": "#include \"c.h\"\nint f(int* p) { return *p * N; }", "c.in": "#define N @N@"})
	s.passes("build", ":m")
	want := s.built("m.wasm")

	impostors := t.TempDir()
	for name := range strings.FieldsSeq("wasm-opt wasm-ld clang ld ar llvm-ar cc gcc python python3 node cmake make sh") {
		if err := os.WriteFile(filepath.Join(impostors, name), []byte("#!/bin/sh\nexit 9\n"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	for _, flags := range [][]string{
		{"--action_env=PATH=" + impostors, "--copt=-fsanitize=address", "--per_file_copt=.*@-fsanitize=address", "--features=asan"},
		{"--collect_code_coverage", "--instrumentation_filter=.*"},
	} {
		if s.passes("build", append(flags, ":m")...); s.built("m.wasm") != want {
			t.Errorf("%q changed the module", flags)
		}
	}
}

// Reported in emscripten-core/emsdk#699.
func TestTheCompilersOwnHeadersAreDeclaredWithAndWithoutTheSandbox(t *testing.T) {
	s := newScratch(t, module(""), nil)
	s.Flags = []string{"--disk_cache="}
	for _, strategy := range []string{"sandboxed", "local"} {
		s.write("a.c", "#include <stddef.h>\n#include <wasm_simd128.h>\nsize_t f(void) { return sizeof(v128_t); } // "+strategy+rand.Text())
		mentions(t, s.passes("build", ":m", "--spawn_strategy="+strategy), strings.TrimSuffix(strategy, "ed"))
	}
}

// Reported in bazel-contrib/toolchains_llvm#421.
func TestALinkTakesMorePathsThanACommandLineHolds(t *testing.T) {
	s := newScratch(t, `load(":many.bzl", "many")
cc_library(name = "one", srcs = ["one/a.c"])
many(name = "many", library = ":one")
wasm_module(name = "m", deps = [":many"], exports = ["f"])
`, files{"one/a.c": plain, "many.bzl": `load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")

def _many(ctx):
    libraries = []
    for index in range(750):  # 2.3 MB of paths; Linux takes 2 MiB.
        archive = ctx.actions.declare_file(("x" * 250 + "/") * 12 + "lib{}.a".format(index))
        ctx.actions.symlink(output = archive, target_file = ctx.files.library[0])
        libraries.append(cc_common.create_library_to_link(actions = ctx.actions, static_library = archive))
    inputs = cc_common.create_linker_input(owner = ctx.label, libraries = depset(libraries))
    return [CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset([inputs])))]

many = rule(implementation = _many, attrs = {"library": attr.label()})
`})
	s.passes("build", ":m")
	if size := len(s.built("m.linked.wasm.request.json")); size < 2<<20 {
		t.Errorf("the paths take only %d bytes", size)
	}
}

// Reported in WebAssembly/wasi-sdk#129, WebAssembly/wasi-sdk#460.
func TestDevKeepsNamesAndDWARFAndAReleaseHasNeither(t *testing.T) {
	s := newScratch(t, module("libs = [C]")+`wasm_opt(name = "small", src = "m.wasm", opt = "size")
wasm_test(name = "t", module = ":m", cases = [wasm_case(name = "c", call = "f", args = [3], trap = "a.c:3")])`,
		files{"a.c": "#include <stdlib.h>\n__attribute__((noinline)) static int inner(int n) {\n if (n == 3) __builtin_trap(); return n; } int f(int n) { return inner(n) + 1; }"})
	s.passes("test", "--config=dev", ":m", ":small", ":t")
	mentions(t, s.built("m.wasm"), "inner", ".debug_info")
	small := s.built("small.wasm")
	s.passes("build", ":m")
	for _, stripped := range []string{small, s.built("m.wasm")} {
		if len(stripped) > 120 || !strings.HasPrefix(stripped, "\x00asm") {
			t.Errorf("got %q", stripped)
		}
	}
}
