package precompiled

import (
	"os"
	"syscall"
)

// mapExecutable reads only the pages that run, and all processes share them.
func mapExecutable(file *os.File, size int) ([]byte, error) {
	return syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ|syscall.PROT_EXEC, syscall.MAP_PRIVATE)
}
