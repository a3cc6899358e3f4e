// Command pack writes the release archive. Its bytes depend only on the files' names, contents and run bits.
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"rules_wasm_c/internal/jsonfile"
)

const topFolder = "rules_wasm_c/"

// Some tools take a time of zero for a missing one.
var fixedTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// manifest is keyed by the path in the archive; see tracked_files.bzl.
type manifest map[string]struct {
	File       string // relative to the manifest
	Executable bool
}

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: pack MANIFEST.json ARCHIVE.tar.gz")
		os.Exit(2)
	}
	archive, err := pack(os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], archive, 0o666)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func pack(manifestPath string) ([]byte, error) {
	files, err := jsonfile.Read[manifest](manifestPath)
	if err != nil {
		return nil, err
	}
	var output bytes.Buffer
	compressor := gzip.NewWriter(&output)
	archive := tar.NewWriter(compressor)
	for _, name := range slices.Sorted(maps.Keys(*files)) {
		entry := (*files)[name]
		content, err := os.ReadFile(filepath.Join(filepath.Dir(manifestPath), entry.File))
		if err != nil {
			return nil, err
		}
		header := &tar.Header{Name: topFolder + name, Size: int64(len(content)), Mode: 0o644, ModTime: fixedTime}
		if entry.Executable {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(content); err != nil {
			return nil, err
		}
	}
	err = errors.Join(archive.Close(), compressor.Close())
	return output.Bytes(), err
}
