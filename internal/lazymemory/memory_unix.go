//go:build unix && !aix

package lazymemory

import (
	"context"
	"fmt"
	"syscall"

	"github.com/tetratelabs/wazero/experimental"
)

// With maps an instance's memory outside Go's heap, so that only the
// pages it touches cost anything, and closing it gives them back at once.
func With(ctx context.Context) context.Context {
	return experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(func(_, limit uint64) experimental.LinearMemory {
		pages, err := syscall.Mmap(-1, 0, int(max(limit, 1)), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE|syscall.MAP_NORESERVE)
		if err != nil {
			panic(fmt.Errorf("cannot reserve %d bytes for a module's memory: %w", limit, err))
		}
		preferHugePages(pages)
		return mapping(pages)
	}))
}

type mapping []byte

func (m mapping) Reallocate(size uint64) []byte { return m[:size] }

func (m mapping) Free() { _ = syscall.Munmap(m) }
