package lazymemory

import "syscall"

// preferHugePages spares a large job most of its page faults. The start of a memory, with
// the stack and static data, keeps small pages, and so does all of a small memory.
func preferHugePages(pages []byte) {
	const small = 8 << 20
	if len(pages) > small {
		_ = syscall.Madvise(pages[small:], syscall.MADV_HUGEPAGE) // A kernel may lack them.
	}
}
