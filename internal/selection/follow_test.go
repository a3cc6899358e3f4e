package selection

import (
	"reflect"
	"strings"
	"testing"
)

var library = []File{
	{Path: "api.c", Defines: []string{"encode"}, Uses: []string{"kernel", "malloc"}},
	{Path: "fast.c", Defines: []string{"kernel"}, Uses: []string{"table"}},
	{Path: "slow.c", Defines: []string{"kernel"}},
	{Path: "table.c", Defines: []string{"table"}, Uses: []string{"encode"}},
	{Path: "windows.c", Error: "windows.c:1: error: no windows.h\n"},
}

func TestFollowFindsMissingAndNeedlessFiles(t *testing.T) {
	got := Follow(library, []string{"api.c"}, []string{"encode"})
	want := Report{
		Needed:   []string{"api.c", "fast.c", "table.c"},
		Problems: []string{"missing: fast.c defines kernel, which api.c uses", "missing: table.c defines table, which fast.c uses"},
		LeftOut:  []string{"slow.c"},
		Unknown:  []string{"windows.c: error: no windows.h"},
		Outside:  []string{"malloc"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}

	got = Follow(library, []string{"api.c", "slow.c", "table.c"}, []string{"encode"})
	if !reflect.DeepEqual(got.Needed, []string{"api.c", "slow.c"}) || len(got.Problems) != 1 || !strings.HasPrefix(got.Problems[0], "needless: table.c") {
		t.Errorf("the selected one of two definitions must win; got %+v", got)
	}
}

func TestFollowDoesNotGuessPastAFault(t *testing.T) {
	for want, got := range map[string]Report{
		"the root encdoe":   Follow(library, nil, []string{"encdoe"}),
		"broken: windows.c": Follow(library, []string{"windows.c"}, []string{"encode"}),
	} {
		if !got.Incomplete || !strings.Contains(got.Problems[0], want) {
			t.Errorf("got %+v; want %q", got, want)
		}
	}
}

func TestAStrongDefinitionWinsOverAWeakOne(t *testing.T) {
	strong, weak := File{Path: "a.c", Defines: []string{"hook"}}, File{Path: "z.c", Defines: []string{"hook"}, Weak: []string{"hook"}}
	for _, library := range [][]File{{strong, weak}, {weak, strong}} {
		for _, selected := range [][]string{nil, {"a.c", "z.c"}} {
			if got := Follow(library, selected, []string{"hook"}).Needed; !reflect.DeepEqual(got, []string{"a.c"}) {
				t.Errorf("with %q selected, got %q", selected, got)
			}
		}
	}
}
