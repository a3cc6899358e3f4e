//go:build e2e

package e2e

import (
	"fmt"
	"testing"
)

const (
	plain   = "int f(void) { return 1; }"
	adapter = "#include \"wasm_rules/qip/qip.h\"\nint qip_render(qip_job* job, const qip_uniforms* u) { return QIP_OK; }\n"
)

func module(attributes string) string {
	return `wasm_module(name = "m", srcs = glob(["*.c*"]), exports = ["f"], ` + attributes + ")\n"
}

func component(attributes string) string {
	return `qip_component(name = "m", srcs = ["a.c"], output_capacity = "1KiB", ` + attributes + ")\n"
}

func TestAMistakeInTheCodeNamesItsFix(t *testing.T) {
	mismatch := files{"a.c": "int g(void); int f(void) { return g(); }", "b.c": "void g(void) {}"}
	c := func(code string) files { return files{"a.c": code} }
	checkMistakes(t, map[string]mistake{
		"undeclared import": {module(`imports = ["env.log"]`), c("void log(void), lost(void); static void inner(void) { lost(); } void f(void) { inner(); }"),
			[]string{"//e2e_scratch:m: lost is undefined", "f -> lost", "`imports`"}},
		"import from another module": {module(`imports = ["env.g"]`), c(`__attribute__((import_module("js"))) void g(void); void f(void) { g(); }`), []string{"would import js.g", "`imports`"}},
		"undefined data":             {module(""), c("extern int lost; int f(void) { return lost; }"), []string{"undefined symbol: lost", "`deps`"}},
		"defined twice":              {module(""), files{"a.c": plain, "b.c": plain}, []string{"duplicate symbol: f", "Keep one definition"}},
		// Reported in WebAssembly/wasi-sdk#190.
		"needs a host": {module(`libs = [C, ARENA], memory = "1MiB"`), c("#include <stdio.h>\nvoid* f(void) { return fopen(\"x\", \"r\"); }"),
			[]string{"f -> fopen -> __syscall_openat", "needs a host", "libs:no_host", "libs:wasi"}},
		"not in libs:wasi":               {module("libs = [WASI]"), c("#include <unistd.h>\nint f(void) { return fork(); }"), []string{"f -> fork", "WASI does not have", "libs:no_host"}},
		"starts a thread":                {module("libs = [WASI]"), c("#include <pthread.h>\nint f(pthread_t* t) { return pthread_create(t, 0, 0, 0); }"), []string{"pthread_create", "one thread", "libs:no_host"}},
		"library function defined twice": {module("libs = [C]"), files{"a.c": "int rand(void) { return 1; } void srand(unsigned); void f(void) { srand(1); }", "b.c": "int rand(void) { return 2; }"}, []string{"duplicate symbol: rand", "Keep one definition"}},
		"unknown linker flag":            {module(`linkopts = ["-Wl,--lost"]`), c(plain), []string{"--lost", "out of `linkopts`"}},
		"command with no main":           {`wasm_module(name = "m", libs = [WASI, ARENA], memory = "1MiB")`, nil, []string{"needs a `main`", "`exports`"}},
		"threads":                        {module("libs = [C]"), c("#include <pthread.h>\nint f(pthread_t t) { return pthread_join(t, 0); }"), []string{"pthread_join", "one thread"}},
		"no allocator":                   {module("libs = [C]"), c("#include <string.h>\nchar* f(char* s) { return strdup(s); }"), []string{"f -> ", "strdup -> malloc", "libs:arena to `libs`"}},
		"allocator in deps":              {module("deps = [ARENA]"), c("#include <stdlib.h>\nvoid* f(void) { return malloc(1); }"), []string{"libs:arena to `libs`"}},
		"no builtins":                    {module(""), c("long double f(long double a) { return a * a; }"), []string{"__multf3", "libs:builtins"}},
		// Reported in llvm/llvm-project#74278.
		"no memcpy": {module("wasm_features = []"), c("struct s { char b[999]; }; void f(struct s* a, struct s* b) { *a = *b; }"), []string{"memcpy is undefined", "libs:builtins"}},
		// Reported in WebAssembly/wasi-sdk#479.
		"setjmp":                         {module(""), c("#include <setjmp.h>\njmp_buf b; void g(void); int f(void) { return setjmp(b) ? 1 : (longjmp(b, 1), 0); }"), []string{"libs:c"}},
		"throw":                          {module(""), files{"a.cc": "void f() { throw 1; }"}, []string{"`exceptions = True`"}},
		"try":                            {module(""), files{"a.cc": "void f() { try {} catch (...) {} }"}, []string{"`exceptions = True`"}},
		"exceptions with no C++ library": {module("exceptions = True"), c(plain), []string{"libs:cxx to `libs`"}},
		"no C++ headers":                 {module(""), files{"a.cc": "#include <vector>"}, []string{"libs:cxx to the module's `libs`"}},
		"no C++ library":                 {module(""), files{"a.cc": `extern "C" int* f() { return new int; }`}, []string{"libs:cxx to `libs`"}},
		"no extern C":                    {module(""), files{"a.cc": plain}, []string{"does not export f", `extern "C"`}},

		// Reported in emscripten-core/emscripten#22254.
		"signature mismatch": {module(""), mismatch, []string{"signature mismatch: f calls g"}},
		// Reported in emscripten-core/emscripten#22254.
		"signature mismatch without LTO": {module("lto = False"), mismatch, []string{"signature mismatch: g"}},

		// Reported in emscripten-core/emscripten#13411.
		"misspelt export": {module(""), c("int g(void) { return 1; }"), []string{"does not export f", "`exports`"}},
		// Reported in emscripten-core/emscripten#13411.
		"extra export":       {module(""), c(plain + `__attribute__((export_name("g"))) void h(void) {}`), []string{"exports g", "`exports`"}},
		"over budget":        {module(`max_size = "20B"`), c(plain), []string{"over its budget of 20", "`max_size`"}},
		"grows memory":       {module(""), c("int f(void) { return __builtin_wasm_memory_grow(0, 1); }"), []string{"memory.grow", "`max_memory`"}},
		"too much data":      {module(`memory = "128KiB"`), c("char big[1 << 20]; char* f(void) { return big; }"), []string{"Raise `memory`"}},
		"no room for output": {component(`input_capacity = 16, scratch = "1MiB", libs = [ARENA], memory = "1MiB"`), c("int qip_render(void* job, const void* uniforms) { return 0; }"), []string{"buffers that end at", "Raise `memory`"}},
		"maximum too small":  {module(`max_memory = "128KiB"`), c("char big[1 << 20]; char* f(void) { return big; }"), []string{"Raise `max_memory`"}},
		"undeclared feature": {module(`simd = False, copts = ["-msimd128"]`), c("typedef int v __attribute__((vector_size(16))); void f(v* p) { *p *= *p; }"), []string{"`simd`"}},
		"native archive":     {module(`deps = [":old"]`) + `cc_library(name = "old", srcs = ["x.o"])`, files{"a.c": plain, "x.o": "\x7fELF"}, []string{"x.o", "Build it from source"}},

		"component with a constructor": {component(""), c(adapter + "volatile int x; __attribute__((constructor)) void setup(void) { x++; }"), []string{"constructors", "setup"}},
	})
}

