//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"rules_wasm_c/test/workspace"
)

// newPortingModule has the flags in .bazelrc, where the port command's own call of Bazel finds them too.
func newPortingModule(t *testing.T) folder {
	m := newModule(t, nil)
	m.write("MODULE.bazel", fmt.Sprintf(`bazel_dep(name = "rules_cc", version = "0.1.5")
bazel_dep(name = "rules_wasm_c")
local_path_override(module_name = "rules_wasm_c", path = %q)
`, workspace.Root()))
	m.write(".bazelrc", "common '"+strings.Join(append(m.Flags, "--sandbox_add_mount_pair="+m.Dir), "' '")+"'\n")
	m.Flags = nil
	return m
}

func (f folder) port(arguments ...string) string {
	f.Helper()
	return f.passes("run", append([]string{"@rules_wasm_c//tools/port", "--"}, arguments...)...)
}

// draft has single spaces, however buildifier has laid it out.
func (f folder) draft(name string) string {
	return strings.Join(strings.Fields(f.read("third_party/"+name+"/BUILD.bazel")), " ")
}

// gadget is a library whose answer shows each thing that its build decides.
var gadget = files{
	"COPYING":          "Use the gadget well.",
	"api/gadget.h":     "int gadget(void);",
	"src/make_table.c": "#include <stdio.h>\nint main(int, char** names) { return fprintf(fopen(names[1], \"w\"), \"int table = %zu;\", sizeof(long)) < 0; }",
	"src/odd.c":        "int odd(void) { return ODD; }",
	"src/gadget.c": `#include "config.h"
#include "gadget.h"
#if !defined(HAVE_STRLEN) || defined(HAVE_FORK) || defined(HAVE_OPEN) || defined(HAVE_NOTHING) || defined(ODD) || __STDC_VERSION__ != 199901
#error the build's decisions are lost
#endif
extern int table;
int odd(void);
int gadget(void) { return LEVEL * 100 + table * 10 + odd(); }`,
}

var gadgetBuilds = map[string]files{
	"cmake": {
		"config.h.in": "#cmakedefine HAVE_STRLEN\r\n#cmakedefine HAVE_FORK\r\n#cmakedefine HAVE_OPEN\r\n#cmakedefine HAVE_NOTHING\r\n#define LEVEL @LEVEL@\r\n",
		"CMakeLists.txt": `cmake_minimum_required(VERSION 3.10)
project(gadget VERSION 2.1)
set(CMAKE_C_STANDARD 99)
set(LEVEL 1 CACHE STRING "")
option(GADGET_TESTS "" ON)
if(GADGET_TESTS)
  find_package(Absent REQUIRED)
endif()
include(CheckFunctionExists)
include(CheckSymbolExists)
check_symbol_exists(strlen string.h HAVE_STRLEN)
check_symbol_exists(fork unistd.h HAVE_FORK)
check_function_exists(open HAVE_OPEN)
check_function_exists(nothing HAVE_NOTHING)
find_library(MATH m REQUIRED)
include(CheckCSourceRuns)
include(CheckTypeSize)
check_type_size(long LONG)
check_c_source_runs("int main(void) { return 0; }" ZERO)
check_c_source_runs("int main(void) { return 1; }" ONE)
if(NOT LONG EQUAL 4 OR NOT ZERO OR ONE)
  message(FATAL_ERROR "a probe is wrong")
endif()
configure_file(config.h.in config.h)
add_executable(make_table src/make_table.c)
add_custom_command(OUTPUT table.c COMMAND make_table table.c)
add_library(gadget SHARED src/gadget.c src/odd.c table.c)
set_source_files_properties(src/odd.c PROPERTIES COMPILE_DEFINITIONS ODD=7)
target_include_directories(gadget PRIVATE api ${CMAKE_BINARY_DIR})
install(TARGETS gadget)
install(FILES api/gadget.h DESTINATION include/gadget)`,
	},
	"meson": {
		"config.h.in":       "#mesondefine HAVE_STRLEN\n#mesondefine HAVE_FORK\n#mesondefine HAVE_OPEN\n#mesondefine HAVE_NOTHING\n#mesondefine LEVEL\n",
		"meson_options.txt": "option('LEVEL', type: 'integer', value: 1)\noption('tests', type: 'boolean', value: true)",
		"meson.build": `project('gadget', 'c', version: '2.1', default_options: ['c_std=c99'])
if get_option('tests')
  dependency('absent')
endif
config = configuration_data({'LEVEL': get_option('LEVEL')})
foreach name : ['strlen', 'fork', 'open', 'nothing']
  config.set('HAVE_' + name.to_upper(), meson.get_compiler('c').has_function(name))
endforeach
configure_file(input: 'config.h.in', output: 'config.h', configuration: config)
table = custom_target(output: 'table.c', command: [executable('make_table', 'src/make_table.c'), '@OUTPUT@'])
odd = static_library('odd', 'src/odd.c', c_args: '-DODD=7')
library('gadget', 'src/gadget.c', table, link_with: odd, include_directories: 'api', install: true)
install_headers('api/gadget.h', subdir: 'gadget')`,
	},
	"configure": {
		"config.h.in": "#undef HAVE_STRLEN\n#undef HAVE_FORK\n#undef HAVE_OPEN\n#undef HAVE_NOTHING\n#undef LEVEL\n",
		"configure.ac": `AC_INIT([gadget], [2.1])
AC_PROG_CC
AC_ARG_WITH([level], [], [], [with_level=1])
AC_ARG_ENABLE([tests], [AS_HELP_STRING([--disable-tests], [])])
test "$enable_tests" = no || AC_MSG_ERROR([the tests need more])
AC_DEFINE_UNQUOTED([LEVEL], [$with_level], [Level.])
AC_CHECK_FUNCS([strlen fork open nothing])
AC_CONFIG_HEADERS([unused.h config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT`,
		"Makefile.in": `CFLAGS = -std=c99 -I. -Iapi
libgadget.a: src/gadget.o src/odd.o table.o; $(AR) cr $@ $^
src/odd.o: CFLAGS += -DODD=7
table.c: src/make_table; src/make_table $@
install: libgadget.a
	install -Dt @prefix@/lib $^
	install -Dt @prefix@/include/gadget api/gadget.h
`,
	},
}

