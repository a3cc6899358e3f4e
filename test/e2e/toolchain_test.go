//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rules_wasm_c/test/workspace"
)

// newUser makes a module that can use this checkout, even if that is in /tmp, which the sandbox hides.
func newUser(t *testing.T, sources files) folder {
	m := newModule(t, sources)
	m.Flags = append(m.Flags, "--sandbox_add_mount_pair="+workspace.Root())
	return m
}

// choose writes a MODULE.bazel that uses this checkout, with some tags.
func (f folder) choose(tags string) {
	f.write("MODULE.bazel", fmt.Sprintf(`bazel_dep(name = "rules_cc", version = "0.1.5")
bazel_dep(name = "rules_wasm_c")
local_path_override(module_name = "rules_wasm_c", path = %q)
wasm_c = use_extension("@rules_wasm_c//wasm_rules:extensions.bzl", "wasm_c")
`, workspace.Root())+tags)
}

func TestAMistakeInAModuleFileNamesItsFix(t *testing.T) {
	t.Parallel()
	m := newUser(t, files{
		"BUILD.bazel": prelude + module("libs = [WASI]"), "a.c": plain, "empty/file": "", "bare/include/stdio.h": "", "bare/lib/libc.a": "",
		"lost.c": "void lost(void); int main(void) { lost(); }",
	})
	m.shell(`mkdir -p old/bin broken/bin
		for name in clang llvm-ar llvm-nm llvm-profdata wasm-ld; do printf '#!/bin/sh\necho 14.0.6\n' >old/bin/$name; chmod +x old/bin/$name; done
		echo 'void lost(void) {}' | cc -shared -xc - -o liblost.so; cc lost.c -L. -llost -o broken/bin/wasm-opt; rm liblost.so lost.c`)
	const pin = "tree = use_repo_rule(\"@rules_wasm_c//wasm_rules:extensions.bzl\", \"upstream_tree\")\ntree(name = \"lib\", urls = [\"file:///absent\"])"
	for _, c := range [][]string{
		{`wasm_c.llvm()`, "needs exactly one of `packages`"},
		{`wasm_c.llvm(path = "a")` + "\n" + `wasm_c.llvm(path = "b")`, "wasm_c.llvm 2 times. Keep one"},
		{`wasm_c.sysroot(urls = ["file:///absent"])`, "needs the archive's `sha256`"},
		{`wasm_c.llvm(path = "absent")`, "which is no folder"},
		{`wasm_c.llvm(path = "empty")`, "wasm_c.llvm has no bin/clang"},
		{`wasm_c.llvm(path = "old")`, "has clang 14.0.6. Use LLVM 19"},
		{`wasm_c.binaryen(path = "broken")`, "needs liblost.so"},
		{`wasm_c.binaryen(packages = {"binaryen=121": ""})`, "NAME=VERSION=BUILD"},
		{`wasm_c.sysroot(path = "empty")`, "has no stdio.h in include/wasm32-wasip1 or include"},
		{`wasm_c.sysroot(path = "bare")`, "`libs` has :wasi, but wasm_c.sysroot has no lib/crt1-command.o"},
	} {
		m.choose(c[0])
		mentions(t, m.fails("build", "--nobuild", ":m"), c[1])
	}
	m.choose(pin)
	mentions(t, m.fails("fetch", "@lib//:tree"), "Pin the sources with `sha256` or `files`")
}

const versionTest = `wasm_test(name = "t", module = ":m", cases = [wasm_case(name = "c", call = "f", args = [1], returns = [%d])])`

func TestAnotherToolchainByPinFolderAndArchive(t *testing.T) {
	large(t)
	m := newUser(t, files{
		"BUILD.bazel": prelude + module("libs = [C]") + fmt.Sprintf(versionTest, 22),
		"a.c":         "#include <stdio.h>\nint f(int n) { return __clang_major__ + snprintf(0, 0, \"%d\", n); }",
	})
	var pins string
	for _, tag := range []string{`wasm_c.llvm(version = "21.1.8")`, `wasm_c.binaryen(version = "118")`} {
		m.choose(tag)
		pins += regexp.MustCompile(`(?ms)^wasm_c\.\w+\(packages = \{$.*?^\}\)\n`).FindString(m.fails("build", "--nobuild", ":m"))
	}
	mentions(t, pins, `"clang-21=21.1.8=`, `"binaryen=118=`)
	m.choose(pins)
	m.passes("test", ":t", ":m")
	want := m.read("bazel-bin/m.wasm")

	// The same tools, laid out as a release of LLVM is.
	base, err := m.Command("info", "output_base").Output()
	m.must(err)
	tools := filepath.Join(t.TempDir(), "my tools")
	m.shell(`mkdir -p "$2/lib/clang/21"; cp -R "$1"_llvm/{bin,lib} "$2"; cp -Rf "$1"_binaryen/{bin,lib} "$2"; mv "$2/bin/clang" "$2/bin/clang-21"
		cp -R "$1"_llvm/include "$2/lib/clang/21"; tar -C "$2/.." -cf "$2.tar" "my tools"`,
		strings.TrimSpace(string(base))+"/external/rules_wasm_c++wasm_c+wasm_c", tools)
	m.Flags = append(m.Flags, "--sandbox_add_mount_pair="+tools)
	location, digest := m.archive(tools + ".tar")
	for _, origin := range []string{fmt.Sprintf("path = %q", tools), fmt.Sprintf(`urls = [%q], sha256 = "%x", strip_prefix = "my tools"`, location, digest)} {
		m.must(os.Remove(m.path("bazel-bin/m.wasm")))
		m.choose(fmt.Sprintf("wasm_c.llvm(%[1]s)\nwasm_c.binaryen(%[1]s)", origin))
		if m.passes("build", ":m", "--repository_cache=", "--repo_contents_cache="); m.read("bazel-bin/m.wasm") != want {
			t.Errorf("with %s, the module has other bytes", origin)
		}
	}
}

func TestAUsersOwnSysroot(t *testing.T) {
	large(t)
	sysroot, err := workspace.Tool("wasi_libc")
	m := newUser(t, files{
		"BUILD.bazel": prelude + module("libs = [C]") + fmt.Sprintf(versionTest, 2),
		"a.c":         "#include <stdlib.h>\n#include <wasi/libc.h>\nint f(int n) { return __wasi__ + atoi(&\"21\"[n]); }",
	})
	m.must(err)
	m.addExamples("@rules_wasm_c", "wc", "words")
	// That libc++ prints a message before it aborts.
	m.write("words/BUILD.bazel", strings.Replace(m.read("words/BUILD.bazel"), "libs = [", `libs = ["@rules_wasm_c//wasm_rules/libs:wasi",`, 1))
	m.choose(fmt.Sprintf("wasm_c.sysroot(path = %q)", sysroot+"/usr"))
	mentions(t, m.passes("test", "//..."), "3 tests pass")
}
