//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// typedMistake is a module whose one source is its header too.
func typedMistake(code, attributes string, want ...string) mistake {
	return mistake{
		`wasm_module(name = "m", srcs = ["a.c"], api = ["a.h"], libs = [ARENA, C], memory = "1MiB", copts = ["-w"], ` + attributes + ")",
		files{"a.h": "#include <stddef.h>\n" + code, "a.c": `#include "a.h"`}, want,
	}
}

func TestAnUncertainReadingShowsTheHintToWrite(t *testing.T) {
	hints := func(text string) string { return fmt.Sprintf(`api_hints = {"f": %q}`, text) }
	checkMistakes(t, map[string]mistake{
		"text or bytes":  typedMistake("void f(const char* s, size_t n) {}", "", "//e2e_scratch:m: ", `"f": "s: text",`, `"f": "s: array(n)",`, `"f": "raw",`),
		"all at once":    typedMistake("void f(int* n) {} char* g(void) {}", "", `"f": "n: out",`, `"g": "result: text free(free)",`),
		"no name":        typedMistake("void f(int, void*) {}", "", `"f": "$2: array($1)",`),
		"callback":       typedMistake("void f(void (*g)(void*), void* user) {}", "", `"f": "g: callback(user)",`),
		"in a callback":  typedMistake("typedef void visit(void* user, const char* s, int n); void f(visit* g, void* user) {}", hints("g: callback(user)"), `"visit": "s: text(n)",`),
		"no context":     typedMistake("void f(void (*g)(int), void* user) {}", hints("g: callback(user)"), "callback(64)"),
		"field":          typedMistake("typedef struct { const char* p; int n; } span; void f(span s) {}", "", `"span": "p: text",`),
		"changed struct": typedMistake("struct s { int n; }; void f(struct s* it) {}", "", `"f": "it: inout",`, `"f": "it: handle",`),
		"never freed":    typedMistake("struct s { int* p; }; void f(struct s* it) {}", hints("it: new"), "no destructor", "$1: closes"),
		"two makers": typedMistake("struct s { int* p; }; void f(struct s* it) {} void end(struct s* it) {} struct s* g(void) {}",
			`api_hints = {"f": "it: new", "end": "it: closes"}`, `"g": "result: borrowed",`),
		"long double":  typedMistake("long double f(void) {}", "", "no host can hold"),
		"variadic":     typedMistake("void f(int n, ...) {}", `exports = ["f"]`, "variadic", `"f": "raw"`),
		"unknown word": typedMistake("void f(int* n) {}", hints("n: output"), `"output" starts with no known word`),
		"unfit word":   typedMistake("void f(int n) {}", hints("n: text"), "`text`, which does not fit"),
		"no subject":   typedMistake("void f(int n) {}", hints("m: out"), "matches no exported function, callback or struct that has `m`"),
		"few names":    typedMistake("void f(int a, int b) {}", `api_hints = {"f(n)": ""}`, "f has 2 parameters, but a key of `api_hints` names 1"),
		"bad C":        typedMistake("int f(void) {}", hints("result: fails(!= LOST)"), "`api_hints` for f", "undeclared identifier 'LOST'"),
		"statement":    typedMistake("int f(void) {}", hints("result: fails(0; exit(1))"), `whose expression has ";"`),
		"bad pattern":  typedMistake("void f(void) {}", `exports = ["g*"]`, `"g*", which matches no function`),
		"not defined":  typedMistake("void f(void), g(void); void f(void) {}", `exports = ["f", "g"]`, "does not export g"),
		"no header":    {`wasm_module(name = "m", api = ["lost.h"])`, nil, []string{"do not compile as C", "'lost.h' file not found"}},
		"no allocator": {`wasm_module(name = "m", srcs = ["a.c"], api = ["a.h"])`, files{"a.h": "void f(const char* s);", "a.c": "void f(const char* s) {}"},
			[]string{"f takes `s`", "libs:arena"}},
	})
}

