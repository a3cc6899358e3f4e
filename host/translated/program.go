// Package translated runs a module that has been translated to Go. It needs only the standard library.
package translated

import (
	"context"
	"fmt"
	"slices"

	"rules_wasm_c/host/core"
)

// Program is a translated module. tools/actions/bindgen/gocode writes it.
type Program struct {
	MinPages, MaxPages uint32
	Data               []Segment
	Exports            []Export
	// WASI names the imports that are WASI's. Their numbers follow those of the others.
	WASI []string
	// Names is by function. It is empty for a module with no name section.
	Names []Name

	// Allocate makes a state with an empty memory, of the kind that the code was compiled for.
	Allocate func() (*State, Region, error)
	// Initialize gives the globals their first values.
	Initialize func(*State)
	// Global finds an exported global that may change, or returns nil.
	Global func(state *State, name string) *int32
}

// Segment is a part of a new instance's memory.
type Segment struct {
	Address uint32
	Bytes   string
}

// Export is an exported function. Each byte of Params and Results is a core.ValueType.
type Export struct {
	Name, Params, Results string
	Call                  func(state *State, stack []uint64)
}

// Name describes a function in a stack trace.
type Name struct{ Function, Signature string }

// Host serves one instance's imports.
type Host struct {
	// Imports has one for each imported function that is not WASI's, in the module's order.
	Imports []core.Import
	// OpenWASI is that of an engine.Host. Only a module that imports from WASI needs it.
	OpenWASI func(instance *core.Instance, names []string) (imports []core.Import, release func(), err error)
}

// With is the module with a host for its imports.
func (p *Program) With(host Host) core.Source { return hosted{p, host} }

type hosted struct {
	program *Program
	host    Host
}

func (h hosted) Prepare(context.Context) (int64, error) {
	return int64(h.program.MaxPages) * core.PageSize, nil
}

func (h hosted) New(ctx context.Context) (*core.Instance, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m, err := newMachine(h.program)
	if err != nil {
		return nil, fmt.Errorf("cannot reserve a module's memory: %w", err)
	}
	m.instance, m.imports = core.NewInstance(ctx, m), h.host.Imports
	if h.host.OpenWASI != nil {
		var system []core.Import
		system, m.releaseWASI, err = h.host.OpenWASI(m.instance, h.program.WASI)
		m.imports = slices.Concat(m.imports, system)
	}
	if err == nil {
		err = m.instance.Start(ctx)
	}
	if err != nil {
		m.instance.Close(ctx)
		return nil, err
	}
	return m.instance, nil
}
