package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"unsafe"

	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/host/core"
)

// machine is an instance as package core sees it.
type machine struct{ owner *Instance }

func (m machine) Function(name string) *core.Function {
	first := m.owner.ExportedFunction(name)
	if first == nil {
		return nil
	}
	export := &export{owner: m.owner, name: name, handles: []api.Function{first}}
	return &core.Function{Params: first.Definition().ParamTypes(), Results: first.Definition().ResultTypes(), Run: export.run}
}

// export keeps wazero's handles of a function. Each has a stack, so a call within a call needs another.
type export struct {
	owner   *Instance
	name    string
	handles []api.Function
	running int
}

func (e *export) run(stack []uint64) (err error) {
	// To close a Module frees the memory of its instances.
	if e.owner.Module.IsClosed() {
		return ErrClosed
	}
	if e.running == len(e.handles) {
		e.handles = append(e.handles, e.owner.ExportedFunction(e.name))
	}
	handle := e.handles[e.running]
	e.running++
	defer func() {
		e.running--
		if fault := recover(); fault != nil {
			err = fmt.Errorf("wazero could not describe the trap, perhaps for damaged DWARF: %v", fault)
		}
	}()
	if err := handle.CallWithStack(e.owner.serving, stack); err != nil {
		return e.owner.explain(err, handle.Definition().ModuleName())
	}
	return nil
}

func (m machine) FunctionNames() []string {
	return slices.Collect(maps.Keys(m.owner.ExportedFunctionDefinitions()))
}

func (m machine) ExportsMemory() bool { return m.owner.ExportedMemory("memory") != nil }

func (m machine) Bytes() []byte {
	memory := m.owner.linear
	if memory == nil || m.owner.Module.IsClosed() {
		return nil
	}
	size := memory.Size()
	all, _ := memory.Read(0, size)
	if size == 0 { // Which is also how wazero says 4 GiB.
		if pages, _ := memory.Grow(0); pages > 0 {
			first, _ := memory.Read(0, 1)
			return unsafe.Slice(&first[0], uint64(pages)*core.PageSize)
		}
	}
	return all
}

func (m machine) Grow(pages uint32) (ok bool) {
	if m.owner.linear != nil && !m.owner.Module.IsClosed() {
		_, ok = m.owner.linear.Grow(pages)
	}
	return ok
}

func (m machine) Global(name string) core.Global {
	global, _ := m.owner.ExportedGlobal(name).(api.MutableGlobal)
	return global
}

func (m machine) SetStopped(stopped bool) {
	if stop := m.owner.stop; stop != nil && stopped {
		stop.Set(1)
	} else if stop != nil {
		stop.Set(0)
	}
}

func (m machine) Close() error {
	i, ctx := m.owner, context.Background()
	if i.folders != nil {
		defer i.folders.Close()
	}
	if i.memory != nil {
		defer i.memory.Close(ctx)
	}
	if i.Module == nil {
		return nil
	}
	return i.Module.Close(ctx)
}
