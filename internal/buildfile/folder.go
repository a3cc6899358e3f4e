package buildfile

import (
	"os"
	"path/filepath"

	"rules_wasm_c/internal/atomicfile"
)

// CreateFolder makes a new folder with these files, whole or not at all. It fails if the path exists.
func CreateFolder(path string, files map[string][]byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	holder, err := os.MkdirTemp(filepath.Dir(path), ".tmp")
	if err != nil {
		return err
	}
	defer os.RemoveAll(holder)
	// The holder itself is private to its owner.
	draft := filepath.Join(holder, "draft")
	for name, content := range files {
		if err := atomicfile.Replace(filepath.Join(draft, name), content); err != nil {
			return err
		}
	}
	return os.Rename(draft, path)
}
