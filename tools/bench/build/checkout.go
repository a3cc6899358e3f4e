package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"rules_wasm_c/test/buildbox"
	"rules_wasm_c/test/workspace"
)

// checkout is a copy of this repository, which Bazel builds.
type checkout struct{ *workspace.Workspace }

func newCheckout(dir string) (checkout, error) {
	w, err := workspace.Checkout(dir)
	return checkout{w}, err
}

func (c checkout) path(name string) string { return filepath.Join(c.Dir, name) }

// build returns the wall time of tools/bazel, and what ran the actions.
func (c checkout) build(flags ...string) (time.Duration, map[string]int, error) {
	start := time.Now()
	printed, err := c.Bazel("build", append(flags, target)...)
	elapsed, runners := time.Since(start), workspace.Runners(printed)
	log.Printf("bazel %v: %.2f s, %v", flags, elapsed.Seconds(), runners)
	return elapsed, runners, err
}

// reset leaves the tools and sources unpacked, with no output and no server.
func (c checkout) reset() error {
	for _, command := range [][]string{{"build", "--nobuild", target}, {"clean"}, {"shutdown"}} {
		if _, err := c.Bazel(command[0], command[1:]...); err != nil {
			return err
		}
	}
	return nil
}

func (c checkout) buildCold(flags ...string) (time.Duration, error) {
	if err := c.reset(); err != nil {
		return 0, err
	}
	elapsed, runners, err := c.build(flags...)
	if err == nil && len(flags) == 0 && runners[workspace.CacheHit] > 0 {
		err = fmt.Errorf("the cold build used a cache: %v. Take that out of your .bazelrc files", runners)
	}
	return elapsed, err
}

func (c checkout) buildFromCache(server *buildbox.Server) (time.Duration, error) {
	elapsed, runners, err := c.build(server.AsCache()...)
	if err == nil && (len(runners) != 1 || runners[workspace.CacheHit] == 0) {
		err = fmt.Errorf("the remote cache did not have every action: %v", runners)
	}
	return elapsed, err
}

// editAdapter makes a change that reaches the module, so that no build can stop after compiling.
func (c checkout) editAdapter(round int) error {
	source, err := os.ReadFile(c.path(adapter))
	if err != nil {
		return err
	}
	source = fmt.Appendf(source, "__attribute__((used, retain)) static const char edit%d[] = \"edit %[1]d\";\n", round)
	return os.WriteFile(c.path(adapter), source, 0o666)
}
