package hint

import (
	"maps"
	"strings"
	"testing"
)

func TestTheLastClauseAboutASubjectWins(t *testing.T) {
	hints, err := Parse([]Entry{
		{"a_* b", "x, const char *: text(n) kept;\r\n result: fails(!= f(\";)\", ':'));"},
		{"a_two", "x: out"},
		{"a_one.visit", "x: ignored"},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, subject string
		want          Words
	}{
		{"a_one", "x", Words{"text": "n", "kept": ""}},
		{"b", "constchar*", Words{"text": "n", "kept": ""}},
		{"b", "result", Words{"fails": `!= f(";)", ':')`}},
		{"a_two", "x", Words{"out": ""}},
		{"a_two.visit", "x", nil},
		{"c", "x", nil},
	} {
		if got := hints.Find([]string{c.name}, c.subject); !maps.Equal(got, c.want) {
			t.Errorf("%s of %s has %q, want %q", c.subject, c.name, got, c.want)
		}
	}
	if err := hints.Unused(); err == nil || strings.Count(err.Error(), "api_hints") != 1 || !strings.Contains(err.Error(), "a_one.visit") {
		t.Errorf("the unused hints are: %v", err)
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "lacks a subject",
		"text":                    "lacks a subject",
		"a,: text":                "empty subject",
		"a:":                      "no known word",
		"a: out out":              "twice",
		"a: out(1)":               "takes nothing",
		"a: fixed":                "needs something",
		"a: fixed((1)":            "closing parenthesis",
		"a: fixed(1 /* x)":        `has "/*"`,
		"a: fixed(\")":            `has "\""`,
		"a: fixed(({ f(); 1; }))": `has "{"`,
	} {
		if _, err := Parse([]Entry{{"f", text}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestAKeyNamesParameters(t *testing.T) {
	hints, err := Parse([]Entry{{"a_* b( x,\ty )", "x: out"}, {"a_two(z)", ""}})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"a_one": "x y", "b": "x y", "a_two": "z", "x": ""} {
		if got := strings.Join(hints.Parameters([]string{name}), " "); got != want {
			t.Errorf("%s has %q, want %q", name, got, want)
		}
	}
	if !hints.Find([]string{"b"}, "x").Has("out") {
		t.Error("the key has lost its clause")
	}
	for key, want := range map[string]string{"f(": "list of parameters", "f(a b)": "list of parameters", "f(a) g": "list of parameters", "f(a, a)": "`a`", "f(result)": "`result`"} {
		if _, err := Parse([]Entry{{key, ""}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", key, err, want)
		}
	}
}

func TestOnlyVariablesAreRenamed(t *testing.T) {
	got := Rename(`n + s->n + s . n * f(n,"n") + nn + $2`, map[string]string{"n": "$1", "s": "$2"})
	if want := `$1 + $2->n + $2 . n * f($1,"n") + nn + $2`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Whatever is accepted must stay within the parentheses that the glue puts around it.
func FuzzParse(f *testing.F) {
	f.Add("a, b: text(n) kept; result: fails(< 0) message(g(\"(\", ')'))")
	f.Fuzz(func(t *testing.T, text string) {
		hints, _ := Parse([]Entry{{"f", text}})
		for _, c := range hints.clauses {
			for _, argument := range c.words {
				code := literal.ReplaceAllString(argument, "0")
				if strings.ContainsAny(code, ";{}#\"'\\\n") || strings.Count(code, "(") != strings.Count(code, ")") {
					t.Errorf("%q has the argument %q", text, argument)
				}
			}
		}
	})
}
