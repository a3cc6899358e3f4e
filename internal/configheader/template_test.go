package configheader

import (
	"strings"
	"testing"
)

func on(text string) Value { return Value{Text: text, On: true} }

func TestFill(t *testing.T) {
	for _, c := range []struct {
		template string
		values   map[string]Value
		want     string
	}{
		{"#cmakedefine A\n#  cmakedefine B 2\n", map[string]Value{"A": on("1"), "B": on("ON")}, "#define A\n#  define B 2\n"},
		{"#cmakedefine A\n#cmakedefine B\n#cmakedefine C", map[string]Value{"A": {}, "B": on("0"), "C": on("x-NOTFOUND")}, "/* #undef A */\n/* #undef B */\n/* #undef C */"},
		{"#cmakedefine01 A\n#cmakedefine01 B", map[string]Value{"A": on("yes"), "B": {}}, "#define A 1\n#define B 0"},
		{"#cmakedefine A @A@\n#define V \"${B}.@C@\"", map[string]Value{"A": on("4"), "B": on("1"), "C": {}}, "#define A 4\n#define V \"1.\""},
		{"#cmakedefine A @B@ @C@", map[string]Value{"A": {}, "B": {}}, "/* #undef A */"},
		{"#cmakedefine A\n#undef KEPT", map[string]Value{"A": on("1")}, "#define A\n#undef KEPT"},
		{"#undef A\n# undef B\n#undef C\n#undef D", map[string]Value{"A": on("0"), "B": {}, "C": on(`"x y"`), "D": on("")}, "#define A 0\n/* #undef B */\n#define C \"x y\"\n#define D"},
		{"\ufeff#undef A\r\n#define B @B@\r\n", map[string]Value{"A": on("1"), "B": on("2")}, "#define A 1\n#define B 2\n"},
		{"#mesondefine A\n#mesondefine B\n#undef KEPT\n@A@", map[string]Value{"A": on("2"), "B": {}}, "#define A 2\n/* #undef B */\n#undef KEPT\n2"},
		{"@A@ me@example", map[string]Value{"A": on("@A@ $1 ${B}")}, "@A@ $1 ${B} me@example"},
	} {
		if got, err := Fill(c.template, "auto", c.values); got != c.want {
			t.Errorf("%q gave %q, %v; want %q", c.template, got, err, c.want)
		}
	}
}

func TestTheFormatVariablesKeepsEachUndef(t *testing.T) {
	if got, err := Fill("#define V @V@\n#undef WIDTH", "variables", map[string]Value{"V": on("1")}); got != "#define V 1\n#undef WIDTH" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFillNamesWhatIsWrong(t *testing.T) {
	for template, want := range map[string]string{
		"#undef A\n#undef B\n@C@":    "B (line 2)\n  C (line 3)",
		"#cmakedefine A ${SIZEOF_X}": "SIZEOF_X (line 1)",
		"#define A 1":                "has no variable A",
	} {
		if _, err := Fill(template, "auto", map[string]Value{"A": on("1")}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v; want an error with %q", template, err, want)
		}
	}
}

func FuzzFill(f *testing.F) {
	f.Add("#cmakedefine A ${A}\n# cmakedefine01 A\n")
	f.Add("#undef A\n@A@\n")
	f.Fuzz(func(t *testing.T, template string) {
		variables := Variables(template, "auto")
		all := map[string]Value{}
		for _, variable := range variables {
			all[variable.Name] = on("1")
		}
		if _, err := Fill(template, "auto", all); err != nil {
			t.Errorf("a value for each of Variables does not fill %q: %v", template, err)
		}
		got, err := Fill(template, "auto", map[string]Value{"A": on("1")})
		if err == nil && strings.Count(got, "\n") != strings.Count(template, "\n") {
			t.Errorf("%q and %q have different numbers of lines", template, got)
		}
	})
}
