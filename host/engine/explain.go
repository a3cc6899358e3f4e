package engine

import (
	"strings"

	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/host/core"
	"rules_wasm_c/internal/wasmbin"
)

// explain goes by the message, since wazero does not export its errors.
func (i *Instance) explain(err error, module string) error {
	kind, trace, _ := strings.Cut(err.Error(), "\nwasm stack trace:\n\t")
	return core.Explain(err, kind, functionsOf(trace, module), i.overflowed)
}

func (i *Instance) overflowed() bool {
	check := i.ExportedFunction(wasmbin.OverflowExport)
	if check == nil {
		return false
	}
	answer, err := check.Call(i.serving)
	return err == nil && len(answer) == 1 && api.DecodeU32(answer[0]) != 0
}

// functionsOf reads a stack trace. A function's line is MODULE.NAME(TYPES) or
// MODULE.$INDEX(TYPES), and its source lines are indented further.
func functionsOf(trace, module string) (names []string) {
	for line := range strings.SplitSeq(trace, "\n\t") {
		if strings.HasPrefix(line, "\t") {
			continue
		}
		name := strings.TrimPrefix(line[:max(strings.LastIndex(line, "("), 0)], module+".")
		if strings.HasPrefix(name, "$") {
			name = ""
		}
		names = append(names, name)
	}
	return names
}
