// Package seal tells whether a cache folder still holds what was written to it.
package seal

import (
	"encoding/json"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"rules_wasm_c/internal/atomicfile"
)

const (
	name = ".seal"
	// A larger folder would take too long to read at each start. There, a file is read only if its time has changed.
	alwaysRead = 16 << 20
)

type record struct {
	Size, Modified int64
	Checksum       uint32
}

// Write records the folder's files as they are.
func Write(folder string) error {
	files, _, err := list(folder)
	if err != nil {
		return err
	}
	for path, file := range files {
		if file.Checksum, err = checksum(folder, path); err != nil {
			return err
		}
		files[path] = file
	}
	text, _ := json.Marshal(files)
	return atomicfile.Replace(filepath.Join(folder, name), text)
}

// Intact reports whether the folder has exactly the files that Write saw.
func Intact(folder string) bool {
	var sealed map[string]record
	text, _ := os.ReadFile(filepath.Join(folder, name))
	if json.Unmarshal(text, &sealed) != nil {
		return false
	}
	files, total, err := list(folder)
	if err != nil || len(files) != len(sealed) {
		return false
	}
	for path, file := range files {
		want, ok := sealed[path]
		if !ok || file.Size != want.Size {
			return false
		}
		if total <= alwaysRead || file.Modified != want.Modified {
			if sum, err := checksum(folder, path); err != nil || sum != want.Checksum {
				return false
			}
		}
	}
	return true
}

// list leaves out the seal, and files that another process is still writing.
func list(folder string) (files map[string]record, total int64, err error) {
	files = map[string]record{}
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == name || strings.HasSuffix(path, ".tmp") {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			files[path], total = record{Size: info.Size(), Modified: info.ModTime().UnixNano()}, total+info.Size()
		}
		return err
	})
	return files, total, err
}

func checksum(folder, path string) (uint32, error) {
	file, err := os.Open(filepath.Join(folder, path))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, file)
	return sum.Sum32(), err
}
