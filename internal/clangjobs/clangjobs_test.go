package clangjobs

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

const warning = "clang: warning: argument unused during compilation: '-s'\n"

const printed = "clang version 22.1.6\nTarget: wasm32-unknown-wasip1\nThread model: posix\nInstalledDir: \nBuild config: +assertions\n" + warning + ` (in-process)
 "/opt/a b/clang" "-cc1" "-D" "A=\"\$\\\"" "-o" "a b.o"
 "" "clang" "-cc1as" "two
lines.s"
 "wasm-ld" "" "-o"
`

func TestParse(t *testing.T) {
	want := []Job{{"clang", "-cc1", "-D", `A="$\"`, "-o", "a b.o"}, {"clang", "-cc1as", "two\nlines.s"}, {"wasm-ld", "", "-o"}}
	jobs, diagnostics := Parse(printed)
	if !reflect.DeepEqual(jobs, want) || diagnostics != warning {
		t.Fatalf("got %q and %q", jobs, diagnostics)
	}
	if rest, output := jobs[0].CutOutput(); output != "a b.o" || !slices.Equal(rest, want[0][:4]) {
		t.Errorf("got %q and %q", rest, output)
	}
	if rest, output := jobs[2].CutOutput(); output != "" || !slices.Equal(rest, want[2]) {
		t.Errorf("a last -o gave %q and %q", rest, output)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(printed)
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`)
	f.Fuzz(func(t *testing.T, text string) {
		Parse(text)
		want := []Job{{"wasm-ld", "-L", "x", text}}
		if jobs, rest := Parse(` "wasm-ld" "-L" "x" "` + quote.Replace(text) + "\"\n"); !reflect.DeepEqual(jobs, want) || rest != "" {
			t.Errorf("got %q and %q", jobs, rest)
		}
	})
}
