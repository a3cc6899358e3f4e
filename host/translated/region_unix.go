//go:build unix

package translated

import "syscall"

// allocate maps memory outside Go's heap. Only its touched pages cost anything, and a refusal does not end the process.
func allocate(size int) ([]byte, error) {
	return syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
}

func free(room []byte) error { return syscall.Munmap(room) }
