// Command build times builds of the lossy WebP encoder, beside emcc with make.
// docs/caching.md has the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"rules_wasm_c/test/buildbox"
	"rules_wasm_c/test/workspace"
	"rules_wasm_c/tools/bench/internal/stats"
)

const (
	target  = "//components/image/bmp:bmp-bgra32-to-webp-lossy"
	output  = "bazel-bin/components/image/bmp/bmp-bgra32-to-webp-lossy.wasm"
	adapter = "components/image/bmp/to_webp_lossy.c"
)

var rounds = flag.Int("rounds", 5, "timed runs of each rebuild; the other builds run once")

func main() {
	log.SetFlags(log.Ltime)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("build: ", err)
	}
}

// results are the times of the table.
type results struct {
	cold, peerCold, peerWithLibraries time.Duration
	newCheckout, newCheckoutWithTools time.Duration
	edit, peerEdit                    []time.Duration
	noChange, peerNoChange            []time.Duration
}

func run() error {
	if *rounds < 1 {
		return fmt.Errorf("-rounds is %d; it must be at least 1", *rounds)
	}
	folder, err := os.MkdirTemp("", "buildbench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	ours, err := newCheckout(filepath.Join(folder, "first"))
	if err != nil {
		return err
	}
	defer ours.Close()

	var r results
	if r.cold, err = ours.buildCold(); err != nil {
		return err
	}
	peer, err := newPeer(filepath.Join(folder, "peer"), ours)
	if err != nil {
		return err
	}
	if r.peerCold, err = peer.buildAll("empty caches"); err != nil {
		return err
	}
	if r.peerWithLibraries, err = peer.buildAll("system libraries built"); err != nil {
		return err
	}
	if err := sameEncoding(ours.path(output), peer.module()); err != nil {
		return err
	}
	if err := r.timeRebuilds(ours, peer); err != nil {
		return err
	}
	if err := r.timeRemoteCache(folder, ours); err != nil {
		return err
	}
	r.print()
	return nil
}

func (r *results) timeRemoteCache(folder string, first checkout) error {
	server, err := buildbox.Start(filepath.Join(folder, "buildbox"))
	if err != nil {
		return err
	}
	defer server.Kill()
	if err := workspace.Copy(filepath.Dir(adapter), filepath.Dir(first.path(adapter))); err != nil { // Undoes the edits.
		return err
	}
	// The cold build did not fill the cache, since it would then have paid for the uploads.
	if _, err := first.buildCold(server.AsCache()...); err != nil {
		return err
	}
	second, err := newCheckout(filepath.Join(folder, "second"))
	if err != nil {
		return err
	}
	defer second.Close()
	if r.newCheckout, err = second.buildFromCache(server); err != nil {
		return err
	}
	if err := second.reset(); err != nil {
		return err
	}
	r.newCheckoutWithTools, err = second.buildFromCache(server)
	return err
}

// timeRebuilds lets the two take turns, so that a busy spell of the machine slows both.
func (r *results) timeRebuilds(ours checkout, peer peer) error {
	dev := func() (time.Duration, error) {
		elapsed, _, err := ours.build("--config=dev")
		return elapsed, err
	}
	if _, err := dev(); err != nil {
		return err
	}
	for round := range *rounds {
		if err := ours.editAdapter(round); err != nil {
			return err
		}
		err := errors.Join(
			rebuild(&r.edit, dev, ours.path(output), true),
			rebuild(&r.peerEdit, peer.make, peer.module(), true),
			rebuild(&r.noChange, dev, ours.path(output), false),
			rebuild(&r.peerNoChange, peer.make, peer.module(), false))
		if err != nil {
			return err
		}
	}
	return nil
}

// rebuild adds the time of a build to times, and checks whether it changed the module.
func rebuild(times *[]time.Duration, build func() (time.Duration, error), module string, edited bool) error {
	before, errBefore := os.ReadFile(module)
	elapsed, err := build()
	after, errAfter := os.ReadFile(module)
	if err := errors.Join(errBefore, err, errAfter); err != nil {
		return err
	}
	if changed := !slices.Equal(before, after); changed != edited {
		return fmt.Errorf("%s: edited is %t, but changed is %t", module, edited, changed)
	}
	*times = append(*times, elapsed)
	return nil
}

func (r *results) print() {
	row := func(build string, ours time.Duration, against string, theirs time.Duration) {
		fmt.Printf("| %s | %.2f | %s | %.2f | %.2f |\n", build, ours.Seconds(), against, theirs.Seconds(), theirs.Seconds()/ours.Seconds())
	}
	fmt.Printf("%d cores. Seconds; rebuilds are medians of %d rounds. Ratios are above 1 where we are faster.\n\n", runtime.NumCPU(), *rounds)
	fmt.Println("| Build | Ours | Against | Its time | Ratio |\n| --- | --- | --- | --- | --- |")
	row("Empty caches", r.cold, "emcc, empty `EM_CACHE`", r.peerCold)
	row("Empty caches", r.cold, "emcc, system libraries built", r.peerWithLibraries)
	row("New checkout, warm remote cache", r.newCheckout, "Ours, empty caches", r.cold)
	row("The same, with the tools unpacked", r.newCheckoutWithTools, "Ours, empty caches", r.cold)
	row("Adapter edited, `--config=dev`", stats.Median(r.edit), "emcc", stats.Median(r.peerEdit))
	row("No change", stats.Median(r.noChange), "make", stats.Median(r.peerNoChange))
}
