package translated

import (
	"errors"
	"math"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"rules_wasm_c/host/core"
)

// machine is an instance as package core sees it.
type machine struct {
	program  *Program
	instance *core.Instance
	state    *State
	region   Region

	imports     []core.Import
	inImport    bool // as opposed to the module's own code
	releaseWASI func()
}

func newMachine(program *Program) (*machine, error) {
	state, region, err := program.Allocate()
	if err != nil {
		return nil, err
	}
	m := &machine{program: program, state: state, region: region}
	if err := m.resize(int64(program.MinPages)); err != nil {
		region.Free()
		return nil, err
	}
	for _, segment := range program.Data {
		copy(state.Memory[segment.Address:], segment.Bytes)
	}
	state.machine, state.StackLimit = m, stackLimit
	program.Initialize(state)
	return m, nil
}

func (m *machine) resize(pages int64) error {
	if pages > math.MaxInt/core.PageSize {
		return errors.New("it is larger than this machine can address")
	}
	memory, err := m.region.Resize(int(pages) * core.PageSize)
	if err == nil {
		m.state.Memory = memory
	}
	return err
}

func (m *machine) export(name string) *Export {
	if index := slices.IndexFunc(m.program.Exports, func(e Export) bool { return e.Name == name }); index >= 0 {
		return &m.program.Exports[index]
	}
	return nil
}

func (m *machine) Function(name string) *core.Function {
	export := m.export(name)
	if export == nil {
		return nil
	}
	call := export.Call
	return &core.Function{Params: []byte(export.Params), Results: []byte(export.Results), Run: func(stack []uint64) (err error) {
		state := m.state
		stackUsed, inImport, panicOnFault := state.StackUsed, m.inImport, debug.SetPanicOnFault(true)
		returned := false
		defer func() {
			if !returned {
				err = m.describe(recover())
				state.StackUsed = stackUsed
			}
			m.inImport = inImport
			debug.SetPanicOnFault(panicOnFault)
		}()
		m.inImport = false
		call(state, stack)
		returned = true
		return nil
	}}
}

func (m *machine) FunctionNames() (names []string) {
	for _, export := range m.program.Exports {
		names = append(names, export.Name)
	}
	return names
}

func (m *machine) ExportsMemory() bool { return true }

func (m *machine) Bytes() []byte { return m.state.Memory }

func (m *machine) Grow(pages uint32) bool {
	return m.state.Grow(int64(pages), int64(m.program.MaxPages)) >= 0
}

type global int32

func (g *global) Get() uint64 { return uint64(uint32(*g)) }

func (g *global) Set(value uint64) { *g = global(value) }

func (m *machine) Global(name string) core.Global {
	if found := m.program.Global(m.state, name); found != nil {
		return (*global)(found)
	}
	return nil
}

func (m *machine) SetStopped(stopped bool) {
	limit := int32(stackLimit)
	if stopped {
		limit = 0
	}
	atomic.StoreInt32(&m.state.StackLimit, limit)
}

func (m *machine) Close() error {
	if m.releaseWASI != nil {
		m.releaseWASI()
	}
	// Go's heap may come to use these addresses, and no pointer to them must be left.
	region := m.region
	m.state, m.region = nil, nil
	return region.Free()
}
