package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"rules_wasm_c/internal/atomicfile"
)

type files map[string]string

var library = files{
	"COPYING":           "Terms.",
	"include/pk/pack.h": "#include <stddef.h>\nint pack(size_t);\n",
	"cmake/config.h.in": "\ufeff#cmakedefine HAVE_SYS_TYPES_H\r\n#cmakedefine HAVE_WINDOWS_H\r\n#cmakedefine HAVE_STRLCPY\r\n#cmakedefine HAVE_ISATTY\r\n" +
		"#cmakedefine FAST\r\n#define SIZEOF_VOID_P @POINTER@\r\n#define NAME \"@NAME@\"\r\n#define HAVE_IO_H @HAVE_IO_H@\r\n",
	"src/pack it.c": `#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef HAVE_CONFIG_H
#include "config.h"
#endif
#include "pk/pack.h"
#include "step.h" // pack() is not declared there.
#if SIZEOF_VOID_P != 4 || !defined(HAVE_SYS_TYPES_H) || defined(HAVE_WINDOWS_H) || HAVE_IO_H
#error the probes are wrong
#endif
int pack(size_t n) { return malloc(n) && fopen("", "") ? step() : pow(n, n) + hook(); }`,
	"private/step.h": "/* pack(n) calls these. */\nint step(void), hook(void);",
	"src/step.c":     "int step(void) { return\n#include \"table.def\"\n; }",
	"src/step_too.c": "int step(void) { return 2; }",
	"src/table.def":  "1",
	"src/tool.c":     "int hook(void) { return 0; }\nint main(void) { return 0; }",
	"src/unused.c":   "#include \"extra.h\"\nint unused;",
	"src/win.c":      "#include <windows.h>\nint hook(void) { return 1; }\nint win(void) { return 1; }",
	"extra/extra.h":  "",
	"tests/malloc.c": "void* malloc(unsigned long n) { return 0; }",
}

// module is a user's folder, with the library in "my lib-1.2".
type module struct {
	*testing.T
	dir string
}

func newModule(t *testing.T) module {
	if os.Getenv("RULES_WASM_C_SPEC") == "" {
		t.Skip("bazel test provides the compiler")
	}
	t.Setenv("BAZEL", "echo") // test/e2e builds the modules.
	m := module{t, filepath.Join(t.TempDir(), "my module")}
	m.write("", files{"MODULE.bazel": `include("//deps:wasm.MODULE.bazel")`, "deps/wasm.MODULE.bazel": `bazel_dep(name = "rules_wasm_c", repo_name = "wasm")`})
	m.write("my lib-1.2", library)
	return m
}

func (m module) write(folder string, contents files) {
	for name, text := range contents {
		if err := atomicfile.Replace(filepath.Join(m.dir, folder, name), []byte(text)); err != nil {
			m.Fatal(err)
		}
	}
}

func (m module) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(m.dir, name))
	return string(text)
}

// port returns what the command printed, or its error. Later arguments override the usual ones.
func (m module) port(arguments ...string) string {
	return m.run(append([]string{"--name=pk", "--source=my lib-1.2", "--roots=pack"}, arguments...)...)
}

func (m module) run(arguments ...string) string {
	var output bytes.Buffer
	if err := run(arguments, m.dir, m.dir, &output); err != nil {
		return "error: " + err.Error()
	}
	return output.String()
}

