// Package libsymbols has patterns for the C functions that tell which system library a module needs.
package libsymbols

// Each is a regular expression for a whole name.
const (
	Allocation = `(malloc|calloc|realloc|free|aligned_alloc|posix_memalign|memalign)` // libs:arena
	Copying    = `mem(cpy|move|set|cmp)`                                              // libs:builtins
	Jump       = `_?(sig)?(set|long)jmp`                                              // libs:c
)
