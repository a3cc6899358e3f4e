package engine

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/internal/atomicfile"
)

// cache is a folder with compiled code, and with the stoppable copies, which take longer to make than that takes to load.
type cache struct {
	folder   string
	compiled wazero.CompilationCache
}

var diskCache atomic.Pointer[cache]

// SetCacheDir makes Load keep compiled code in a folder, for later processes. That
// code runs unchecked, so the folder must be one that only this user can write.
func SetCacheDir(folder string) error {
	compiled, err := wazero.NewCompilationCacheWithDir(folder)
	if err == nil {
		folder, err = filepath.Abs(folder)
	}
	if err != nil {
		return fmt.Errorf("cannot keep compiled code in %s: %w", folder, err)
	}
	diskCache.Store(&cache{folder, compiled})
	return nil
}

// stoppable keeps each copy behind its digest, and makes a damaged one again.
func (c *cache) stoppable(wasm []byte) ([]byte, error) {
	path := filepath.Join(c.folder, fmt.Sprint("stoppable-", stoppableVersion), fmt.Sprintf("%x", sha256.Sum256(wasm)))
	if kept, _ := os.ReadFile(path); len(kept) > sha256.Size && bytes.Equal(kept[:sha256.Size], digest(kept[sha256.Size:])) {
		return kept[sha256.Size:], nil
	}
	rewritten, err := stoppable(wasm)
	if err == nil {
		_ = atomicfile.Replace(path, append(digest(rewritten), rewritten...)) // Else the next process makes it too.
	}
	return rewritten, err
}

func digest(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:]
}
