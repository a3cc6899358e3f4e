package cc

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"rules_wasm_c/internal/llvm"
)

const originVariable = "WASMC_COMPILER"

// Far above the package's size, so that a wrong origin cannot fill memory.
const largestArchive = 128 << 20

// fetch returns the pinned archive.
func fetch(ctx context.Context, scratch string) ([]byte, error) {
	origin := os.Getenv(originVariable)
	var source io.ReadCloser
	var err error
	switch address, notURL := url.Parse(origin); {
	case origin == "":
		origin = "npm"
		say("fetching %s with npm, once", llvm.Pin.Package)
		source, err = openWithNPM(ctx, scratch)
	case notURL != nil || address.Scheme == "":
		source, err = os.Open(origin)
	case address.Scheme == "file":
		source, err = os.Open(address.Path)
	default:
		say("fetching %s, once", llvm.Pin.Package)
		source, err = openURL(ctx, origin)
		origin = address.Redacted()
	}
	var archive []byte
	if err == nil {
		defer source.Close()
		archive, err = io.ReadAll(io.LimitReader(source, largestArchive))
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(archive)); err == nil && sum != llvm.Pin.SHA256 {
		err = fmt.Errorf("its sha256 is %s, and the pin is %s", sum, llvm.Pin.SHA256)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot get the compiler from %s: %w. Set %s to the path or URL of %s, which `npm pack %s` writes",
			origin, err, originVariable, llvm.Pin.File, llvm.Pin.Package)
	}
	return archive, nil
}

func openWithNPM(ctx context.Context, scratch string) (io.ReadCloser, error) {
	npm := exec.CommandContext(ctx, "npm", "pack", "--ignore-scripts", "--loglevel=error", llvm.Pin.Package)
	npm.Dir, npm.Stderr = scratch, os.Stderr
	done := make(chan error, 1)
	go func() { done <- npm.Run() }()
	// npm does not say how far it is.
	for start := time.Now(); ; {
		select {
		case <-time.After(3 * time.Second):
			say("  %.0f s", time.Since(start).Seconds())
		case err := <-done:
			if err != nil {
				return nil, err
			}
			return os.Open(filepath.Join(scratch, llvm.Pin.File))
		}
	}
}

func openURL(ctx context.Context, address string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		response.Body.Close()
		return nil, errors.New(response.Status)
	}
	return &progress{ReadCloser: response.Body}, nil
}

// progress prints a line for each few megabytes.
type progress struct {
	io.ReadCloser
	done int
}

func (p *progress) Read(buffer []byte) (int, error) {
	const step = 5_000_000
	count, err := p.ReadCloser.Read(buffer)
	if p.done += count; p.done/step > (p.done-count)/step {
		say("  %d MB", p.done/step*step/1_000_000)
	}
	return count, err
}
