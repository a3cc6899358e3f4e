// Package wasi shows folders to a WASI module, such that no path or link leads out of them.
package wasi

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental/sysfs"
)

// Folders are open until Close.
type Folders struct {
	Mounts wazero.FSConfig
	roots  []*os.Root
}

// Open shows the files under each folder, to read and to write. The first is the module's working
// directory. Each is also seen under its absolute path, and the others under the path as it is given.
func Open(paths []string) (*Folders, error) {
	f := &Folders{Mounts: wazero.NewFSConfig()}
	var absolutes []string
	for n, path := range paths {
		absolute, err := filepath.Abs(path)
		var root *os.Root
		if n > 0 && absolute == "/" && absolutes[0] != "/" {
			// wazero has one name for it and the working directory.
			err = errors.New("/ can only be the working directory. Give the folders below it")
		} else if err == nil {
			root, err = os.OpenRoot(path)
		}
		if err != nil {
			f.Close()
			return nil, fmt.Errorf("cannot show the module a folder: %w", err)
		}
		if n == 0 {
			f.mount(root, ".")
		} else if name := filepath.Clean(path); name != "." && name != absolute {
			f.mount(root, name)
		}
		if !slices.Contains(absolutes, absolute) {
			f.mount(root, absolute)
		}
		f.roots, absolutes = append(f.roots, root), append(absolutes, absolute)
	}
	return f, nil
}

// Alone shows one folder as both the root and the working directory, and nothing of where it lies.
func Alone(root *os.Root) wazero.FSConfig {
	f := Folders{Mounts: wazero.NewFSConfig()}
	f.mount(root, ".")
	return f.Mounts
}

func (f *Folders) mount(root *os.Root, name string) {
	f.Mounts = f.Mounts.(sysfs.FSConfig).WithSysFSMount(folder{root}, filepath.ToSlash(name))
}

// Close may be called more than once.
func (f *Folders) Close() {
	for _, root := range f.roots {
		root.Close()
	}
}
