//go:build e2e

package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rules_wasm_c/test/workspace"
)

// theirToolchain accepts any wasm32 platform, as those of other WebAssembly rules do.
var theirToolchain = files{
	"theirs/config.bzl": `load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "tool_path")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
config = rule(implementation = lambda ctx: cc_common.create_cc_toolchain_config_info(
    ctx = ctx, toolchain_identifier = "theirs", compiler = "clang",
    tool_paths = [tool_path(name = name, path = "/their/" + name) for name in ("ar", "cpp", "gcc", "ld", "nm", "objdump", "strip")],
))`,
	"theirs/BUILD.bazel": `load("@rules_cc//cc:defs.bzl", "cc_toolchain")
load(":config.bzl", "config")
platform(name = "platform", constraint_values = ["@platforms//cpu:wasm32"])
config(name = "config")
filegroup(name = "none")
cc_toolchain(name = "cc", toolchain_config = ":config", all_files = ":none", compiler_files = ":none", dwp_files = ":none", linker_files = ":none", objcopy_files = ":none", strip_files = ":none")
toolchain(name = "toolchain", toolchain = ":cc", toolchain_type = "@bazel_tools//tools/cpp:toolchain_type", target_compatible_with = ["@platforms//cpu:wasm32"])`,
}

// probedLibrary has a probe that is linked, and a selection that lacks g.c.
var probedLibrary = files{
	"lib/BUILD.bazel": prelude + `wasm_config_header(name = "config", template = "config.h.in", out = "config.h", have_symbols = {"HAVE_STRLEN": "string.h:strlen"})
filegroup(name = "tree", srcs = glob(["up/*"]))
wasm_sources(name = "lib", tree = ":tree", strip_prefix = "up", roots = ["f"], srcs = ["f.c"], deps = [":config"])
cc_library(name = "plain", srcs = ["plain.c"], deps = ["@rules_wasm_c//wasm_rules/libs:guard"])
wasm_module(name = "m", deps = [":lib", ":plain"], exports = ["f"], libs = [C])
` + fmt.Sprintf(versionTest, 3),
	"lib/config.h.in": "#cmakedefine01 HAVE_STRLEN",
	"lib/plain.c":     "int plain;",
	"lib/up/f.c":      "#include \"config.h\"\nint g(void);\nint f(int n) { return n + HAVE_STRLEN + g(); }",
	"lib/up/g.c":      "int g(void) { return 1; }",
}

// actions lists the actions that some targets need. A config header's request is among them.
func (f folder) actions(targets string, flags ...string) string {
	f.Helper()
	return f.passes("aquery", append(flags, "--include_artifacts=false", "--include_file_write_contents", "deps("+targets+")")...)
}

func (f folder) hasActions(want int, mnemonic, actions string) {
	f.Helper()
	if got := strings.Count(actions, "Mnemonic: "+mnemonic+"\n"); got != want {
		f.Errorf("there are %d %s actions, want %d", got, mnemonic, want)
	}
}

func TestAnotherWasm32ToolchainKeepsToItsOwnPlatform(t *testing.T) {
	t.Parallel()
	m := newUser(t, theirToolchain)
	m.writeAll(probedLibrary)
	const platforms = "bazel_dep(name = \"platforms\", version = \"1.0.0\")\n"
	m.choose(platforms + `register_toolchains("//theirs:toolchain")`)
	for _, flags := range [][]string{nil, {"--extra_toolchains=//theirs:toolchain"}} {
		ours := m.actions("//lib:m + //lib:lib.symbols + @rules_wasm_c//tools/port:toolchain", flags...)
		mentions(t, ours, "WasmConfigHeader", "WasmSymbols", "WasmSystemArchive", "bin/clang")
		if strings.Contains(ours, "/their/") {
			t.Errorf("with the flags %q, their toolchain builds our targets", flags)
		}
		m.hasActions(1, "GoTool", ours)
	}

	theirs := m.actions("//lib:lib + //lib:plain", "--platforms=//theirs:platform")
	mentions(t, theirs, "/their/gcc", "lib/up/f.c", "lib/plain.c", "WasmConfigHeader")
	if found := regexp.MustCompile(`wasm_c_llvm|WasmSystemArchive|unwind_wasm`).FindString(theirs); found != "" {
		t.Errorf("their targets have our %s", found)
	}
}

