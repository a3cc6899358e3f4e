package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestOnlyNamesContentsAndRunBitsDecideTheBytes(t *testing.T) {
	const listing = `{"a": {"file": "f"}, "b": {"file": "f"}, "c": {"file": "f"}}`
	packed := func(manifest, content string, mode os.FileMode, age time.Duration) string {
		folder := t.TempDir()
		for name, text := range map[string]string{"manifest.json": manifest, "f": content} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), mode); err != nil {
				t.Fatal(err)
			}
			if err := os.Chtimes(filepath.Join(folder, name), time.Time{}, time.Now().Add(-age)); err != nil {
				t.Fatal(err)
			}
		}
		archive, err := pack(filepath.Join(folder, "manifest.json"), "top")
		if err != nil {
			t.Fatal(err)
		}
		return string(archive)
	}
	first := packed(listing, "x", 0o644, 0)
	if first != packed(`{"c": {"file": "f"}, "b": {"file": "f"}, "a": {"file": "f"}}`, "x", 0o700, time.Hour) {
		t.Error("the order, times or modes on disk changed the archive")
	}
	if first == packed(listing, "y", 0o644, 0) {
		t.Error("a change of content left the archive as it was")
	}
}

func TestTheReleaseHoldsTheModuleAndNoMore(t *testing.T) {
	if os.Getenv("TEST_SRCDIR") == "" {
		t.Skip("bazel test builds the archive")
	}
	data, err := os.ReadFile("../rules_wasm_c.tar.gz")
	if err != nil {
		t.Fatal(err)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	ignored := regexp.MustCompile(`^(\.git/|bazel-|e2e_scratch/|user\.bazelrc|MODULE\.bazel\.lock)|node_modules/`)
	modes, previous := map[string]int64{}, ""
	for archive := tar.NewReader(unpacked); ; {
		header, err := archive.Next()
		if err == io.EOF {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		name, inFolder := strings.CutPrefix(header.Name, "rules_wasm_c/")
		if !inFolder || name <= previous || ignored.MatchString(name) || !header.ModTime.Equal(fixedTime) || header.Uid != 0 || header.Uname != "" {
			t.Errorf("after %s comes %+v", previous, header)
		}
		modes[name], previous = header.Mode, name
	}
	for name, want := range map[string]int64{"MODULE.bazel": 0o644, "LICENSE": 0o644, "wasm_rules/BUILD.bazel": 0o644, "tools/bazel": 0o755} {
		if modes[name] != want {
			t.Errorf("%s has mode %o; want %o", name, modes[name], want)
		}
	}
}
