package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/internal/wasmbin"
)

// ErrStackOverflow is in the Trap of a call that has used up the C stack. Only a module from Load gives it.
var ErrStackOverflow = errors.New("stack overflow: the C stack is used up. Raise the module's `stack`, or look for an endless recursion")

var errCallsTooDeep = errors.New("call stack exhausted: the calls are nested deeper than the engine allows, which `stack` does not change. Look for an endless recursion")

// run calls a function, and puts what a trap means in C before wazero's own words.
func (i *Instance) run(ctx context.Context, function api.Function, arguments []uint64) (results []uint64, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("wazero could not describe the trap, perhaps for damaged DWARF: %v", fault)
		}
	}()
	if results, err = function.Call(ctx, arguments...); err != nil {
		if meaning := i.meaning(ctx, err.Error(), function.Definition().ModuleName()); meaning != nil {
			err = fmt.Errorf("%w\n%w", meaning, err)
		}
	}
	return results, err
}

// meaning goes by the message, since wazero does not export its errors.
func (i *Instance) meaning(ctx context.Context, message, module string) error {
	kind, trace, _ := strings.Cut(message, "\nwasm stack trace:\n\t")
	switch kind {
	case "stack overflow":
		return errCallsTooDeep
	case "wasm error: out of bounds memory access":
		if i.overflowed(ctx) {
			return ErrStackOverflow
		}
	case "wasm error: indirect call type mismatch":
		return wrongType(functionAt(0, trace, module))
	case "wasm error: unreachable":
		// LLVM calls this instead, where it can see that the types differ.
		if strings.HasSuffix(functionAt(0, trace, module), "_bitcast_invalid") {
			return wrongType(functionAt(1, trace, module))
		}
	case "wasm error: invalid table access":
		return fmt.Errorf("%s called through a function pointer that is null or damaged", functionAt(0, trace, module))
	}
	return nil
}

func (i *Instance) overflowed(ctx context.Context) bool {
	check := i.ExportedFunction(wasmbin.OverflowExport)
	if check == nil {
		return false
	}
	answer, err := check.Call(ctx)
	return err == nil && len(answer) == 1 && api.DecodeU32(answer[0]) != 0
}

func wrongType(caller string) error {
	return fmt.Errorf("%s called a function through a pointer of another type. Give that function a wrapper of the pointer's type", caller)
}

// functionAt names a function of a stack trace, the innermost being 0. Its line is
// MODULE.NAME(TYPES) or MODULE.$INDEX(TYPES), and its source lines are indented further.
func functionAt(depth int, trace, module string) string {
	frames := slices.DeleteFunc(strings.Split(trace, "\n\t"), func(line string) bool { return strings.HasPrefix(line, "\t") })
	name := ""
	if depth < len(frames) {
		name = strings.TrimPrefix(frames[depth][:max(strings.LastIndex(frames[depth], "("), 0)], module+".")
	}
	if name == "" || name[0] == '$' {
		return "a function (build with `names = True` to see which)"
	}
	return name
}
