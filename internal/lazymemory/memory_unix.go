//go:build unix && !aix

package lazymemory

import (
	"context"
	"fmt"
	"math"

	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/sys/unix"
)

// With maps an instance's memory outside Go's heap, so that only the
// pages it touches cost anything, and closing it gives them back at once.
func With(ctx context.Context) context.Context {
	return experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(func(initial, limit uint64) experimental.LinearMemory {
		size := max(firstSize(initial, limit), 1)
		pages, err := []byte(nil), error(unix.ENOMEM)
		if size <= math.MaxInt {
			pages, err = unix.Mmap(-1, 0, int(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE|unix.MAP_NORESERVE)
		}
		if err != nil {
			panic(fmt.Errorf("cannot reserve %d bytes for a module's memory: %w", size, err))
		}
		preferHugePages(pages, initial < limit)
		return &mapping{pages}
	}))
}

type mapping struct{ pages []byte }

// Reallocate returns nil if the system refuses, and memory.grow then fails.
func (m *mapping) Reallocate(size uint64) []byte {
	if size > math.MaxInt {
		return nil
	} else if int(size) > len(m.pages) {
		pages, err := enlarge(m.pages, int(size))
		if err != nil {
			return nil
		}
		m.pages = pages
	}
	return m.pages[:size:size]
}

func (m *mapping) Free() { _ = unix.Munmap(m.pages) }
