//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"rules_wasm_c/test/workspace"
)

// debianArchive is a library's source in Debian's stable suite.
type debianArchive struct{ source, version, suffix, sha256 string }

var debianArchives = map[string]debianArchive{
	"expat":      {"expat", "2.9.0", "gz", "6e8ce7b52ebbaa423c59becc7cf1e6875c42e49228c062ac8123c10e700cec27"},
	"googletest": {"googletest", "1.16.0", "gz", "2f54382b5d13d6cd0be2afc524f1e510d37f8ba78c2d439c5bea64ef37e30d01"},
	"libsodium":  {"libsodium", "1.0.18", "gz", "d59323c6b712a1519a5daf710b68f5e7fde57040845ffec53850911f10a5d4f4"},
	"lua":        {"lua5.4", "5.4.7", "gz", "9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30"},
	"lz4":        {"lz4", "1.10.0", "gz", "537512904744b35e232912055ccf8ec66d768639ff3abe5788d90d792ec5f48b"},
	"pcre2":      {"pcre2", "10.46", "gz", "8d28d7f2c3b970c3a4bf3776bcbb5adfc923183ce74bc8df1ebaad8c1985bd07"},
	"yaml-cpp":   {"yaml-cpp", "0.8.0+dfsg", "xz", "32c85a5f36633a9005b20261b35fccb0d8ec69e9ef16c67de7d5d007944e3709"},
}

// fetchArchive returns the name of the file that it has fetched and checked.
func (f folder) fetchArchive(library string) (archive string) {
	a := debianArchives[library]
	archive = fmt.Sprintf("%s_%s.orig.tar.%s", a.source, a.version, a.suffix)
	f.shell(`"$1" debian/trixie "$2" "$3"; echo "$4  $5" | sha256sum --check`,
		filepath.Join(workspace.Root(), "tools/launcher/fetch-source"), a.source, a.version, a.sha256, archive)
	return archive
}

// portArchive makes a module of a library by one command, and requires that nothing is left to do.
func (f folder) portArchive(name, library string, wanted []string, arguments ...string) (archive string) {
	archive = f.fetchArchive(library)
	printed := f.port(append([]string{"--name", name, "--source", archive, "--url", "https://example.com/" + archive}, arguments...)...)
	mentions(f, printed, "Built bazel-bin/")
	draft := f.draft(name) + f.read("third_party/"+name+"/VENDOR.md")
	if text := printed + draft; strings.Contains(text, "TODO") || strings.Contains(text, "left out") || strings.Contains(text, "Guessing") {
		f.Errorf("the port is not whole:\n%s", text)
	}
	mentions(f, draft, wanted...)
	if licences := f.read("bazel-bin/third_party/" + name + "/" + name + "_module.licenses.txt"); !strings.Contains(licences, "\n"+name+" ") || strings.Contains(licences, "unknown") {
		f.Errorf("the module lacks the library's licence:\n%s", licences)
	}
	return archive
}

const commandTargets = `
wasm_sources(name = "%[1]s_sources", tree = "@%[2]s//:tree", copts = ["-w"], deps = ["//third_party/%[2]s"], %[3]s)
wasm_module(name = "%[1]s", deps = [":%[1]s_sources"], libs = [ARENA, WASI, NO_HOST], stack = "8MiB", max_memory = "4GiB", %[4]s)
`

// command builds a program of a library's tree against the draft, and writes a script of its name that runs it in wazero.
func (f folder) command(name, library, sources, module string) {
	f.write("commands/"+name+"/BUILD.bazel", prelude+`NO_HOST = "@rules_wasm_c//wasm_rules/libs:no_host"`+fmt.Sprintf(commandTargets, name, library, sources, module))
	f.passes("build", "//commands/"+name, "@rules_wasm_c//tools/wasmc/runner")
	f.write(name, fmt.Sprintf("#!/bin/sh\nexec %q %q -- \"$@\"\n",
		f.path("bazel-bin/external/rules_wasm_c+/tools/wasmc/runner/runner_/runner"), f.path("bazel-bin/commands/"+name+"/"+name+".wasm")))
	f.shell(`chmod +x "$1"`, name)
}