func (f folder) writeGadget(name string, builds ...files) {
	all := maps.Clone(gadget)
	for _, build := range builds {
		maps.Copy(all, build)
	}
	for file, text := range all {
		f.write(name+"/"+file, text)
	}
}

// gadgetAnswers calls a draft from code of the user's own.
func (f folder) gadgetAnswers(name string, want int) {
	f.write("uses/"+name+"/a.c", "#include <gadget/gadget.h>\nint f(void) { return gadget(); }")
	f.write("uses/"+name+"/BUILD.bazel", prelude+module(`deps = ["//third_party/`+name+`"]`)+
		fmt.Sprintf("\nwasm_test(name = \"t\", module = \":m\", cases = [wasm_case(name = \"c\", call = \"f\", returns = [%d])])", want))
	f.passes("test", "//uses/"+name+":t", "//third_party/"+name+":all")
}

func TestPortRunsTheLibrarysOwnBuild(t *testing.T) {
	large(t)
	m := newPortingModule(t)
	for kind, option := range map[string]string{"cmake": "-DLEVEL=3", "meson": "-DLEVEL=3", "configure": "--with-level=3"} {
		m.step(kind, func(m folder) {
			m.writeGadget("the "+kind, gadgetBuilds[kind])
			mentions(m, m.port("--name", kind, "--source", "the "+kind, "--option="+option), "exports 1 of", "gadget/gadget.h", "Built bazel-bin/")
			mentions(m, m.draft(kind), `"LEVEL": "3"`, `"HAVE_FORK": False`, `"ODD=7"`, `exports = ["gadget"]`, `"`+kind+` 2.1": "COPYING"`)
			mentions(m, m.read("third_party/"+kind+"/generated/table.c"), "int table = 4;")
			m.gadgetAnswers(kind, 347)
			mentions(m, strings.ToLower(m.read("third_party/"+kind+"/VENDOR.md")), "tests")
			misspelt := "--option=" + strings.Replace(option, "=", "X=", 1)
			mentions(m, strings.ToLower(m.fails("run", "@rules_wasm_c//tools/port", "--", "--name=x", "--source=the "+kind, misspelt)), "option", "levelx")
		})
	}
	m.step("roots and values", func(m folder) {
		m.writeGadget("rooted", gadgetBuilds["cmake"])
		before := m.read("MODULE.bazel")
		mentions(m, m.port("--name=rooted", "--source=rooted", "--roots=gadget", "--value=LEVEL=5"), "3 of 3", "Add to MODULE.bazel")
		m.write("MODULE.bazel", before+`use_repo(use_extension("//third_party/rooted:pin.bzl", "pin"), "rooted")`)
		m.gadgetAnswers("rooted", 547)
	})
	m.step("no build", func(m folder) {
		m.writeGadget("guessed", files{
			"config.h.in": gadgetBuilds["cmake"]["config.h.in"], "api/gadget.h": "", "include/gadget/gadget.h": gadget["api/gadget.h"],
			"src/gadget.c": "#include \"config.h\"\n#include \"gadget/gadget.h\"\n#if defined(HAVE_STRLEN) && !defined(HAVE_FORK)\nint gadget(void) { return LEVEL; }\n#endif",
		})
		mentions(m, m.port("--name=guessed", "--source=guessed", "--roots=gadget"), "1 of 3", "marked TODO for config.h: HAVE_NOTHING, LEVEL")
		m.write("MODULE.bazel", m.read("MODULE.bazel")+`
use_repo(use_extension("//third_party/guessed:pin.bzl", "pin"), "guessed")`)
		m.write("third_party/guessed/BUILD.bazel", strings.Replace(m.read("third_party/guessed/BUILD.bazel"), `"LEVEL": "0"`, `"LEVEL": 9`, 1))
		m.gadgetAnswers("guessed", 9)
	})
	m.step("the next build", func(m folder) {
		m.writeGadget("second", gadgetBuilds["meson"], files{"CMakeLists.txt": "project(x C)\nmessage(FATAL_ERROR \"out of order\")"})
		mentions(m, m.port("--name=second", "--source=second"), "That did not work", "out of order", "Running meson.build", "Built bazel-bin/")
	})
	m.step("a host if need be", func(m folder) {
		m.writeGadget("hosted", gadgetBuilds["cmake"], files{"src/gadget.c": "#include <unistd.h>\n#include \"config.h\"\n#ifndef HAVE_FORK\n#error\n#endif\nint gadget(void) { return fork(); }"})
		mentions(m, m.port("--name=hosted", "--source=hosted"), "Running it again", "These need a host: fork")
		m.write("uses/hosted/BUILD.bazel", prelude+`wasm_test(name = "t", module = "//third_party/hosted:hosted_module", cases = [wasm_case(name = "c", call = "gadget", returns = [-1])])`)
		m.passes("test", "//uses/hosted:t")
	})
	m.step("POSIX, which the build asks for only on Linux", func(m folder) {
		m.writeGadget("strict", gadgetBuilds["meson"], files{"src/gadget.c": "int gadget(void) { return 1; }", "meson.build": gadgetBuilds["meson"]["meson.build"] + `
assert(meson.get_compiler('c').has_function('clock_gettime', prefix: '#include <time.h>'))`})
		mentions(m, m.port("--name=strict", "--source=strict", "--build=meson"), "Running it again", "Built bazel-bin/")
	})
	m.step("the true error first", func(m folder) {
		m.writeGadget("broken", gadgetBuilds["cmake"], files{"src/gadget.c": "#include <absent.h>\nint gadget(void) { return 1; }", "src/odd.c": "#error odd"})
		_, message, _ := strings.Cut(m.fails("run", "@rules_wasm_c//tools/port", "--", "--name=broken", "--source=broken", "--exports=gadget"), "\nport: ")
		mentions(m, message, "with CMakeLists.txt, these files do not compile:\n  src/gadget.c: error: 'absent.h' file not found\n  src/odd.c: error: odd", "with no build, ")
	})
}