func TestAMistakeInAModulesAttributesNamesItsFix(t *testing.T) {
	mistakes := map[string]mistake{}
	for build, want := range map[string][]string{
		module("libs = [ARENA]"):                                              {"libs:arena", "Set `memory` or `max_memory`"},
		module(`libs = [ARENA, BUMP], memory = "1MiB"`):                       {"two allocators", "Keep one"},
		module(`libs = ["//wasm_rules/libs:guard"]`):                          {"libs:guard, which is no system library", "`deps`"},
		module(`stack = "64k"`):                                               {"`stack` is \"64k\"", "KiB"},
		module(`stack = 0`):                                                   {"`stack` is \"0B\"", "above 0"},
		module(`memory = "5GiB"`):                                             {"`memory` is 5GiB"},
		module(`memory = "2MiB", max_memory = "1MiB"`):                        {"`max_memory` (1MiB) is below", "Raise it"},
		module(`imports = ["log"]`):                                           {`Write "env.log"`},
		module(`wasm_features = ["simd128"]`):                                 {"`wasm_features` has \"simd128\"", "`simd`"},
		module(`linkopts = ["--wrap=g"]`):                                     {"`linkopts` has \"--wrap=g\"", "-Wl,--wrap=g"},
		module(`opt = "fast"`):                                                {"'opt'", "'speed' or 'size'"},
		`wasm_module(name = "m")`:                                             {"`exports` is empty"},
		module(`deps = [":so"]`) + `cc_library(name = "so", srcs = ["x.so"])`: {"//e2e_scratch:so is a shared library", "from source"},

		component(`imports = ["env.log"]`):                                              {"Take out `imports`"},
		component(`libs = [WASI]`):                                                      {"Take libs:wasi out of `libs`"},
		component(`libs = select({"//conditions:default": []})`):                        {"cannot be a select()"},
		component(`output_type = "a/b\"; int x"`):                                       {"`output_type`", "type/subtype"},
		component(`input_type = "a/b"`):                                                 {"Set `input_capacity`"},
		component(`input_capacity = "2GiB"`):                                            {"below 2GiB", "Lower `input_capacity`"},
		component(`uniforms = {"a__b": qip_uniform.flag(default = True)}`):              {"`uniforms` has the key \"a__b\""},
		component(`uniforms = {"a": 5}`):                                                {"`uniforms` has 5", "qip_uniform"},
		component(`uniforms = {"a": qip_uniform.bits(default = 4, count = 2)}`):         {"default 4 does not fit `count` = 2"},
		component(`uniforms = {"a": qip_uniform.range(default = 9, min = 0, max = 1)}`): {"min <= default <= max", "default 9"},
		`qip_uniform.range(default = 0, min = 0, max = 1, type = "int")`:                {"`type` is \"int\"", "i32"},

		"load(\"//components/image/bmp:defs.bzl\", \"bmp_to_webp_lossless\")\nbmp_to_webp_lossless(name = \"m\", max_pixels = 100000000)": {"`max_pixels` is 100000000", "is at most"},
		"load(\"//components/image/png:defs.bzl\", \"png_to_bmp\")\npng_to_bmp(name = \"m\", max_pixels = \"1MP\")":                       {"`max_pixels` is \"1MP\"", "whole number"},
	} {
		mistakes[want[0]] = mistake{build, files{"a.c": adapter, "x.so": ""}, want}
	}
	checkMistakes(t, mistakes)
}

