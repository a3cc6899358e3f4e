package link

import (
	"slices"
	"strings"

	"rules_wasm_c/internal/wasmbin"
)

// addUnwinding completes wasm_throw of libs:guard, which only sets a global.
// After each call that may lead to it, the caller tests that global and returns
// at once, and so on up to wasm_try. Other functions are left as they are.
func addUnwinding(module *wasmbin.Module) error {
	function := func(name string) int {
		return slices.IndexFunc(module.Functions, func(f wasmbin.Function) bool { return f.Name == name })
	}
	global := func(name string) int {
		return slices.IndexFunc(module.Globals, func(g wasmbin.Global) bool { return g.Name == name })
	}
	throw, try, thrown := function("wasm_throw"), function("wasm_try"), global("__wasm_thrown")
	if throw < 0 || thrown < 0 {
		return nil
	}
	callers, err := module.Callers()
	if err != nil {
		return err
	}
	mayThrow := make([]bool, len(module.Functions))
	var mark func(index uint32)
	mark = func(index uint32) {
		if !mayThrow[index] && int(index) != try {
			mayThrow[index] = true
			for _, call := range callers[index] {
				mark(call.From)
			}
		}
	}
	mark(uint32(throw))

	// An import may call such an export. The host then sees the throw, and may pass it on through the import.
	exportThrows := slices.ContainsFunc(module.Exports, func(e wasmbin.Export) bool { return e.Kind == wasmbin.KindFunction && mayThrow[e.Index] })
	callbacks := slices.DeleteFunc(slices.Clone(module.Imports), func(i wasmbin.Import) bool { return i.Kind != wasmbin.KindFunction || i.IsWASI() })
	if try >= 0 && exportThrows && len(callbacks) > 0 {
		for _, entry := range callbacks {
			mark(entry.Index)
		}
		module.ExportGlobal(wasmbin.ThrownExport, uint32(thrown))
		module.ExportGlobal(wasmbin.StackExport, uint32(global("__stack_pointer")))
	}

	for index := range module.Functions {
		if !mayThrow[index] || index == throw || module.Functions[index].Code == nil {
			continue
		}
		err := module.Functions[index].ReturnIfSet(uint32(thrown), func(in wasmbin.Instruction) bool {
			return slices.ContainsFunc(module.Callees(in), func(callee uint32) bool { return mayThrow[callee] })
		})
		if err != nil {
			return err
		}
	}
	module.EncodeFunctions()
	// DWARF refers to code by offset, so it would now point to the wrong lines.
	module.DropCustomSections(func(name string) bool { return strings.HasPrefix(name, ".debug_") })
	return nil
}