func (m module) mentions(text string, wanted ...string) {
	m.Helper()
	for _, want := range wanted {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			m.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func TestAFolderBecomesADraft(t *testing.T) {
	m := newModule(t)
	m.mentions(m.port("--value", `NAME=a \"b\" \\ {c}`, "--define", "A=x y"),
		"2 of 6 source files", `use_repo(use_extension("//third_party/pk:pin.bzl", "pin"), "pk")`, "for config.h: FAST, HAVE_IO_H *",
		`"@wasm//wasm_rules/libs:arena", # malloc "@wasm//wasm_rules/libs:c", # pow "@wasm//wasm_rules/libs:no_host", # fopen ]`, `#include "pk/pack.h"`,
		"need a host: fopen", "Nothing defines: hook", "src/win.c: error: 'windows.h' file not found")
	m.mentions(m.read("third_party/pk/BUILD.bazel"),
		`load("@wasm//wasm_rules:defs.bzl"`, `out = "config.h"`, `template = "@pk//:cmake/config.h.in"`,
		`have_headers = { "HAVE_SYS_TYPES_H": "sys/types.h", "HAVE_WINDOWS_H": "windows.h", }`,
		`have_symbols = { "HAVE_STRLCPY": "string.h:strlcpy", }`, `sizes = { "POINTER": "void *", }`,
		`"FAST": False, # TODO: decide "HAVE_IO_H": "0", # TODO: decide "HAVE_ISATTY": False, # A module has no`, `"NAME": "a \\\"b\\\" \\\\ {c}", }`,
		`srcs = [ "src/pack it.c", "src/step.c", # TODO: decide between this and "src/step_too.c" ]`,
		`hdrs = [ "**/*.h", "src/table.def", ]`, ` includes = ["include"]`, `private_includes = ["private"]`,
		`defines = ["A=x y"]`, `local_defines = ["HAVE_CONFIG_H"]`, `implementation_deps = [":config_h"]`,
		`"src/step_too.c", "src/unused.c"`, // `library` leaves out tool.c, whose hook the check would ask for.
		`license_files = {"pk 1.2": "COPYING"}`)
	m.mentions(m.read("third_party/pk/pin.bzl"), `path = "my lib-1.2"`)
	m.mentions(m.read("third_party/pk/VENDOR.md"), "| Version | 1.2 |", "## Tailored headers - config.h", "## Target assumptions", "## Patches None.")

	m.write("third_party/pk", files{"BUILD.bazel": "mine"})
	m.mentions(m.port()+m.read("third_party/pk/BUILD.bazel"), "third_party/pk exists", "--namemine")
}

func TestAnArchiveIsPinnedByItsChecksum(t *testing.T) {
	m := newModule(t)
	if output, err := exec.Command("tar", "-cf", filepath.Join(m.dir, "pk-3.4.tar"), "-C", m.dir, "my lib-1.2").CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	if err := archive.AddFS(fstest.MapFS{"a.c": {Data: []byte("int pack;")}}); err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	m.write("", files{"flat.zip": zipped.String()})

	m.mentions(m.port("--source=pk-3.4.tar", "--url=https://example.com/v3.4.tar"), "2 of 6", "holds the archive as v3.4.tar")
	checksum := fmt.Sprintf("%x", sha256.Sum256([]byte(m.read("pk-3.4.tar"))))
	m.mentions(m.read("third_party/pk/pin.bzl"), `sha256 = "`+checksum+`", strip_prefix = "my lib-1.2", urls = ["https://example.com/v3.4.tar"]`)
	m.mentions(m.read("third_party/pk/VENDOR.md"), "| Version | 3.4 | | URL | https://example.com/v3.4.tar | | sha256 | `"+checksum+"` |")

	m.mentions(m.port("--name=flat", "--source=flat.zip", "--url=https://example.com/flat.zip"), "1 of 1", "No licence file", "No header declares")
	m.mentions(m.read("third_party/flat/pin.bzl"), `", urls = [`)
}

func TestTheHeadersOfAnotherLibrary(t *testing.T) {
	m := newModule(t)
	m.write("other", files{"windows.h": "", "dlfcn.h": "#error as in a sysroot that refuses it"})
	m.mentions(m.port("--roots=win,pack", "--headers=other", "--value=HAVE_WINDOWS_H=False"), "3 of 6", "# malloc", "the library whose headers are in")
	m.mentions(m.read("third_party/pk/BUILD.bazel"), "whose headers this one includes. deps = []")
}

func TestEachErrorNamesItsFixAndWritesNothing(t *testing.T) {
	m := newModule(t)
	m.write("", files{"cut.tar.gz": "\x1f\x8b cut", "cut.zip": "PK", "packaged/src/BUILD": "", "packaged/src/a.c": "int pack;"})
	clash := maps.Clone(library)
	clash["src/step.c"] = "#if __has_include(\"step.h\")\n#error clash\n#endif\nint step;"
	m.write("clash", clash)
	for arguments, want := range map[string]string{
		"--name=":          "--name and --source are required",
		"--name=../x":      "cannot name a repository",
		"--roots=a;b":      "C names with commas",
		"--value=A":        "write VARIABLE=TEXT",
		"--define=-x":      "write MACRO or",
		"--version=1\n2":   "control characters",
		"--headers=absent": "no such file",
		"--colour":         "--source PATH",
		"stray":            "belongs to no option",
		"--source=absent":  "Give --source a folder or an archive",
		"--source=.":       "your module's own folder",
		"--source=deps":    "found no .c file",
		"--library=tests":  "defines pack. Correct --roots",
		"--roots=pcak":     "defines pcak. Correct --roots",
		"--roots=win":      "src/win.c: error: 'windows.h' file not found Mend that with",
		"--value=FSAT=1":   "has the variable FSAT",
		"--source=clash":   "one set of include folders: broken: src/step.c",

		"--exports=pack": "does not go with --exports",
		"--build=scons":  "Write cmake, meson, configure, none",
		"--build=cmake":  "has no build that fits",
		"--option=-DA=1": "has no build that fits",

		"--build=none --option=-DA=1":                            "--option needs a build",
		"--value=A --define=-x --name=1":                         "write VARIABLE=TEXT --define \"-x\": write MACRO or MACRO=TEXT --name \"1\" cannot",
		"--source=packaged":                                      `A BUILD file hides ["src"]`,
		"--url=https://example.com/a.zip":                        "Give --source the archive",
		"--source=cut.zip":                                       "needs --url",
		"--source=cut.zip --url=a.zip":                           "Give a whole URL",
		"--source=cut.zip --url=https://example.com/latest":      "Give a whole URL",
		"--source=cut.zip --url=https://example.com/a.zip":       "Download it again",
		"--source=cut.tar.gz --url=https://example.com/a.tar.gz": "Download it again",
	} {
		m.mentions(m.port(strings.Split(arguments, " ")...), "error: ", want)
		if _, err := os.Stat(filepath.Join(m.dir, "third_party")); err == nil {
			t.Fatalf("%s wrote third_party", arguments)
		}
	}
	m.write("", files{"MODULE.bazel": ""})
	m.mentions(m.port(), `Add bazel_dep(name = "rules_wasm_c")`)
}

func TestWithNoRootsThePublicFunctionsBecomeAModule(t *testing.T) {
	m := newModule(t)
	m.write("tin", files{
		"tin.h":     "/* Permission is hereby granted. */\nint tin_add(int), tin_hook(void), tin_name(char**);\nextern int tin_count;",
		"private.h": "int helper(void);",
		"add.c":     "#include \"private.h\"\nint tin_count, absent(void);\nint tin_add(int n) { return helper() + n; }\nint tin_hook(void) { return absent(); }",
		"helper.c":  "int helper(void) { return (uint8_t)1; }",
		"name.c":    "#include <string.h>\nint tin_name(char** name) { return !(*name = strdup(*name)); }",
	})
	m.mentions(m.run("--name=tin", "--source=tin"), "exports 2 of", "left out: tin_hook They reach what nothing defines: absent", "//third_party/tin:tin_module")
	m.mentions(m.read("third_party/tin/BUILD.bazel"), `exports = [ "free", "malloc", "tin_add", "tin_name", ]`, `libs:arena", "@wasm//wasm_rules/libs:c", ]`,
		`"-include", "stdint.h"`, `license_files = {"tin": ":LICENSE.txt"}`)
	m.mentions(m.read("third_party/tin/LICENSE.txt"), "From tin.h: /* Permission is hereby granted. */")
	declared := m.read("MODULE.bazel")
	m.mentions(declared, `.bazel") use_repo(use_extension("//third_party/tin:pin.bzl", "pin"), "tin")`)

	os.RemoveAll(filepath.Join(m.dir, "third_party/tin"))
	m.mentions(m.run("--name=tin", "--source=tin", "--exports=tin_hook"), "error: the exports reach absent, which nothing defines")
	if m.mentions(m.run("--name=tin", "--source=tin", "--exports=tin_add"), "exports 1 of"); m.read("MODULE.bazel") != declared {
		t.Errorf("the second draft changed MODULE.bazel:\n%s", m.read("MODULE.bazel"))
	}
	m.mentions(m.run("--name=wasm", "--source=tin"), "already has a repository named wasm")
}

func TestCXXThatThrowsGetsExceptions(t *testing.T) {
	m := newModule(t)
	m.write("cxx", files{
		"include/shape.hpp": "namespace geo { class Hidden; struct Shape final { Shape(); int area() const; Hidden* own; }; }",
		"src/shape.cc": `#include "shape.hpp"
namespace geo { struct Hidden { int area(); }; int Hidden::area() { throw 1; } Shape::Shape() {} int Shape::area() const { return own->area(); } }`,
	})
	m.mentions(m.run("--name=cxx", "--source=cxx"), "libs:arena, libs:cxx", "and exceptions", "include shape.hpp")
	m.mentions(m.read("third_party/cxx/BUILD.bazel"), "exceptions = True", `exports = [ "_ZN3geo5ShapeC1Ev", "_ZN3geo5ShapeC2Ev", "_ZNK3geo5Shape4areaEv", "free"`)
}

// The public header is a template, has an #undef of its own, and renames each function.
var renaming = files{
	"re.h.in":  "#define RE_MAJOR @RE_MAJOR@\n#define WIDTH 8\n#undef WIDTH\n#define JOIN(a) a##_8\n#define re_run JOIN(re_run)\nint re_run(void);",
	"run.c":    "#include \"re.h\"\n#include \"shared.h\"\nint re_run(void) { return RE_MAJOR; }",
	"other.c":  "#include \"shared.h\"",
	"shared.h": "#ifndef READY\n#error define READY\n#endif",
}

func TestARootThatAMacroRenames(t *testing.T) {
	m := newModule(t)
	m.write("re-3.1", renaming)
	for name, root := range map[string]string{"re": "re_run", "libre": "re_run_8"} {
		arguments := []string{"--name=" + name, "--source=re-3.1", "--roots=" + root}
		m.mentions(m.run(arguments...), "error: these files do not compile:", "run.c", "other.c", ": error: define READY, at shared.h:2 Mend")
		m.mentions(m.run(append(arguments, "--define=READY")...), "for re.h: RE_MAJOR *", `#include "re.h"`)
		m.mentions(m.read("third_party/"+name+"/BUILD.bazel"), `format = "variables"`, ` deps = [":re_h"]`, `roots = ["re_run_8"]`)
	}
}
