package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// mostNested bounds calls from imports back into the module. Each takes some of Go's stack, whose overflow would end the process.
const mostNested = 2000

// Instance is a module with its own memory. It is not safe for concurrent use.
type Instance struct {
	machine Machine
	failure error // why no call can be made: ErrClosed, or the error of a call that an import made
	freed   bool

	depth       int             // how many calls are running
	callContext context.Context // of the innermost
	watch       watch

	stack     []uint64
	slots     []*Function
	functions map[string]*Function

	thrown, stackPointer Global // nil unless a throw may reach the host
	wrapper, attachment  any
}

// NewInstance is for an engine. Imports have the context until Start.
func NewInstance(ctx context.Context, machine Machine) *Instance {
	return &Instance{machine: machine, callContext: ctx, watch: watch{machine: machine}}
}

// Start is for an engine, once its machine is whole. It runs the constructors.
func (i *Instance) Start(ctx context.Context) error {
	i.callContext = nil
	if thrown := i.machine.Global(ThrownExport); thrown != nil {
		if i.stackPointer = i.machine.Global(StackExport); i.stackPointer != nil {
			i.thrown = thrown
		}
	}
	if i.Export(StartExport) != nil {
		if _, err := i.Call(ctx, StartExport); err != nil {
			return fmt.Errorf("a constructor failed: %w", err)
		}
	}
	return nil
}

// Machine is what the engine gave NewInstance.
func (i *Instance) Machine() Machine { return i.machine }

// Attachment is a place for what a generated package keeps with the instance.
func (i *Instance) Attachment() *any { return &i.attachment }

// Wrapper is a place for the value that stands for the instance in a generated package.
func (i *Instance) Wrapper() *any { return &i.wrapper }

// Close frees the instance's memory.
func (i *Instance) Close(context.Context) error {
	i.failure = cmp.Or(i.failure, ErrClosed)
	// If an import asks, the call that runs in this memory will close it.
	if i.depth > 0 || i.freed {
		return nil
	}
	i.freed, i.thrown, i.stackPointer = true, nil, nil
	i.watch.end()
	return i.machine.Close()
}

// IsClosed is also true within an import, once a call that it made has failed.
func (i *Instance) IsClosed() bool { return i.failure != nil }

// Export finds an exported function, or returns nil.
func (i *Instance) Export(name string) *Function {
	function, known := i.functions[name]
	if !known {
		if i.functions == nil {
			i.functions = map[string]*Function{}
		}
		function = i.machine.Function(name)
		i.functions[name] = function
	}
	return function
}

// Global reads an exported global that may change. It gives 0 if there is none, or the instance is closed.
func (i *Instance) Global(name string) uint64 {
	if i.IsClosed() {
		return 0
	} else if global := i.machine.Global(name); global != nil {
		return global.Get()
	}
	return 0
}

// Call calls an export. A trap closes the instance, whose state is then unknown. So does the
// end of the context during the call, and the error is then the context's. Within an import it may be a *Thrown.
func (i *Instance) Call(ctx context.Context, name string, arguments ...uint64) ([]uint64, error) {
	function := i.Export(name)
	if function == nil {
		return nil, noFunction(name)
	}
	if want := len(function.Params); want != len(arguments) {
		return nil, fmt.Errorf("%s takes %d arguments, not %d", name, want, len(arguments))
	}
	stack := make([]uint64, max(len(arguments), len(function.Results)))
	copy(stack, arguments)
	if err := i.run(ctx, name, function, stack); err != nil {
		return nil, err
	}
	return stack[:len(function.Results)], nil
}

func noFunction(name string) error { return fmt.Errorf("the module exports no function %s", name) }

// Stack is room for the arguments and results of one Invoke. Every call and import may use the same room.
func (i *Instance) Stack(size int) []uint64 {
	if size > len(i.stack) {
		i.stack = make([]uint64, size)
	}
	return i.stack[:size]
}

// Invoke is Call for generated code, and allocates nothing. The slot is a small number that always comes with the same name.
func (i *Instance) Invoke(ctx context.Context, slot int, name string, stack []uint64) error {
	if slot >= len(i.slots) || i.slots[slot] == nil {
		i.slots = append(i.slots, make([]*Function, max(slot+1-len(i.slots), 0))...)
		if i.slots[slot] = i.machine.Function(name); i.slots[slot] == nil {
			return noFunction(name)
		}
	}
	return i.run(ctx, name, i.slots[slot], stack)
}

func (i *Instance) run(ctx context.Context, name string, function *Function, stack []uint64) (err error) {
	if i.failure != nil {
		return fmt.Errorf("cannot call %s: %w", name, ErrClosed)
	}
	done := ctx.Done()
	if done != i.watch.done && i.depth == 0 {
		i.watch.follow(ctx, done)
	}
	// Only now, or a context that ended just before it was followed would go unseen.
	if done != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	var stackBefore uint64
	if i.thrown != nil {
		stackBefore = i.stackPointer.Get()
	}

	outer := i.callContext
	i.callContext = ctx
	if i.depth++; i.depth > mostNested {
		err = errCallsTooDeep
	} else if done != nil && done != i.watch.done {
		err = i.watch.alsoFollow(ctx, function, stack)
	} else {
		err = function.Run(stack)
	}
	i.callContext = outer
	i.depth--

	if i.thrown != nil && uint32(i.thrown.Get()) != 0 {
		err = i.land(name, stackBefore, err)
	}
	if err != nil || (done != nil && ctx.Err() != nil) {
		return i.fail(ctx, name, err)
	}
	return nil
}

// fail closes the instance, unless all that happened was a throw.
func (i *Instance) fail(ctx context.Context, name string, err error) error {
	if thrown, ok := err.(*Thrown); ctx.Err() != nil {
		err = fmt.Errorf("%s was stopped: %w", name, ctx.Err())
	} else if ok {
		return thrown
	} else if errors.Is(i.failure, errCallsTooDeep) {
		// Otherwise each of the nested calls would add its own text.
		err = &Trap{Export: name, Cause: errCallsTooDeep}
	} else {
		err = &Trap{Export: name, Cause: err}
	}
	i.failure = cmp.Or(i.failure, err)
	i.Close(ctx)
	return err
}

// Context is that of the innermost running call.
func (i *Instance) Context() context.Context { return i.callContext }

// Serve is for an engine. It calls an import, and panics with the error if the module must not go on.
func (i *Instance) Serve(serve Import, stack []uint64) {
	ctx := i.callContext
	err := serve(ctx, i, stack)
	if err != nil && (i.failure != nil || !i.rethrow(err)) {
		panic(err)
	} else if i.failure != nil {
		panic(i.failure)
	}
	// A loop over a slow import could take long to see that it is stopped.
	if err := ctx.Err(); err != nil {
		panic(err)
	}
}

// ExportNames lists the exported functions in order.
func (i *Instance) ExportNames() []string {
	return slices.Sorted(slices.Values(i.machine.FunctionNames()))
}
