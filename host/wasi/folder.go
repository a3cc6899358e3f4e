package wasi

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/tetratelabs/wazero/experimental/sys"
	stat "github.com/tetratelabs/wazero/sys"
)

// folder is wazero's file system on an os.Root, which resolves every path. Permissions
// are left to the umask, where wazero would keep each new file from other users.
type folder struct{ root *os.Root }

func errno(err error) sys.Errno {
	var number syscall.Errno
	switch {
	case err == nil:
		return 0
	case errors.As(err, &number):
		return sys.UnwrapOSError(number)
	case errors.Is(err, fs.ErrClosed):
		return sys.EBADF
	}
	return sys.EPERM // os.Root has no number for a path that leads out.
}

func status(info fs.FileInfo, err error) (stat.Stat_t, sys.Errno) {
	if err != nil {
		return stat.Stat_t{}, errno(err)
	}
	return stat.NewStat_t(info), 0
}

func (f folder) OpenFile(path string, flags sys.Oflag, _ fs.FileMode) (sys.File, sys.Errno) {
	// os.Root follows a link that stays inside, whatever the flags.
	if flags&sys.O_NOFOLLOW != 0 {
		if info, err := f.root.Lstat(path); err == nil && info.Mode().Type() == fs.ModeSymlink {
			return nil, sys.ELOOP
		}
	}
	mode := map[sys.Oflag]int{sys.O_RDWR: os.O_RDWR, sys.O_WRONLY: os.O_WRONLY}[flags&(sys.O_RDWR|sys.O_WRONLY)]
	for theirs, ours := range map[sys.Oflag]int{
		sys.O_APPEND: os.O_APPEND, sys.O_CREAT: os.O_CREATE, sys.O_EXCL: os.O_EXCL, sys.O_TRUNC: os.O_TRUNC, sys.O_SYNC | sys.O_DSYNC: os.O_SYNC,
	} {
		if flags&theirs != 0 {
			mode |= ours
		}
	}
	opened := &file{folder: f, path: path}
	if failure := opened.open(mode); failure != 0 {
		return nil, failure
	}
	return opened, 0
}

func (f folder) Lstat(path string) (stat.Stat_t, sys.Errno) { return status(f.root.Lstat(path)) }

func (f folder) Stat(path string) (stat.Stat_t, sys.Errno) { return status(f.root.Stat(path)) }

func (f folder) Mkdir(path string, _ fs.FileMode) sys.Errno { return errno(f.root.Mkdir(path, 0o777)) }

// Chmod is no call of WASI.
func (folder) Chmod(string, fs.FileMode) sys.Errno { return sys.ENOSYS }

func (f folder) Rename(from, to string) sys.Errno { return errno(f.root.Rename(from, to)) }

func (f folder) Rmdir(path string) sys.Errno {
	if info, err := f.root.Lstat(path); err == nil && !info.IsDir() {
		return sys.ENOTDIR
	}
	return errno(f.root.Remove(path))
}

func (f folder) Unlink(path string) sys.Errno {
	if info, err := f.root.Lstat(path); err == nil && info.IsDir() {
		return sys.EISDIR
	}
	return errno(f.root.Remove(path))
}

func (f folder) Link(from, to string) sys.Errno { return errno(f.root.Link(from, to)) }

func (f folder) Symlink(target, path string) sys.Errno {
	if filepath.IsAbs(target) {
		return sys.EPERM
	}
	return errno(f.root.Symlink(target, path))
}

func (f folder) Readlink(path string) (string, sys.Errno) {
	target, err := f.root.Readlink(path)
	return filepath.ToSlash(target), errno(err)
}

func (f folder) Utimens(path string, accessed, modified int64) sys.Errno {
	moment := func(nanoseconds int64) time.Time {
		if nanoseconds == sys.UTIME_OMIT {
			return time.Time{}
		}
		return time.Unix(0, nanoseconds)
	}
	return errno(f.root.Chtimes(path, moment(accessed), moment(modified)))
}
