package link

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"rules_wasm_c/internal/wasmbin"
)

// Clang lowers setjmp and exceptions as it does for Emscripten, to calls of two families of imports.
// wasm_rules/libs/unwind has the functions that take their place.
const (
	// One for each signature. It calls a function pointer, and returns even if that unwinds.
	invokePrefix = "invoke_"
	// One for each number of handlers, whose types are its arguments.
	matchPrefix = "__cxa_find_matching_catch_"

	landFunction   = "__unwind_land"
	offerFunction  = "__unwind_offer"
	chooseFunction = "__unwind_choose"
)

// lowerInvokes removes those imports. It leaves a call of landFunction before each watched call, for addUnwinding to replace.
func lowerInvokes(module *wasmbin.Module) error {
	land, lowered := module.FunctionNamed(landFunction)
	if !lowered {
		return nil
	}
	offer, hasExceptions := module.FunctionNamed(offerFunction)
	choose, _ := module.FunctionNamed(chooseFunction)
	invokes, matches := map[uint32]bool{}, map[uint32]bool{}
	for _, entry := range module.Imports {
		if entry.Kind == wasmbin.KindFunction && entry.Module == "env" {
			invokes[entry.Index] = isInvoke(entry.Field, module.Functions[entry.Index].Signature)
			matches[entry.Index] = hasExceptions && strings.HasPrefix(entry.Field, matchPrefix)
		}
	}

	var problems []error
	for index := range module.Functions {
		function := &module.Functions[index]
		if function.Code == nil {
			continue
		}
		problems = append(problems, module.InlineTrampolines(function, func(callee uint32) bool { return invokes[callee] }, land))
		problems = append(problems, function.Rewrite(func(in wasmbin.Instruction, encoded []byte) []byte {
			if in.Op != wasmbin.OpCall || !matches[in.Operand] {
				return encoded
			}
			handlers := len(module.Functions[in.Operand].Signature.Params)
			return slices.Concat(bytes.Repeat(wasmbin.EncodeCall(offer), handlers), wasmbin.EncodeCall(choose))
		}))
	}
	return errors.Join(append(problems, module.DropFunctionImports(func(index uint32) bool { return invokes[index] || matches[index] }))...)
}

// isInvoke tells clang's imports from one of the user's, such as invoke_handler. They have a letter for the result, and one for each argument after the pointer.
func isInvoke(name string, signature wasmbin.Signature) bool {
	letters := map[wasmbin.ValueType]string{wasmbin.I32: "i", wasmbin.I64: "j", wasmbin.F32: "f", wasmbin.F64: "d", wasmbin.V128: "V"}
	if len(signature.Params) == 0 {
		return false
	}
	want := invokePrefix
	if len(signature.Results) == 0 {
		want += "v"
	}
	for _, kind := range slices.Concat(signature.Results, signature.Params[1:]) {
		want += letters[kind]
	}
	return name == want
}
