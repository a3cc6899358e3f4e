package wasi

import (
	"io"
	"io/fs"
	"os"

	"github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
)

// file is wazero's adapter of an fs.File, with what that lacks. Its full one can be opened only by a path of the host.
type file struct {
	sys.File
	opened *os.File

	folder folder
	path   string
	mode   int
}

// opener is the file system through which the adapter opens its file, and reopens a folder to rewind it.
type opener func() (fs.File, error)

func (o opener) Open(string) (fs.File, error) { return o() }

func (f *file) open(mode int) sys.Errno {
	adapter := sysfs.AdaptFS{FS: opener(func() (fs.File, error) {
		opened, err := f.folder.root.OpenFile(f.path, mode, 0o666)
		if err != nil {
			return nil, errno(err)
		}
		f.opened = opened
		return opened, nil
	})}
	adapted, failure := adapter.OpenFile(f.path, sys.O_RDONLY, 0)
	if failure == 0 {
		f.File, f.mode = adapted, mode
	}
	return failure
}

func (f *file) Truncate(size int64) sys.Errno { return errno(f.opened.Truncate(size)) }

func (f *file) Sync() sys.Errno { return errno(f.opened.Sync()) }

func (f *file) Datasync() sys.Errno { return f.Sync() }

// isAtItsPath is for the calls that package os has only by path.
func (f *file) isAtItsPath() bool {
	ours, _ := f.opened.Stat()
	there, _ := f.folder.root.Stat(f.path)
	return os.SameFile(ours, there)
}

func (f *file) Utimens(accessed, modified int64) sys.Errno {
	if !f.isAtItsPath() {
		return sys.ENOENT
	}
	return f.folder.Utimens(f.path, accessed, modified)
}

func (f *file) IsAppend() bool { return f.mode&os.O_APPEND != 0 }

func (f *file) SetAppend(enable bool) sys.Errno {
	if enable == f.IsAppend() {
		return 0
	} else if !f.isAtItsPath() {
		return sys.ENOENT
	}
	old := f.File
	if failure := f.open((f.mode ^ os.O_APPEND) &^ (os.O_CREATE | os.O_EXCL | os.O_TRUNC)); failure != 0 {
		return failure
	}
	defer old.Close()
	position, _ := old.Seek(0, io.SeekCurrent)
	_, failure := f.Seek(position, io.SeekStart)
	return failure
}