func TestOurOwnBuildCompilesEachGoProgramOnce(t *testing.T) {
	m := newRoot(t)
	actions := m.actions("//examples/add:all + //examples/wc:all + //tools/port + //tools/wasmc/runner + //host/core:core_test")
	m.hasActions(1, "GoStdlib", actions)
	m.hasActions(1, "GoTool", actions)
}

// olderGo returns the root of a Go that can neither compile our programs nor, through Gazelle, fetch wazero.
func (f folder) olderGo() string {
	output, err := exec.Command(filepath.Join(workspace.Root(), "tools/launcher/provide-tool"), "older_go").Output()
	f.must(err)
	return filepath.Join(strings.TrimSpace(string(output)), "go")
}

func TestTheRootModuleMayHaveAnOlderGo(t *testing.T) {
	large(t)
	m := newPortingModule(t)
	m.writeAll(probedLibrary)
	m.write("MODULE.bazel", m.read("MODULE.bazel")+`bazel_dep(name = "gazelle", version = "0.47.0")
bazel_dep(name = "rules_go", version = "0.59.0")
use_extension("@rules_go//go:extensions.bzl", "go_sdk").host()
use_repo(use_extension("@gazelle//:extensions.bzl", "go_deps"), "org_golang_x_sys")
`)
	m.write(".bazelrc", m.read(".bazelrc")+"common --test_output=errors --@rules_go//go/config:pure '--repo_env=GOROOT="+m.olderGo()+"'\n")
	m.writeAll(files{
		"BUILD.bazel": `load("@rules_go//go:def.bzl", "go_binary")
` + prelude + `go_binary(name = "own", srcs = ["own.go"], deps = ["@org_golang_x_sys//cpu"])
` + dropLastTarget + module(""),
		"a.c":           plain,
		"own.go":        "package main\n\nimport (\n\t\"runtime\"\n\n\t_ \"golang.org/x/sys/cpu\"\n)\n\nfunc main() { println(runtime.Version()) }\n",
		"src/drop.c":    dropLast,
		"some text.txt": "one two\n",
	})
	m.addExamples("@rules_wasm_c", "wc")

	m.step("check, update and test", func(m folder) {
		mentions(m, m.fails("test", "//lib:lib.check"), "missing: g.c")
		m.passes("run", "//lib:lib.update")
		m.passes("test", "//lib:lib.check", "//lib:t")
	})
	m.step("run", func(m folder) {
		mentions(m, m.passes("run", "//wc", "--", "some text.txt"), "1 2 8 some text.txt")
		m.runsDropLast("//:drop")
	})
	m.step("port", func(m folder) {
		m.writeGadget("gadget", gadgetBuilds["cmake"])
		mentions(m, m.port("--name=gadget", "--source=gadget"), "Built bazel-bin/")
	})
	m.step("each program once", func(m folder) {
		actions := m.actions("//lib:t + //lib:lib.check + //wc + @rules_wasm_c//tools/port + @rules_wasm_c//tools/wasmc/runner")
		m.hasActions(2, "GoStdlib", actions) // One is for goyacc, which only a root module can take out of buildtools.
		m.hasActions(1, "GoTool", actions)
	})
	m.step("the user's own program", func(m folder) {
		mentions(m, m.passes("run", "//:own"), "go1.23.")
	})
	m.step("the user's choice of SDK", func(m folder) {
		m.passes("build", "--nobuild", "--@rules_go//go/toolchain:sdk_version=1.23", "//lib:t", "//:own")
	})
	m.step("portable", func(m folder) {
		m.passes("build", "--@rules_wasm_c//wasm_rules/config:portable", "//:m")
	})
}
