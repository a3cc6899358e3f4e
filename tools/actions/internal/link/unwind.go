package link

import (
	"slices"

	"rules_wasm_c/internal/wasmbin"
)

const escapeFunction = "__unwind_escape"

var (
	// These set the flag and return.
	raisers = []string{"wasm_throw", "__unwind_raise"}
	// These go on while it is set.
	landers = []string{"wasm_guard_land", landFunction, escapeFunction}
	// A function takes the jumps and exceptions of its watched calls only if it has code for them. The bits are flight.h's.
	kindOfUser = map[string]uint32{"__wasm_setjmp_test": 1, chooseFunction: 2}
)

// addUnwinding completes wasm_throw, longjmp and C++'s throw, which only set a flag. After each call that may lead to
// one, the caller tests that flag and returns at once, unless it watches the call. Other functions are left as they are.
func addUnwinding(module *wasmbin.Module) error {
	flag, hasFlag := module.GlobalNamed("__wasm_thrown")
	if !hasFlag {
		return nil
	}
	callers, err := module.Callers()
	if err != nil {
		return err
	}
	mayThrow := make([]bool, len(module.Functions))
	var mark func(index uint32)
	mark = func(index uint32) {
		if !mayThrow[index] && !slices.Contains(landers, module.Functions[index].Name) {
			mayThrow[index] = true
			for _, call := range callers[index] {
				mark(call.From)
			}
		}
	}
	for _, name := range raisers {
		if index, ok := module.FunctionNamed(name); ok {
			mark(index)
		}
	}

	// An import may call such an export. The host then sees the throw, and may pass it on through the import.
	_, hasTry := module.FunctionNamed(landers[0])
	_, hasFlights := module.FunctionNamed("__unwind_begin")
	exportThrows := slices.ContainsFunc(module.Exports, func(e wasmbin.Export) bool { return e.Kind == wasmbin.KindFunction && mayThrow[e.Index] })
	callbacks := slices.DeleteFunc(slices.Clone(module.Imports), func(i wasmbin.Import) bool { return i.Kind != wasmbin.KindFunction || i.IsWASI() })
	passesHost := (hasTry || hasFlights) && exportThrows && len(callbacks) > 0
	if passesHost {
		for _, entry := range callbacks {
			mark(entry.Index)
		}
	}
	stack, _ := module.GlobalNamed("__stack_pointer")
	if passesHost || hasFlights {
		module.ExportGlobal(wasmbin.ThrownExport, flag)
		module.ExportGlobal(wasmbin.StackExport, stack)
	}

	landings := landingsOf(module, callers, stack)
	for index := range module.Functions {
		function, landing := &module.Functions[index], landings[uint32(index)]
		if (!mayThrow[index] && landing == nil) || slices.Contains(raisers, function.Name) || function.Code == nil {
			continue
		}
		err := function.ReturnIfSet(flag, landing, func(in wasmbin.Instruction) bool {
			return slices.ContainsFunc(module.Callees(in), func(callee uint32) bool { return mayThrow[callee] })
		})
		if err != nil {
			return err
		}
	}
	if escape, ok := module.FunctionNamed(escapeFunction); ok && hasFlights {
		module.CallOnExitIfSet(flag, escape, func(entry uint32) bool { return mayThrow[entry] })
	}
	module.EncodeFunctions()
	return nil
}

// landingsOf has an entry for each function that watches a call.
func landingsOf(module *wasmbin.Module, callers [][]wasmbin.Call, stack uint32) map[uint32]*wasmbin.Landing {
	landings := map[uint32]*wasmbin.Landing{}
	land, ok := module.FunctionNamed(landFunction)
	if !ok {
		return nil
	}
	for _, call := range callers[land] {
		landings[call.From] = &wasmbin.Landing{Function: land, StackPointer: stack}
	}
	for name, kind := range kindOfUser {
		if used, ok := module.FunctionNamed(name); ok {
			for _, call := range callers[used] {
				if landing := landings[call.From]; landing != nil {
					landing.Argument |= kind
				}
			}
		}
	}
	return landings
}
