package engine

import (
	"errors"
	"fmt"

	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/internal/wasmbin"
)

// Thrown is a wasm_throw that left an export which an import had called. The instance is still good.
// If the import returns this error, the throw goes on to the module's wasm_try. Otherwise it ends here.
type Thrown struct {
	Export string
	Code   int32

	instance *Instance
}

func (t *Thrown) Error() string { return fmt.Sprintf("%s threw the code %d", t.Export, t.Code) }

// unwinding is the globals of a module in which a throw may reach the host. In any other, they are nil.
type unwinding struct{ thrown, stack api.MutableGlobal }

// findUnwinding is slow for a module that lacks them, since wazero formats an error for each.
func (i *Instance) findUnwinding() *unwinding {
	thrown, _ := i.ExportedGlobal(wasmbin.ThrownExport).(api.MutableGlobal)
	stack, _ := i.ExportedGlobal(wasmbin.StackExport).(api.MutableGlobal)
	return &unwinding{thrown, stack}
}

// watchThrows is called before an export runs. Its result, called after it, ends any throw and returns it.
func (i *Instance) watchThrows(export string) func() error {
	if i.unwinding == nil {
		i.unwinding = i.findUnwinding()
	}
	thrown, stack := i.unwinding.thrown, i.unwinding.stack
	if thrown == nil || stack == nil {
		return func() error { return nil }
	}
	before := stack.Get()
	return func() error {
		code := api.DecodeI32(thrown.Get())
		if code == 0 {
			return nil
		}
		thrown.Set(0)
		stack.Set(before)
		return &Thrown{export, code, i}
	}
}

// rethrow lets unwinding go on once the import returns, if its error is a throw of this instance.
func (i *Instance) rethrow(err error) bool {
	var thrown *Thrown
	if !errors.As(err, &thrown) || thrown.instance != i || thrown.Code == 0 {
		return false
	}
	i.unwinding.thrown.Set(api.EncodeI32(thrown.Code))
	return true
}
