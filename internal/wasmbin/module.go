package wasmbin

import (
	"fmt"
	"strings"
)

// PageSize is the unit of linear memory.
const PageSize = 65536

// ValueType is a type's code in the binary format.
type ValueType byte

// The value types that C produces.
const (
	I32  ValueType = 0x7f
	I64  ValueType = 0x7e
	F32  ValueType = 0x7d
	F64  ValueType = 0x7c
	V128 ValueType = 0x7b
)

func (t ValueType) String() string {
	if t >= V128 && t <= I32 {
		return [...]string{"i32", "i64", "f32", "f64", "v128"}[I32-t]
	}
	return fmt.Sprintf("type %#x", byte(t))
}

// Signature is a function's type.
type Signature struct{ Params, Results []ValueType }

// String has the form "(i32, i32) -> (i64)".
func (s Signature) String() string {
	list := func(types []ValueType) string {
		names := make([]string, len(types))
		for i, t := range types {
			names[i] = t.String()
		}
		return "(" + strings.Join(names, ", ") + ")"
	}
	return list(s.Params) + " -> " + list(s.Results)
}

// Kind is what an import or export refers to.
type Kind byte

// The kinds of import and export.
const (
	KindFunction Kind = iota
	KindTable
	KindMemory
	KindGlobal
)

// Import is one entry of the import section.
type Import struct {
	Module, Field string
	Kind          Kind
	Index         uint32 // among the module's items of that kind
}

// Name has the form "env.log".
func (i Import) Name() string { return i.Module + "." + i.Field }

// IsWASI reports whether it is from WASI preview 1.
func (i Import) IsWASI() bool { return i.Module == "wasi_snapshot_preview1" }

// Export is one entry of the export section.
type Export struct {
	Name  string
	Kind  Kind
	Index uint32
}

// The mutable i32 globals that the link exports where a wasm_throw, a jump or an exception can reach the host.
const (
	ThrownExport = "rules_wasm_c.thrown" // the code in flight, or 0
	StackExport  = "rules_wasm_c.stack"  // which a host that ends the throw must restore
)

// Memory gives a memory's limits in pages.
type Memory struct {
	Min, Max                 uint32
	HasMax, Shared, Imported bool
}

// Function is an imported or defined function.
type Function struct {
	Signature Signature
	Name      string // from the name section, if there is one
	Locals    []byte // encoded declarations
	Code      []byte // instructions, with the final end; nil for an import

	history history
}

// Global is an imported or defined global.
type Global struct {
	Mutable bool
	Name    string
	Value   *uint32 // its first value, if that is an i32.const
}

// Segment is an active data segment at a constant address.
type Segment struct {
	Address uint32
	Data    []byte
}

// Section is a section as it stands in the file.
type Section struct {
	ID   byte
	Name string // of a custom section
	Data []byte // for a custom section, what follows the name
}

// Module is a decoded binary. Its slices point into the bytes given to Parse.
type Module struct {
	Sections  []Section
	Types     []Signature
	Imports   []Import
	Functions []Function
	Memories  []Memory
	Globals   []Global
	Exports   []Export
	Segments  []Segment
	Start     *uint32
	// Addressed lists the functions in tables: those that a pointer can call.
	Addressed []uint32
}

// Export finds an export by name.
func (m *Module) Export(name string) (Export, bool) {
	for _, export := range m.Exports {
		if export.Name == name {
			return export, true
		}
	}
	return Export{}, false
}

// ExportedFunction returns nil unless a function is exported under that name.
func (m *Module) ExportedFunction(name string) *Function {
	if export, ok := m.Export(name); ok && export.Kind == KindFunction {
		return &m.Functions[export.Index]
	}
	return nil
}

// FunctionName returns the best name that the module has for a function.
func (m *Module) FunctionName(index uint32) string {
	if name := m.Functions[index].Name; name != "" {
		return name
	}
	for _, export := range m.Exports {
		if export.Kind == KindFunction && export.Index == index {
			return export.Name
		}
	}
	return fmt.Sprintf("function %d", index)
}
