//go:build amd64 || arm64

package translated

import (
	"fmt"
	"syscall"
	"unsafe"

	"rules_wasm_c/host/core"
)

// Huge pages spare a large job most of its page faults. A small job would pay to clear them.
const smallMemory = 8 << 20

// Guarded is a Program's Allocate, for code that checks no address. All that an access can reach is reserved: 4 GiB, and
// the reach of the greatest offset beyond that. An access outside memory then faults, which Go turns into a panic.
//
// The state, of stateSize bytes with the globals, ends where memory begins. So the code needs one register for both.
func Guarded(stateSize uintptr, reach int) (*State, Region, error) {
	header := wholePages(int(stateSize))
	all, err := syscall.Mmap(-1, 0, header+1<<32+wholePages(reach), syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE|syscall.MAP_NORESERVE)
	if err != nil {
		return nil, nil, fmt.Errorf("%w. An instance takes 4 GiB of addresses, unless the program is built with the tag wasm_bounds_checks", err)
	}
	region := &guardedRegion{all: all, header: header}
	if err := region.open(header); err != nil {
		region.Free()
		return nil, nil, err
	}
	return (*State)(unsafe.Pointer(&all[header-int(stateSize)])), region, nil
}

func wholePages(size int) int { return (size + core.PageSize - 1) &^ (core.PageSize - 1) }

type guardedRegion struct {
	all            []byte
	header, opened int
}

func (r *guardedRegion) Resize(size int) ([]byte, error) {
	end := r.header + size
	return r.all[r.header:end:end], r.open(end)
}

// open makes the bytes before an end usable.
func (r *guardedRegion) open(end int) error {
	if end == r.opened {
		return nil
	}
	if r.opened <= smallMemory && end > smallMemory {
		_ = syscall.Madvise(r.all[smallMemory:], syscall.MADV_HUGEPAGE) // A kernel may lack them.
	}
	err := syscall.Mprotect(r.all[r.opened:end], syscall.PROT_READ|syscall.PROT_WRITE)
	if err == nil {
		r.opened = end
	}
	return err
}

func (r *guardedRegion) Free() error { return syscall.Munmap(r.all) }
