package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/bazelbuild/buildtools/build"

	"rules_wasm_c/internal/configheader"
)

func TestPlaceholders(t *testing.T) {
	for template, want := range map[string]string{
		"#cmakedefine USE_THREADS":              "/* #undef USE_THREADS */",
		"#undef PACKAGE_VERSION":                `#define PACKAGE_VERSION "1.20.3"`,
		`#cmakedefine VERSION "@VERSION@"`:      `#define VERSION "1.20.3"`,
		"#define V @X_VERSION_MINOR@":           "#define V 20",
		"#define V ${X_PATCH_VERSION}":          "#define V 3",
		`#define NOTE "built by @BUILDER@ now"`: `#define NOTE "built by  now"`,
		"#define INLINE @INLINE@":               "#define INLINE inline",
		"#define HIDDEN @HIDDEN@":               "#define HIDDEN ",
		"#define LIMIT @LIMIT@":                 "#define LIMIT 0",
	} {
		format := configheader.FormatOf(template)
		variables := configheader.Variables(template, format)
		got, err := configheader.Fill(template, format, map[string]configheader.Value{variables[0].Name: placeholder(variables[0], format, "1.20.3")})
		if got != want {
			t.Errorf("%q gave %q, %v; want %q", template, got, err, want)
		}
	}
}

func TestLocateTakesTheNearestHeader(t *testing.T) {
	files := []string{"a/util.h", "b/inc/util.h", "cmake/config.h.in", "include/x/api.h", "lib/config.h.in", "lib/zconf.h", "lib/zconf.h.in", "tests/x/api.h", "xutil.h"}
	for missing, want := range map[string]place{
		"b/f.c:1:2: fatal error: 'util.h'":       {folder: "b/inc"},
		"./a/s/f.c:1:2: fatal error: 'util.h'":   {folder: "a"},
		"f.c:1:2: error: 'x/api.h'":              {folder: "include"},
		"a/f.c:1:2: fatal error: 'a/util.h'":     {folder: "."},
		"f.c:1:2: fatal error: 'zconf.h'":        {folder: "lib"},
		"f.c:1:2: fatal error: 'lib/config.h'":   {template: "lib/config.h.in", out: "lib/config.h"},
		"cmake/f.c:1:2: fatal error: 'config.h'": {template: "cmake/config.h.in", out: "config.h"},
		"f.c:1:2: fatal error: 'windows.h'":      {},
		"f.c:1:2: fatal error: '../config.h'":    {},
	} {
		if got, found := locate(files, missing+" file not found\n"); got != want || found != (want != place{}) {
			t.Errorf("%s gave %+v; want %+v", missing, got, want)
		}
	}
}

// FuzzDraft passes any text through all that reads a library's text, and requires that it comes out of the draft as it went in.
func FuzzDraft(f *testing.F) {
	f.Add("#undef HAVE_SYS_X_H\r\n#define SIZEOF_VOID_P \"@A_VERSION_MAJOR@\"")
	f.Add("f.c:1:2: fatal error: 'a/config.h' file not found")
	f.Add("\"\"\" \\ {{.}} \u00e9 # $(x) %s\n")
	f.Fuzz(func(t *testing.T, text string) {
		if where, found := locate([]string{"a/config.h.in"}, text); found && !filepath.IsLocal(where.out) {
			t.Errorf("%q would be written outside its folder", where.out)
		}
		format := configheader.FormatOf(text)
		for _, v := range configheader.Variables(text, format) {
			headerFor(v.Name, text)
			typeFor(v)
			placeholder(v, format, text)
		}
		d := draft{options: &options{Name: "x", Roots: []string{"f"}}, Rules: "r", Pin: pin{Path: "/" + text}, plan: &plan{
			Parts:   []*part{{Target: "x", Srcs: []string{"a.c"}}},
			Headers: []*configHeader{{Target: "h", Values: map[string]statedValue{"V": {Value: configheader.Value{Text: "v" + text, On: true}}}}},
		}}
		files, err := d.files()
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]string{"BUILD.bazel": "v" + text, "pin.bzl": "/" + text} {
			file, err := build.Parse(name, files[name])
			if err != nil {
				t.Fatal(err)
			}
			kept := false
			build.Walk(file, func(expr build.Expr, _ []build.Expr) {
				literal, ok := expr.(*build.StringExpr)
				kept = kept || ok && literal.Value == want
			})
			if !kept {
				t.Errorf("%q is not in:\n%s", want, strings.TrimSpace(string(files[name])))
			}
		}
	})
}