func TestAMistakeInAPortNamesItsFix(t *testing.T) {
	header := func(attributes string) string {
		return `wasm_config_header(name = "m", template = "c.h.in", out = "c.h", ` + attributes + ")"
	}
	sources := func(attributes string) string {
		return `filegroup(name = "tree", srcs = ["lib/a.c"])` + "\n" + `wasm_sources(name = "m", tree = ":tree", roots = ["f"], ` + attributes + ")"
	}
	template, tree := files{"c.h.in": "\n#define N @N@\n"}, files{"lib/a.c": plain}
	checkMistakes(t, map[string]mistake{
		// Reported in libjpeg-turbo/libjpeg-turbo#21, openfl/lime#1620.
		"unfilled variable": {header(""), template, []string{"N (line 2)", "`values`"}},
		"unused value":      {header(`values = {"N": 1, "M": 2}`), template, []string{"no variable M", "Correct the name"}},
		"stated twice":      {header(`values = {"N": 1}, sizes = {"N": "int"}`), template, []string{"N is in both `values` and `sizes`"}},
		"unknown type":      {header(`sizes = {"N": "off_t"}`), template, []string{"off_t", "Name its header"}},
		"not in the tree":   {sources(`srcs = ["a.c"]`), tree, []string{"`srcs` has \"a.c\"", `as in "lib/a.c"`}},
		"wrong prefix":      {sources(`strip_prefix = "src"`), tree, []string{"Correct `tree` or `strip_prefix`"}},
		"not a module":      {`wasm_opt(name = "m", src = "a.wasm")`, files{"a.wasm": "text"}, []string{"wasm-opt failed"}},
	})
}

func TestNoListedFileIsDroppedInSilence(t *testing.T) {
	tree := files{"a.c": plain, "b.c": "", "a.h": "", "a.CPP": "", "a.m": "", "README": ""}
	sources := func(target, others, attributes string, want ...string) mistake {
		return mistake{`filegroup(name = "tree", srcs = glob(["a.*", "b.c", "README"]) + [` + others + `])
wasm_sources(name = "s", tree = ":tree", roots = ["f"], ` + attributes + `)
alias(name = "m", actual = "` + target + `", testonly = True)`, tree, want}
	}
	checkMistakes(t, map[string]mistake{
		"unknown suffix":     sources("s", "", `srcs = ["a.c", "a.CPP"]`, "`srcs` selects \"a.CPP\"", ".cpp", "#include it"),
		"another language":   sources("s", "", `srcs = ["a.c", "a.m"]`, "`srcs` selects \"a.m\""),
		"a header":           sources("s", "", `srcs = ["a.c", "a.h"]`, "`srcs` selects \"a.h\"", "move it to `hdrs`"),
		"a wide pattern":     sources("s", "", `srcs = ["a.c", "R*"]`, "`srcs` selects \"README\"", "narrow the pattern"),
		"a wide library":     sources("s.check", "", `library = ["a.*"]`, "`library` selects \"a.CPP\""),
		"only in small":      sources("s", "", `srcs = ["a.c"], small = ["b.c"]`, "`small` has \"b.c\"", "Add it to `srcs`"),
		"** within a name":   sources("s", "", `srcs = ["**.c"]`, "`srcs` has \"**.c\"", "src/**/*.c"),
		"in another package": sources("s", `"//wasm_rules/qip:abi.c"`, `srcs = ["**/*.c"]`, "wasm_rules/qip/abi.c", "cc_library"),
	})
}

