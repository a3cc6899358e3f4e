package native

import (
	"fmt"
	"path/filepath"
	"strings"

	"rules_wasm_c/internal/policy"
	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/tools/actions/bindgen/model"
)

// valueType is how C spells a type.
type valueType struct {
	C      string
	Member string // of wasm_native_value
	Raw    string // in wasm2c's output
	Letter string // for wasm_native_parse
}

var valueTypes = map[string]valueType{
	"i32": {"uint32_t", "i32", "u32", "i"},
	"i64": {"int64_t", "i64", "u64", "I"},
	"f32": {"float", "f32", "f32", "f"},
	"f64": {"double", "f64", "f64", "F"},
}

// item is an export or an import.
type item struct {
	Name       string // the module's own
	Identifier string // in the header
	Symbol     string // in wasm2c's output
	Signature  wasmbin.Signature
	Params     []valueType
	Result     *valueType
	WASI       string // the name of the WASI function, if it is one
}

type uniform struct {
	policy.Uniform
	valueType
	Field, Help string
}

// Value spells a number of the uniform's type as a wasm_native_value.
func (u uniform) Value(number string) string {
	if u.Type[0] == 'f' && !strings.ContainsAny(number, ".e") {
		number += ".0"
	}
	return fmt.Sprintf("{.%s = (%s)%s}", u.Member, u.C, number)
}

// unwinding is the globals of a module in which a throw may reach the host.
type unwinding struct{ Thrown, Stack item }

type rejection struct {
	policy.Mode
	Constant string
}

// bindings is what the templates take.
type bindings struct {
	*Request
	parsed                        *wasmbin.Module
	Header, TranslationHeader     string
	Unique                        string // names the module to wasm2c
	MaxMemory                     uint64
	Functions, Addresses, Imports []item
	Unwinding                     *unwinding
	Overflowed                    *item // if the module has frames on the C stack
	Component                     *policy.Component
	Uniforms                      []uniform
	Rejections                    []rejection
	Entry                         string // the export that is the program, if one is
}

// Upper is the prefix of constants.
func (b *bindings) Upper() string { return strings.ToUpper(b.Prefix) }

// Thunk names the wasm_native_thunk of an export.
func (b *bindings) Thunk(export string) (string, error) {
	for _, function := range b.Functions {
		if function.Name == export {
			return "thunk_" + function.Symbol, nil
		}
	}
	return "", fmt.Errorf("the module exports no function %s", export)
}

func describe(request *Request, module *model.Module) (*bindings, error) {
	if !validPrefix.MatchString(request.Prefix) || request.Prefix == "wasm_native" {
		return nil, fmt.Errorf("the names in the header cannot start with %q. Set `prefix` to letters, digits and _, with a letter first", request.Prefix)
	}
	parsed, err := module.Watched()
	if err != nil {
		return nil, err
	}
	b := &bindings{
		Request:           request,
		parsed:            parsed,
		Header:            filepath.Base(request.Outputs.Header),
		TranslationHeader: filepath.Base(request.Outputs.TranslationHeader),
		Unique:            fmt.Sprintf("m%x", request.Prefix),
		MaxMemory:         1 << 32,
		Component:         module.Component,
	}
	if module.Memory.HasMax {
		b.MaxMemory = uint64(module.Memory.Max) * wasmbin.PageSize
	}

	for i, function := range module.Functions {
		b.Functions = append(b.Functions, newItem(function.Name, b.symbol("e", i), function.Signature))
	}
	for i, name := range module.Addresses {
		if export, _ := parsed.Export(name); export.Kind == wasmbin.KindGlobal {
			b.Addresses = append(b.Addresses, item{Name: name, Symbol: b.symbol("g", i)})
		}
	}
	if _, ok := parsed.Export(wasmbin.ThrownExport); ok {
		b.Unwinding = &unwinding{item{Name: wasmbin.ThrownExport, Symbol: b.symbol("u", 0)}, item{Name: wasmbin.StackExport, Symbol: b.symbol("u", 1)}}
	}
	if _, ok := parsed.Export(wasmbin.OverflowExport); ok {
		b.Overflowed = &item{Name: wasmbin.OverflowExport, Symbol: b.symbol("o", 0)}
	}
	// Not module.Needs: in a library, WASI's functions are imports like any other.
	for _, entry := range parsed.Imports {
		if entry.Kind == wasmbin.KindFunction {
			function := newItem(entry.Name(), b.symbol("i", len(b.Imports)), parsed.Functions[entry.Index].Signature)
			if entry.IsWASI() {
				function.WASI = entry.Field
			}
			b.Imports = append(b.Imports, function)
		}
	}
	identify(b.Functions, suffixes)
	identify(b.Addresses, suffixes)
	identify(b.Imports, fields)

	if b.Component != nil {
		b.describeComponent()
	}
	if request.Program {
		return b, b.describeProgram()
	}
	return b, nil
}

// symbol is the C name that wasm2c gives an item once `anonymize` has renamed it.
func (b *bindings) symbol(kind string, index int) string {
	return fmt.Sprintf("%s%s%d", b.symbolPrefix(), kind, index)
}

func (b *bindings) symbolPrefix() string { return "w2c_" + b.Unique + "_" }

func newItem(name, symbol string, signature wasmbin.Signature) item {
	function := item{Name: name, Symbol: symbol, Signature: signature}
	for _, param := range signature.Params {
		function.Params = append(function.Params, valueTypes[param.String()])
	}
	for _, result := range signature.Results {
		only := valueTypes[result.String()]
		function.Result = &only
	}
	return function
}

func identify(items []item, spell func([]string) []string) {
	var names []string
	for _, item := range items {
		names = append(names, item.Name)
	}
	for i, identifier := range spell(names) {
		items[i].Identifier = identifier
	}
}

func (b *bindings) describeComponent() {
	var keys []string
	for _, declared := range b.Component.Uniforms {
		keys = append(keys, declared.Key)
	}
	for i, field := range fields(keys) {
		declared := b.Component.Uniforms[i]
		help := fmt.Sprintf("%s from %s to %s; by default %s", declared.Type, declared.Min, declared.Max, declared.Default)
		b.Uniforms = append(b.Uniforms, uniform{declared, valueTypes[declared.Type], field, help})
	}
	for _, mode := range b.Component.Rejections {
		b.Rejections = append(b.Rejections, rejection{mode, b.Upper() + "_REJECT_" + strings.ToUpper(mode.Name)})
	}
}

// CallPrototype declares the function that calls an export.
func (b *bindings) CallPrototype(function item) string {
	text := fmt.Sprintf("wasm_native_status %[1]s_call_%[2]s(%[1]s_instance* instance", b.Prefix, function.Identifier)
	for i, param := range function.Params {
		text += fmt.Sprintf(", %s a%d", param.C, i)
	}
	if function.Result != nil {
		text += ", " + function.Result.C + "* result"
	}
	return text + ")"
}
