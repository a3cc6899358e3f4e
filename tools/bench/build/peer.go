package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"rules_wasm_c/test/workspace"
)

// peer is a folder in which make and emcc build the same encoder.
type peer struct{ dir string }

// newPeer needs a checkout that has just built the target.
func newPeer(dir string, ours checkout) (peer, error) {
	return peer{dir}, writeMakefile(dir, ours)
}

func (p peer) module() string { return filepath.Join(p.dir, "out/encoder.wasm") }

// buildAll deletes the objects first, but not Emscripten's cache.
func (p peer) buildAll(what string) (time.Duration, error) {
	log.Print("emcc, ", what)
	removeErr := os.RemoveAll(filepath.Dir(p.module()))
	elapsed, err := p.make()
	return elapsed, errors.Join(removeErr, err)
}

func (p peer) make() (time.Duration, error) {
	call, err := workspace.Emscripten(filepath.Join(p.dir, "em_cache"), "make", fmt.Sprintf("-j%d", runtime.NumCPU()))
	if err != nil {
		return 0, err
	}
	call.Dir = p.dir
	start := time.Now()
	printed, err := call.CombinedOutput()
	elapsed := time.Since(start)
	if err != nil {
		return 0, fmt.Errorf("make: %w\n%s", err, printed)
	}
	log.Printf("make: %.2f s", elapsed.Seconds())
	return elapsed, nil
}