func TestUpstreamsOwnBazelFilesHideNoSource(t *testing.T) {
	t.Parallel()
	m := newModule(t, files{
		"BUILD.bazel": "", "up/.bazelignore": "a\n", "up/REPO.bazel": `ignore_directories(["b"])`, "up/c/BUILD": "",
		"up/a/a.c": "", "up/b/b.c": "", "up/c/c.c": "",
	})
	m.shell("tar -cf up.tar -C up .")
	url, digest := m.archive(m.path("up.tar"))
	m.choose(fmt.Sprintf(`tree = use_repo_rule("@rules_wasm_c//wasm_rules:extensions.bzl", "upstream_tree")
tree(name = "lib", urls = [%q], sha256 = "%x")`, url, digest))
	mentions(t, m.passes("query", "labels(srcs, @lib//:tree)"), "a/a.c", "b/b.c", "c/c.c")
}

func TestAMistakeInATestNamesItsFix(t *testing.T) {
	const others = `qip_component(name = "c", srcs = ["a.c"], input_capacity = 9, input_type = "a/b", output_capacity = 9)
filegroup(name = "two", srcs = ["a.c", "BUILD.bazel"])
`
	test := func(cases, attributes string) string {
		return `wasm_test(name = "m", module = ":c", cases = [` + cases + "], " + attributes + ")"
	}
	row := func(arguments string) string { return `wasm_case(name = "r", ` + arguments + ")" }
	good := row(`text = ""`)
	mistakes := map[string]mistake{}
	for build, want := range map[string][]string{
		test("", ""):                               {"`cases` is empty"},
		test(`"a"`, ""):                            {"wasm_case did not make"},
		test(good+", "+good, ""):                   {"have one name", "Rename"},
		test(good, `checks = ["fuzz"]`):            {"`checks` has \"fuzz\"", "damage"},
		test(row(`input = ":two", text = ""`), ""): {":two has 2 files"},
		test(row(`call = "f", returns = [], same_instance = True`), ""):  {"follows no `call`"},
		`wasm_test(name = "m", module = ":two", cases = [` + good + "])": {":two is no module", "wasm_module"},
		`wasm_policy_test(name = "m", modules = [":c"])`:                 {"`samples` has no \"a/b\""},
		`alias(name = "m", actual = ":t.update", testonly = True)` + "\n" +
			`wasm_test(name = "t", module = ":c", cases = [` + row(`golden = "@zlib//:LICENSE"`) + "])": {"in another repository"},

		test(row(""), ""):                              {"expects nothing", "`golden`"},
		row(`returns = [1]`):                           {"`returns` needs `call`"},
		row(`exit_code = 1`):                           {"`exit_code` needs `argv`"},
		test(row(`call = "f"`), ""):                    {"either `returns` or `trap`"},
		row(`call = "f", returns = 1`):                 {"`returns` is a list. Write [1]"},
		row(`call = "f", returns = [], text = ""`):     {"`text` does not go with `call`"},
		row(`call = "f", argv = []`):                   {"`argv` does not go with `call`"},
		row(`text = "", rejection = "no"`):             {"both a rejection and an output"},
		row(`text = "", input = "a", input_text = ""`): {"both `input` and `input_text`"},
		`wasm_buffer(text = "a", hex = "00")`:          {"both `text` and `hex`"},
		`wasm_buffer(want_hex = "0x1f")`:               {"`want_hex` is \"0x1f\"", "pairs"},
		`wasm_buffer(size = "1KiB")`:                   {"`size` is \"1KiB\"", "number of bytes"},
	} {
		mistakes[want[0]] = mistake{others + build, files{"a.c": adapter}, want}
	}
	checkMistakes(t, mistakes)
}
