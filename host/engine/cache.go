package engine

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/internal/seal"
	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/internal/wazeroversion"
)

// loadCached is a variable, so that a program with no cache links none of this file.
var loadCached atomic.Pointer[func(context.Context, []byte) (*Module, error)]

// SetCacheDir makes Load keep compiled code in a folder, for later processes. What is damaged
// there is made again. The code is not sandboxed, so only this user may be able to write the folder.
func SetCacheDir(folder string) error {
	wazeroKey, err := wazeroversion.Key()
	if err == nil {
		folder, err = filepath.Abs(folder)
	}
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return fmt.Errorf("cannot keep compiled code in %s: %w", folder, err)
	}
	folder = filepath.Join(folder, fmt.Sprintf("wazero-%s-%s-%s-rewrite-%.8x", wazeroKey, runtime.GOOS, runtime.GOARCH, wasmbin.SourceDigest()))
	load := func(ctx context.Context, wasm []byte) (*Module, error) {
		return cacheEntry(filepath.Join(folder, fmt.Sprintf("%x", sha256.Sum256(wasm)))).load(ctx, wasm)
	}
	loadCached.Store(&load)
	return nil
}

// cacheEntry is a folder with one module's machine code, and its rewritten copy, which takes longer to make than that takes to load.
type cacheEntry string

func (e cacheEntry) load(ctx context.Context, wasm []byte) (*Module, error) {
	folder, copied := string(e), filepath.Join(string(e), "stoppable.wasm")
	if seal.Intact(folder) {
		if rewritten, err := os.ReadFile(copied); err == nil {
			return e.compile(ctx, rewritten)
		}
	}
	rewritten, err := rewrite(wasm)
	if err != nil {
		return nil, err
	}
	if err := os.RemoveAll(folder); err != nil {
		return nil, err
	}
	module, err := e.compile(ctx, rewritten)
	if err == nil && atomicfile.Replace(copied, rewritten) == nil {
		_ = seal.Write(folder) // Else the next process makes it too.
	}
	return module, err
}

func (e cacheEntry) compile(ctx context.Context, rewritten []byte) (*Module, error) {
	cache, err := wazero.NewCompilationCacheWithDir(string(e))
	if err != nil {
		return nil, err
	}
	module, err := compile(ctx, rewritten, wazero.NewRuntimeConfig().WithCompilationCache(cache))
	if err != nil {
		cache.Close(ctx)
		return nil, err
	}
	module.cache = cache
	return module, nil
}
