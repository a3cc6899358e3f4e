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
func Replace(path string, content []byte) error { return write(path, Target(path), content, os.Rename) }

// Create is Replace, but fails with fs.ErrExist if anything is at the path.
func Create(path string, content []byte) error {
	return write(path, path, content, func(temporary, path string) error {
		// A link cannot replace a file, even one that appears just now. But not every file system has links.
		err := os.Link(temporary, path)
		if _, absent := os.Lstat(path); err != nil && absent != nil {
			return os.Rename(temporary, path)
		} else if err != nil {
			return &fs.PathError{Err: fs.ErrExist}
		}
		return nil
	})
}

func write(name, path string, content []byte, place func(temporary, path string) error) error {
	err := writeThrough(path, content, place)
	// The cause would name the temporary file.
	if cause := errors.Unwrap(err); cause != nil {
		return fmt.Errorf("cannot write %s: %w", name, cause)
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

func writeThrough(path string, content []byte, place func(temporary, path string) error) error {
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
	return place(temporary.Name(), path)
}
