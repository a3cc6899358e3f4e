package lazymemory

import "golang.org/x/sys/unix"

// Huge pages spare a large job most of its page faults. A small job would pay to clear them.
const (
	hugePage    = 2 << 20
	smallMemory = 8 << 20
)

// firstSize leaves a memory that may grow to enlarge, so that it takes no more addresses than it uses.
func firstSize(initial, _ uint64) uint64 { return initial }

func preferHugePages(pages []byte, mayGrow bool) {
	if len(pages) <= smallMemory {
		return
	} else if !mayGrow {
		// This splits the mapping, which then could not be moved.
		pages = pages[smallMemory:]
	}
	_ = unix.Madvise(pages, unix.MADV_HUGEPAGE) // A kernel may lack them.
}

// enlarge moves pages and does not copy them.
func enlarge(pages []byte, size int) ([]byte, error) {
	pages, err := unix.Mremap(pages, max(size, (size+hugePage-1)&^(hugePage-1)), unix.MREMAP_MAYMOVE)
	if err == nil {
		preferHugePages(pages, true)
	}
	return pages, err
}