func TestLibrariesGoFromDebiansArchivesToModules(t *testing.T) {
	large(t)
	m := newPortingModule(t)
	m.step("lua", func(m folder) {
		m.portArchive("lua", "lua", []string{`"luaL_openlibs"`, `"lua_pcallk"`, "libs:no_host"})
	})
	m.step("yaml-cpp", func(m folder) {
		m.portArchive("yaml-cpp", "yaml-cpp", []string{`"_ZN4YAML4LoadEPKc"`, "exceptions = True", "libs:cxx", "-std=gnu++11"})
		m.runYamlTests()
	})
	m.step("lz4", func(m folder) {
		m.portArchive("lz4", "lz4", []string{`"LZ4F_compressFrame"`, "build/cmake/CMakeLists.txt"})
		m.portArchive("lz4_meson", "lz4", []string{`"LZ4F_compressFrame"`, "LZ4_DISTANCE_MAX=65535"}, "--build=meson")
		// These two make their own inputs from a seed.
		for program, want := range map[string]string{"fuzzer": "all tests completed successfully", "frametest": "All tests completed"} {
			m.command(program, "lz4", `srcs = ["tests/`+program+`.c"], private_includes = ["programs"], local_defines = ["XXH_NAMESPACE=LZ4_"]`, "")
			mentions(m, m.shell(`./"$1" -s1 -i200`, program), want)
		}
	})
	m.step("expat", func(m folder) {
		m.portArchive("expat", "expat", []string{`"XML_ParserCreate"`, `"HAVE_GETENTROPY": "1"`})
		// Upstream too builds the library once more for its tests.
		m.portArchive("expat_testing", "expat", nil, "--define", "XML_TESTING")
		m.command("runtests", "expat_testing", `srcs = ["expat/tests/*.c"]`, "")
		mentions(m, m.shell("./runtests"), "100%: Checks: ", "Failed: 0")
	})
	m.step("pcre2", func(m folder) {
		archive := m.portArchive("pcre2", "pcre2", []string{`"pcre2_compile_8"`, `"SUPPORT_UNICODE": "1"`, "src/pcre2.h.in"})
		m.command("pcre2test", "pcre2", `srcs = ["src/pcre2test.c"], hdrs = ["src/*.c", "src/*.h"], local_defines = ["HAVE_CONFIG_H"]`, "")
		printed := m.shell(`tar -xf "$1" --strip-components=1 --wildcards '*/RunTest' '*/testdata'; ./RunTest`, archive)
		if passed := strings.Count(printed, "  OK"); passed < 20 {
			m.Errorf("only %d sets passed:\n%s", passed, printed)
		}
	})
	m.step("libsodium", func(m folder) {
		archive := m.portArchive("libsodium", "libsodium", []string{`"crypto_box_easy"`, "CONFIGURED=1"})
		// On WebAssembly, its second generator has no source but getentropy.
		m.portArchive("libsodium_testing", "libsodium", nil, "--define", "HAVE_GETENTROPY")
		m.runSodiumTests(archive)
	})
}

// A WASI command has no /dev/urandom, so this stands in for it.
const randomDevice = `#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
enum { DEVICE = 1000 };
int __real_open(const char*, int, ...), __real_fstat(int, struct stat*), __real_close(int);
ssize_t __real_read(int, void*, size_t);
int __wrap_open(const char* path, int flags, ...) { return strcmp(path, "/dev/urandom") ? __real_open(path, flags, 0666) : DEVICE; }
int __wrap_fstat(int file, struct stat* status) { return file == DEVICE ? status->st_mode = S_IFCHR, 0 : __real_fstat(file, status); }
int __wrap_close(int file) { return file == DEVICE ? 0 : __real_close(file); }
ssize_t __wrap_read(int file, void* to, size_t size) {
  if (file != DEVICE) return __real_read(file, to, size);
  if (size > 256) size = 256;
  return getentropy(to, size) ? -1 : size;
}
`

// runSodiumTests links the test programs into one, which its first argument chooses from. Each compares its own output with upstream's.
func (f folder) runSodiumTests(archive string) {
	names := strings.Fields(f.shell(`mkdir sodium; tar -xf "$1" -C sodium --strip-components=3 --wildcards '*/test/default/*'; basename -s .c sodium/*.c`, archive))
	chooser := randomDevice + "int main(int, char** arguments) {\n"
	for _, name := range names {
		f.write("commands/sodium_tests/"+name+".c", fmt.Sprintf("#define main main_%[1]s\n#define xmain xmain_%[1]s\n#include \"test/default/%[1]s.c\"\n", name))
		chooser += fmt.Sprintf("  int main_%[1]s(void);\n  if (!strcmp(arguments[1], %[1]q)) return main_%[1]s();\n", name)
	}
	f.write("commands/sodium_tests/chooser.c", chooser+"  return 1;\n}\n")
	f.command("sodium_tests", "libsodium_testing", `hdrs = ["test/**/*.c", "test/**/*.h"], includes = [".", "test/quirks"]`,
		`srcs = glob(["*.c"]), copts = ["-w"], defines = ["HAVE_CATCHABLE_ABRT"], linkopts = ["-Wl,--wrap=open,--wrap=fstat,--wrap=close,--wrap=read"]`)
	if len(names) != 77 {
		f.Errorf("found %d tests", len(names))
	}
	for _, name := range names {
		if printed, code := f.try(`cd sodium; ../sodium_tests "$1"`, name); code != 0 {
			f.Errorf("%s gave exit code %d:\n%s", name, code, printed)
		}
	}
}

// Its threads and death tests stay off on a system that it does not know.
const googleTest = `load("@rules_cc//cc:cc_library.bzl", "cc_library")
cc_library(
    name = "gtest",
    srcs = ["googletest/src/gtest-all.cc", "googlemock/src/gmock-all.cc"],
    textual_hdrs = glob(["google*/include/**", "google*/src/*"]),
    includes = ["googletest", "googletest/include", "googlemock", "googlemock/include"],
    visibility = ["//visibility:public"],
)`

// runYamlTests brings GoogleTest, which Debian has taken out of the archive. The tests are long and run once, so they are not optimized.
func (f folder) runYamlTests() {
	f.shell(`mkdir gtest; tar -xf "$1" -C gtest --strip-components=1 --exclude='BUILD*'`, f.fetchArchive("googletest"))
	f.write("gtest/BUILD.bazel", googleTest)
	f.write("yaml_tests/BUILD.bazel", prelude+`
wasm_sources(
    name = "tests", tree = "@yaml-cpp//:tree", srcs = ["test/**/*.cpp"], private_includes = ["src", "test"],
    copts = ["-w", "-O0"], alwayslink = True, deps = ["//gtest", "//third_party/yaml-cpp"],
)
wasm_module(
    name = "yaml_tests", deps = [":tests"], libs = [ARENA, WASI, "@rules_wasm_c//wasm_rules/libs:cxx"],
    exceptions = True, lto = False, stack = "8MiB", max_memory = "1GiB",
)`)
	mentions(f, f.passes("run", "//yaml_tests"), "[  PASSED  ] 993 tests")
}
