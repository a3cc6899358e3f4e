package seal

import (
	"os"
	"testing"
	"time"
)

func TestEveryChangeBreaksTheSeal(t *testing.T) {
	for _, size := range []int64{10, alwaysRead + 1} {
		for change, c := range map[string]struct {
			do     func()
			intact bool
		}{
			"none":             {func() {}, true},
			"another time":     {func() { os.Chtimes("a/b", time.Time{}, time.Unix(9, 0)) }, true},
			"a temporary file": {func() { os.WriteFile("a/c.tmp", nil, 0o666) }, true},
			"cut":              {func() { os.Truncate("a/b", size-1) }, false},
			"other bytes":      {func() { os.Truncate("a/b", 0); os.Truncate("a/b", size) }, false},
			"removed":          {func() { os.Remove("a/b") }, false},
			"renamed":          {func() { os.Rename("a/b", "a/c") }, false},
			"added":            {func() { os.WriteFile("c", nil, 0o666) }, false},
			"no seal":          {func() { os.Remove(name) }, false},
		} {
			t.Chdir(t.TempDir())
			os.Mkdir("a", 0o777)
			os.WriteFile("a/b", []byte("x"), 0o666)
			os.Truncate("a/b", size)
			os.Chtimes("a/b", time.Time{}, time.Unix(1, 0))
			if err := Write("."); err != nil {
				t.Fatal(err)
			}
			if c.do(); Intact(".") != c.intact {
				t.Errorf("with %d bytes and the change %q, intact is not %t", size, change, c.intact)
			}
		}
	}
}
