//go:build unix && !aix && !solaris

package llvm

import (
	"os"
	"syscall"
)

// lock waits until no other process holds the file. Closing it lets go.
func lock(file *os.File) error { return syscall.Flock(int(file.Fd()), syscall.LOCK_EX) }
