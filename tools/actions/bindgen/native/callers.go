package native

import (
	"errors"
	"fmt"
	"strings"

	"rules_wasm_c/internal/wasmbin"
)

// wasm2c starts each function with this line, and writes them in the module's order.
const prologue = "\n  FUNC_PROLOGUE;\n"

// nameCallers gives each function that calls through a pointer its own kCaller, if it has a name. See wasm2c_scalar.h.
func nameCallers(translation string, functions []wasmbin.Function) (string, error) {
	var named strings.Builder
	bodies := strings.Split(translation, prologue)
	named.WriteString(bodies[0])
	for _, function := range functions {
		if function.Code == nil {
			continue
		}
		if bodies = bodies[1:]; len(bodies) == 0 {
			return "", errors.New("the output of wasm2c has too few functions, so it is not the pinned version")
		}
		if function.Name != "" && strings.Contains(bodies[0], "CALL_INDIRECT(") {
			fmt.Fprintf(&named, "\n  const char* const kCaller = %s;", quote(function.Name))
		}
		named.WriteString(prologue + bodies[0])
	}
	return named.String(), nil
}
