package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/internal/wasmbin"
)

// Thrown is a wasm_throw, a longjmp or a C++ exception that left an export which an import had called. The
// instance is still good. If the import returns this error, the unwinding goes on. Otherwise it ends here.
type Thrown struct {
	Export string
	Code   int32  // of a wasm_throw
	What   string // describes a longjmp or an exception, and is otherwise empty

	instance *Instance
}

func (t *Thrown) Error() string {
	if t.What != "" {
		return t.Export + ": " + t.What
	}
	return fmt.Sprintf("%s threw the code %d", t.Export, t.Code)
}

// unwinding is the globals of a module in which a throw may reach the host. In any other, they are nil.
type unwinding struct{ thrown, stack api.MutableGlobal }

// findUnwinding is slow for a module that lacks them, since wazero formats an error for each.
func (i *Instance) findUnwinding() *unwinding {
	thrown, _ := i.ExportedGlobal(wasmbin.ThrownExport).(api.MutableGlobal)
	stack, _ := i.ExportedGlobal(wasmbin.StackExport).(api.MutableGlobal)
	return &unwinding{thrown, stack}
}

// watchThrows is called before an export runs. Its result takes the call's error, and ends any throw.
// It gives a *Thrown if the instance can go on, and otherwise the error with what the module has said of it.
func (i *Instance) watchThrows(export string, nested bool) func(error) error {
	if i.unwinding == nil {
		i.unwinding = i.findUnwinding()
	}
	thrown, stack := i.unwinding.thrown, i.unwinding.stack
	if thrown == nil || stack == nil {
		return func(err error) error { return err }
	}
	before := stack.Get()
	return func(err error) error {
		landed := &Thrown{Export: export, Code: api.DecodeI32(thrown.Get()), instance: i}
		if landed.Code == 0 {
			return err
		}
		if err != nil {
			var fatal bool
			if landed.What, fatal = i.readReport(^uint32(landed.Code)); fatal || !nested {
				return fmt.Errorf("%s\n%w", landed.What, err)
			}
		}
		thrown.Set(0)
		stack.Set(before)
		return landed
	}
}

// readReport reads what wasm_rules/libs/unwind/report.c has written.
func (i *Instance) readReport(address uint32) (text string, fatal bool) {
	head, ok := i.Memory().Read(address, 2)
	if !ok {
		return "", true
	}
	content, _ := i.Memory().Read(address+2, uint32(head[1]))
	return strings.ToValidUTF8(string(content), "\uFFFD"), head[0] != 0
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
