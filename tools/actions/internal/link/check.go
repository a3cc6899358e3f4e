package link

import (
	"errors"
	"fmt"
	"os"
	"regexp"

	"rules_wasm_c/internal/policy"
	"rules_wasm_c/internal/wasmbin"
)

// CheckRequest names a finished module.
type CheckRequest struct {
	Declaration policy.Declaration
	Module      string
	Output      string
}

// Check holds a finished module to its declaration, and writes an empty output if it passes.
func Check(request *CheckRequest) error {
	binary, err := os.ReadFile(request.Module)
	if err != nil {
		return err
	}
	if err := policy.Check(binary, &request.Declaration); err != nil {
		return err
	}
	return os.WriteFile(request.Output, nil, 0o666)
}

// The code generator's name for a thunk that fits a call to a function of another type.
var castThunk = regexp.MustCompile(`^(?:\.L)?(.+)_bitcast(?:_invalid)?(?:\.\d+)?$`)

// CheckSignatures writes an empty output unless a call disagrees with its definition.
// Between bitcode files wasm-ld sees no types, and the optimizer takes such a call
// for undefined behaviour and leaves no trace of it.
func CheckSignatures(r *Request) error {
	module, err := r.runUnoptimized()
	if err != nil {
		return err
	}
	if err := mismatchedCalls(module); err != nil {
		return err
	}
	return os.WriteFile(r.Output, nil, 0o666)
}

func mismatchedCalls(module *wasmbin.Module) error {
	callers, err := module.Callers()
	if err != nil {
		return nil // policy.Check reports a banned instruction, if one is left in the module.
	}
	var problems []error
	for index, function := range module.Functions {
		match := castThunk.FindStringSubmatch(function.Name)
		if match == nil {
			continue
		}
		for _, call := range callers[index] {
			problems = append(problems, fmt.Errorf(
				"signature mismatch: %s calls %s as %v, which is not how it is defined. Make the declaration agree with the definition",
				module.FunctionName(call.From), match[1], function.Signature))
		}
	}
	return errors.Join(problems...)
}
