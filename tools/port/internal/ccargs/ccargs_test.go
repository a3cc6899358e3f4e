package ccargs

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAValueIsJoinedOrSeparate(t *testing.T) {
	got := fmt.Sprint(Parse(strings.Fields("-DA=1 -D B -isystem/x -include a.h -MD -MF a.d -c a.c -oa.o -")))
	if want := "[{-D A=1} {-D B} {-isystem /x} {-include a.h} {-MD } {-MF a.d} {-c } { a.c} {-o a.o} { -}]"; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}

func TestAResponseFileIsExpanded(t *testing.T) {
	name := filepath.Join(t.TempDir(), "list")
	if err := os.WriteFile(name, []byte("'a b.o'\r\n-DA=\\\"x\\\" \"it's\""), 0o666); err != nil {
		t.Fatal(err)
	}
	if got, want := Expand([]string{"@" + name, "@absent"}), []string{"a b.o", `-DA="x"`, "it's", "@absent"}; !slices.Equal(got, want) {
		t.Errorf("got %q; want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("-DA -I 'a b' -o")
	f.Fuzz(func(t *testing.T, line string) {
		options := Parse(words(line))
		if again := Parse(Arguments(options)); !slices.Equal(options, again) {
			t.Errorf("%q became %q", options, again)
		}
	})
}
