package main

import (
	"fmt"
	"slices"
	"testing"

	"rules_wasm_c/internal/configheader"
)

func TestValuesAreReadFromAFilledTemplate(t *testing.T) {
	for _, c := range []struct{ template, header, want string }{
		{"#cmakedefine A\r\n#cmakedefine B\r\n#cmakedefine01 C\r\n", "#define A\n/* #undef B */\n#define C 0\n", "cmake map[A:{1 true} B:{ false} C:{ false}]"},
		{"#cmakedefine A @A@\n#cmakedefine B \"${C}\"", "#define A 4\n#define B \"x y\"", "cmake map[A:{4 true} B:{1 true} C:{x y true}]"},
		{"#define V \"@A@.@B@\"\n#define A @A@", "#define V \"1.2.3\"\n#define A 1", "variables map[A:{1 true} B:{2.3 true}]"},
		{"#define E @EMPTY@\n@LINE@\n#undef KEPT", "#define E\n\n#undef KEPT", "variables map[EMPTY:{ true} LINE:{ true}]"},
		{"# undef A\n#undef B", "/* config.h.  Generated from config.h.in by configure.  */\n# define A \"a b\"\n/* #undef B */", `autoconf map[A:{"a b" true} B:{ false}]`},
		{"#mesondefine A\n#mesondefine B", "#define A\n#undef B", "meson map[A:{ true} B:{ false}]"},
		{"#define A @A@", "#define B 1", " map[]"},
		{"@A@", "two\nlines", " map[]"},
	} {
		if format, values, _ := inferValues(c.template, c.header); fmt.Sprint(format, " ", values) != c.want {
			t.Errorf("%q and %q gave %s %v; want %s", c.template, c.header, format, values, c.want)
		}
	}
}

// FuzzInferValues also passes the header through the reader of declarations.
func FuzzInferValues(f *testing.F) {
	f.Add("#cmakedefine A @B@\n${C} @C@", "#define A 1\nx x")
	f.Add("_ZNK3geo5Shape4areaEv", "namespace geo { struct Shape : A { int area(); }; }")
	f.Fuzz(func(t *testing.T, template, header string) {
		parseDeclarations(header).declares(template)
		if format, values, ok := inferValues(template, header); ok {
			filled, err := configheader.Fill(template, format, values)
			if err != nil || !slices.Equal(plainLines(filled), plainLines(madeByNote.ReplaceAllString(header, ""))) {
				t.Errorf("%v fill the template as %q, %v", values, filled, err)
			}
		}
	})
}
