// Package model describes a module to the generators of bindings. Names come
// from the target's declaration and types from the module, so neither can drift.
package model

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/internal/policy"
	"rules_wasm_c/internal/wasmbin"
)

// Request is the part of each generator's request that bindgen.bzl writes.
type Request struct {
	Wasm        string
	API         string // the model of the typed functions, if there is one
	Declaration policy.Declaration
}

// Function is an export, or an import from Module.
type Function struct {
	Module, Name string
	wasmbin.Signature
}

// Module is what bindings are made from.
type Module struct {
	policy.Declaration
	Typed     *capi.API // nil with no `api`
	Bytes     []byte
	Functions []Function // exported, in order of name
	Addresses []string   // exported variables, each an i32 global that holds its address
	Needs     []Function // imported, apart from WASI's
	Memory    wasmbin.Memory
}

// Watched gives the module with the export that tells a stack overflow from a wild pointer.
func (m *Module) Watched() (*wasmbin.Module, error) {
	parsed, err := wasmbin.Parse(m.Bytes)
	if err != nil {
		return nil, err
	}
	return parsed, parsed.WatchStack()
}

// Load reads the module.
func (r *Request) Load() (*Module, error) {
	binary, err := os.ReadFile(r.Wasm)
	if err != nil {
		return nil, err
	}
	parsed, err := wasmbin.Parse(binary)
	if err != nil {
		return nil, err
	}
	module := &Module{Declaration: r.Declaration, Bytes: binary, Memory: parsed.Memories[0]}
	if r.API != "" {
		if module.Typed, err = jsonfile.Read[capi.API](r.API); err != nil {
			return nil, err
		}
	}
	for _, name := range declaredExports(parsed, &r.Declaration) {
		if function := parsed.ExportedFunction(name); function != nil {
			module.Functions = append(module.Functions, Function{Name: name, Signature: function.Signature})
		} else {
			module.Addresses = append(module.Addresses, name)
		}
	}
	for _, entry := range parsed.Imports {
		if entry.Kind == wasmbin.KindFunction && !(r.Declaration.WASI && entry.IsWASI()) {
			module.Needs = append(module.Needs, Function{entry.Module, entry.Field, parsed.Functions[entry.Index].Signature})
		}
	}
	for _, function := range slices.Concat(module.Functions, module.Needs) {
		if slices.Contains(slices.Concat(function.Params, function.Results), wasmbin.V128) {
			return nil, fmt.Errorf("%s passes a vector, which no host can. Pass a pointer to it instead", function.Name)
		}
	}
	return module, nil
}

func declaredExports(module *wasmbin.Module, declared *policy.Declaration) (names []string) {
	for _, export := range module.Exports {
		// A pattern may also match the memory, and the globals of the unwinder.
		if declared.MayExport(export.Name) && (export.Kind == wasmbin.KindFunction || export.Name == capi.AreaExport || slices.Contains(declared.Exports, export.Name)) {
			names = append(names, export.Name)
		}
	}
	return slices.Sorted(slices.Values(names))
}

// IsCallback tells the one import by which the glue calls every closure.
func (f Function) IsCallback() bool {
	return f.Module == capi.ImportModule && f.Name == capi.CallbackImport
}

// UsersNeeds are the imports that the user serves.
func (m *Module) UsersNeeds() []Function {
	return slices.DeleteFunc(slices.Clone(m.Needs), func(f Function) bool { return m.Typed != nil && f.IsCallback() })
}

// IsGlue tells an export that only typed calls use.
func (m *Module) IsGlue(name string) bool {
	return m.Typed != nil && strings.HasPrefix(name, capi.Prefix)
}
