package buildsystem

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// copyTree gives all files one time, so that no makefile takes another's product to be stale.
func copyTree(from, to string) error {
	then := time.Now().Add(-time.Hour)
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		source, copied := filepath.Join(from, name), filepath.Join(to, name)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || name == buildFolder):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(copied, 0o777)
		}
		info, err := os.Stat(source)
		if err != nil || !info.Mode().IsRegular() {
			// A build must not write through a link that leads out of the copy.
			if target, err := os.Readlink(source); err == nil && filepath.IsLocal(filepath.Join(filepath.Dir(name), target)) && !filepath.IsAbs(target) {
				return os.Symlink(target, copied)
			}
			return nil
		}
		content, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		mode := info.Mode().Perm() | 0o600
		if len(content) > 1 && string(content[:2]) == "#!" {
			mode |= 0o100 // A zip file may have lost it.
		}
		return errors.Join(os.WriteFile(copied, content, mode), os.Chtimes(copied, then, then))
	})
}
