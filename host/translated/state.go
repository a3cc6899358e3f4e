package translated

import "rules_wasm_c/host/core"

// stackLimit is how much of Go's stack a call may use, by the translator's high estimates. To pass Go's
// own limit would end the process. That comes to 512 MiB, or to 128 MiB where a pointer has 32 bits.
const stackLimit = 64 << 20 << (^uintptr(0) >> 63)

// State is what translated code knows of its instance. The module's globals follow it.
// It may lie outside Go's heap, so nothing lives by its pointers.
type State struct {
	// StackUsed grows while a function runs that may be part of a recursion.
	StackUsed int32
	// StackLimit is 0 once the code must stop, so one test serves for both. It is read and written atomically.
	StackLimit int32
	Memory     []byte

	machine *machine
}

// Stack is room for the arguments and results of an import.
func (s *State) Stack(size int) []uint64 { return s.machine.instance.Stack(size) }

// Import calls the import of that number, and panics if it fails.
func (s *State) Import(number int, stack []uint64) {
	m := s.machine
	m.inImport = true
	m.instance.Serve(m.imports[number], stack)
	m.inImport = false
}

// Grow is memory.grow. It returns the old number of pages, or -1.
func (s *State) Grow(pages, most int64) int64 {
	old := int64(len(s.Memory) / core.PageSize)
	if pages < 0 || old+pages > most || s.machine.resize(old+pages) != nil {
		return -1
	}
	return old
}