func TestHeadersAsPeopleHaveThem(t *testing.T) {
	const windows = "\ufeff// Grüß.\r\n#ifdef __cplusplus\r\nextern \"C\"\r\n#endif\r\nsize_t measure(const char* text);\r\n#define LIMIT \\\r\n  WIDTH\r\n"
	s := newScratch(t, `
cc_library(name = "dep", srcs = ["dep.c"], hdrs = glob(["include/*"]), includes = ["include"])
wasm_module(name = "cxx", srcs = ["a.cc"], deps = [":dep"], api = ["my api.h", "dep.h"], defines = ["WIDTH=3"], copts = ["-std=c++17"], libs = [ARENA, C], memory = "1MiB")
wasm_module(name = "numbers", deps = [":dep"], api = ["dep.h"], exports = ["dep_*", "-dep_two"])
wasm_module(name = "untyped", deps = [":dep"], exports = ["dep_*", "-dep_one"])
wasm_test(name = "cxx_test", module = ":cxx", cases = [
    wasm_case(name = "own", call = "measure", args = ["abc"], returns = ["LIMIT"]),
    wasm_case(name = "dep", call = "dep_one", returns = ["DEP_ONE"]),
])
wasm_test(name = "numbers_test", module = ":numbers", cases = [wasm_case(name = "c", call = "dep_one", returns = [-1])])
wasm_test(name = "untyped_test", module = ":untyped", cases = [wasm_case(name = "c", call = "dep_private", returns = [3])])
wasm_policy_test(name = "policy", modules = [":cxx", ":numbers", ":untyped"])`, files{
		"my api.h":        windows,
		"a.cc":            "#include <string.h>\n#include \"my api.h\"\nsize_t measure(const char* text) { return strlen(text); }",
		"include/codes.h": "#define DEP_ONE (-1)",
		"include/dep.h":   "#include \"codes.h\"\nsigned char dep_one(void); int dep_two(void), dep_omitted(void); const int dep_table[] = {2}; int dep_shared;",
		"dep.c":           "#include <dep.h>\nsigned char dep_one(void) { return -1; } int dep_two(void) { return dep_table[dep_shared]; } int dep_private(void) { return 3; } int dep_data;",
	})
	s.passes("test", ":all")
	for module, want := range map[string][]bool{"numbers": {true, false, false, false, false}, "untyped": {false, true, true, false, false}} {
		content := s.built(module + ".wasm")
		for i, name := range []string{"dep_one", "dep_two", "dep_private", "dep_data", "wasm_api"} {
			if strings.Contains(content, name) != want[i] {
				t.Errorf("whether %s exports %s is not %t", module, name, want[i])
			}
		}
	}
}

func TestEachExpectationOfATypedCaseCanFail(t *testing.T) {
	build, want := `wasm_module(name = "m", srcs = ["a.c"], api = ["a.h"], api_hints = {"check": "result: fails(!= 0)"}, libs = [ARENA], memory = "1MiB")
wasm_test(name = "t", module = ":m", cases = [`, []string{}
	for i, c := range [][2]string{
		{`call = "same", args = ["a"], returns = ["b"]`, `returned "a"; want "b"`},
		{`call = "same", args = [None], returns = [""]`, `returned None; want ""`},
		{`call = "same", args = ["a", 1], returns = ["a"]`, "A typed one has 1 arguments"},
		{`call = "swap", args = [{"x": 1}], returns = [{"x": 1}]`, "returned {x: 0, y: 1}; want {x: 1, y: 0}"},
		{`call = "swap", args = [{"z": 1}], returns = [{}]`, `has no field "z"`},
		{`call = "swap", args = [{"x": 128}], returns = [{}]`, "128 is no i8"},
		{`call = "mark", args = [wasm_buffer(want_text = "y")], returns = []`, `to starts with "x"; want "y"`},
		{`call = "check", args = [0], error = "failed"`, "want one that is no trap"},
		{`call = "check", args = [4], returns = []`, "check failed (code 4)"},
		{`call = "lost", returns = ["it"]`, "want a handle"},
	} {
		build += fmt.Sprintf("wasm_case(name = \"c%d\", %s),\n", i, c[0])
		want = append(want, c[1], fmt.Sprintf("--- FAIL: TestWasm///e2e_scratch:m/c%d ", i))
	}
	mentions(t, newScratch(t, build+"])", files{"a.c": `#include "a.h"`, "a.h": `#include <stddef.h>
typedef struct { signed char x, y; } pair;
static inline const char* same(const char* text) { return text; }
static inline pair swap(pair p) { return (pair){p.y, p.x}; }
static inline void mark(char* to, size_t size) { if (size) *to = 'x'; }
static inline int check(int status) { return status; }
struct thing;
static inline struct thing* lost(void) { return 0; }`}).fails("test", ":t"), want...)
}
