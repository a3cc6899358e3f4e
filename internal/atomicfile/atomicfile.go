// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace writes a file, and makes its folder if need be. It follows a symbolic
// link, and keeps the permissions of a file that is there.
func Replace(path string, content []byte) error {
	err := replace(Target(path), content)
	// The cause would name the temporary file.
	if cause := errors.Unwrap(err); cause != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause)
	}
	return err
}

// Target is the file that Replace writes: the path with no symbolic link in the part of it that exists.
func Target(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if folder, name := filepath.Split(path); len(folder) > 1 {
		return filepath.Join(Target(folder[:len(folder)-1]), name)
	}
	return path
}

func replace(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temporary, err := os.OpenFile(filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	if old, err := os.Stat(path); err == nil {
		// Not every file system has permissions.
		_ = temporary.Chmod(old.Mode() & fs.ModePerm)
	}
	_, err = temporary.Write(content)
	if err := cmp.Or(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}
