// Command pack lays files out as a manifest says, in a folder or an archive. An
// archive's bytes depend only on the files' names, contents and run bits.
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"rules_wasm_c/internal/jsonfile"
)

// Some tools take a time of zero for a missing one.
var fixedTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// manifest is keyed by the path in the result; see tracked_files.bzl and packed.bzl.
type manifest map[string]struct {
	File       string // relative to the manifest
	Executable bool
}

func main() {
	var err error
	switch len(os.Args) {
	case 3:
		err = fillFolder(os.Args[1], os.Args[2])
	case 4:
		var archive []byte
		if archive, err = pack(os.Args[1], os.Args[3]); err == nil {
			err = os.WriteFile(os.Args[2], archive, 0o666)
		}
	default:
		fmt.Fprintln(os.Stderr, "usage: pack MANIFEST.json FOLDER\n       pack MANIFEST.json ARCHIVE.tar.gz TOP_FOLDER")
		os.Exit(2)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// eachFile visits a manifest's files in order of name.
func eachFile(manifestPath string, visit func(name string, content []byte, mode fs.FileMode) error) error {
	files, err := jsonfile.Read[manifest](manifestPath)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(*files)) {
		entry, mode := (*files)[name], fs.FileMode(0o644)
		if entry.Executable {
			mode = 0o755
		}
		content, err := os.ReadFile(filepath.Join(filepath.Dir(manifestPath), entry.File))
		if err != nil {
			return err
		}
		if err := visit(name, content, mode); err != nil {
			return err
		}
	}
	return nil
}

func fillFolder(manifestPath, folder string) error {
	return eachFile(manifestPath, func(name string, content []byte, mode fs.FileMode) error {
		path := filepath.Join(folder, name)
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, mode))
	})
}

func pack(manifestPath, topFolder string) ([]byte, error) {
	var output bytes.Buffer
	compressor := gzip.NewWriter(&output)
	archive := tar.NewWriter(compressor)
	err := eachFile(manifestPath, func(name string, content []byte, mode fs.FileMode) error {
		header := &tar.Header{Name: topFolder + "/" + name, Size: int64(len(content)), Mode: int64(mode), ModTime: fixedTime}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		_, err := archive.Write(content)
		return err
	})
	err = errors.Join(err, archive.Close(), compressor.Close())
	return output.Bytes(), err
}
