package engine

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"rules_wasm_c/internal/wasmbin"
)

// cacheFiles lists the files of a new cache folder.
func cacheFiles(t *testing.T) (list func() []string) {
	folder := t.TempDir()
	t.Cleanup(func() { loadCached.Store(nil) })
	if err := SetCacheDir(folder); err != nil {
		t.Fatal(err)
	}
	return func() (paths []string) {
		filepath.WalkDir(folder, func(path string, entry fs.DirEntry, _ error) error {
			if !entry.IsDir() {
				paths = append(paths, path)
			}
			return nil
		})
		return paths
	}
}

func TestCompiledCodeIsKeptOnceItIsNeededAndThenOnlyRead(t *testing.T) {
	files := cacheFiles(t)
	pool := NewPool(runaway().Bytes())
	before := files()
	if checkTurns(t, pool); len(before) != 0 || len(files()) != 3 {
		t.Fatalf("the folder had %q, and then %q", before, files())
	}
	first, _ := os.Stat(files()[0])
	checkTurns(t, NewPool(runaway().Bytes()))
	if second, _ := os.Stat(files()[0]); !second.ModTime().Equal(first.ModTime()) {
		t.Error("it was made again")
	}
	if key := fmt.Sprintf("rewrite-%.8x", wasmbin.SourceDigest()); !strings.Contains(files()[0], key) {
		t.Errorf("%s lacks %s", files()[0], key)
	}
}

func TestEachDamagedFileIsMadeAgain(t *testing.T) {
	files := cacheFiles(t)
	checkTurns(t, NewPool(runaway().Bytes()))
	for _, path := range files() {
		whole, _ := os.ReadFile(path)
		for _, at := range []int{0, 7, 12, 40, len(whole) / 2, len(whole) - 1} {
			changed := []byte(string(whole))
			changed[at] ^= 0xff
			for _, damaged := range [][]byte{whole[:at], changed} {
				if err := os.WriteFile(path, damaged, 0o666); err != nil {
					t.Fatal(err)
				}
				checkTurns(t, NewPool(runaway().Bytes()))
				if mended, err := os.ReadFile(path); err != nil || string(mended) == string(damaged) {
					t.Errorf("%s was kept, with damage at %d (%v)", path, at, err)
				} else if strings.HasSuffix(path, ".wasm") && string(mended) != string(whole) {
					t.Errorf("%s is not as it was", path)
				}
			}
		}
	}
}

func TestManyFirstLoadsAtOnce(t *testing.T) {
	cacheFiles(t)
	var loads sync.WaitGroup
	for range 16 {
		loads.Go(func() { checkTurns(t, NewPool(runaway().Bytes())) })
	}
	loads.Wait()
}
