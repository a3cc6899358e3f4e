//go:build unix && !linux

package precompiled

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// mapExecutable makes a copy, since macOS runs only signed code from a file.
func mapExecutable(file *os.File, size int) ([]byte, error) {
	pages, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, err
	}
	if _, err := io.ReadFull(file, pages); err != nil {
		return nil, err
	}
	return pages, unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC)
}
