package llvm

import (
	"io/fs"

	"github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
)

// usualModes leaves permissions to the umask. wazero would keep every new file from other users.
type usualModes struct{ sys.FS }

func (u usualModes) OpenFile(path string, flags sys.Oflag, _ fs.FileMode) (sys.File, sys.Errno) {
	return u.FS.OpenFile(path, flags, 0o666)
}

func (u usualModes) Mkdir(path string, _ fs.FileMode) sys.Errno { return u.FS.Mkdir(path, 0o777) }

// Files shows the files under a folder, and all that its links lead to. Any other module gets package wasi of the host.
func Files(folder string) sys.FS { return usualModes{sysfs.DirFS(folder)} }
