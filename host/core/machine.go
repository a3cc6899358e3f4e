// Package core is what both engines share: calls, their errors, checked memory and pools. It needs only the standard library.
package core

import "context"

// PageSize is the unit of a module's memory.
const PageSize = 65536

// The exports that a module has for its host, as package wasmbin names them.
const (
	StartExport    = "rules_wasm_c.start"
	OverflowExport = "rules_wasm_c.overflowed"
	ThrownExport   = "rules_wasm_c.thrown"
	StackExport    = "rules_wasm_c.stack"
)

// Machine is an engine's own part of an instance.
type Machine interface {
	// Function finds an exported function, or returns nil.
	Function(name string) *Function
	// FunctionNames lists the exported functions, in any order.
	FunctionNames() []string
	// ExportsMemory reports whether the module has the export "memory".
	ExportsMemory() bool
	// Bytes is all of memory.
	Bytes() []byte
	// Grow adds pages to memory, and reports whether it could.
	Grow(pages uint32) bool
	// Global finds an exported global that may change, or returns nil.
	Global(name string) Global
	// SetStopped makes running code trap soon, or lets it run again. It is called from any goroutine.
	SetStopped(bool)
	// Close frees the memory. It is called once, while no code runs.
	Close() error
}

// Function is an export.
type Function struct {
	Params, Results []ValueType
	// Run takes the arguments from the stack, and leaves the results there. Its error describes a trap.
	Run func(stack []uint64) error
}

// Global is a variable of the module that lies outside its memory.
type Global interface {
	Get() uint64
	Set(uint64)
}

// Import serves an imported function. The stack holds the arguments, and takes the results.
// An error is a trap, unless it is the caller's own *Thrown.
type Import func(ctx context.Context, caller *Instance, stack []uint64) error

// Source makes instances of one module, with one set of imports.
type Source interface {
	// Prepare makes the code ready to run, and returns the most bytes of memory that an instance can have.
	Prepare(ctx context.Context) (largestMemory int64, err error)
	// New makes an instance, which the caller closes.
	New(ctx context.Context) (*Instance, error)
}