func TestALibraryWithNoLicenceIsNamed(t *testing.T) {
	s := newScratch(t, `filegroup(name = "tree", srcs = glob(["up/**"]))
wasm_sources(name = "lib", tree = ":tree", srcs = ["up/g.c"])
cc_library(name = "own", srcs = ["h.c"])
cc_library(name = "vendored", srcs = ["third_party/v/v.c"])
filegroup(name = "other_tree", srcs = glob(["other/**"]))
wasm_sources(name = "part", tree = ":other_tree", srcs = ["other/p.c"])
wasm_sources(name = "licensed", tree = ":other_tree", license_files = {"Other": ":NOTICE"}, deps = [":part"])
`+module(`deps = [":lib", ":licensed", ":own", ":vendored"]`),
		files{"a.c": plain, "up/g.c": "int g;", "h.c": "int h;", "third_party/v/v.c": "int v;", "other/p.c": "int p;", "NOTICE": "Take notice."})
	printed := s.passes("build", "--disk_cache=", ":m")
	mentions(t, printed, "m.licenses.txt lacks the licence of //e2e_scratch:lib")
	licences := s.built("m.licenses.txt")
	mentions(t, licences, "//e2e_scratch:lib\n", "//e2e_scratch:vendored\n", "Take notice.")
	if strings.Count(licences, "is unknown") != 2 {
		t.Errorf("want two unknown licences:\n%s", licences)
	}
}
