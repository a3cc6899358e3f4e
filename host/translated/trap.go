package translated

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync/atomic"

	"rules_wasm_c/host/core"
)

// PastLimit is the panic of code that has passed its State's StackLimit.
const PastLimit = "past the limit"

// mostFrames is the length of a stack trace, as in wazero.
const mostFrames = 30

// describe turns a panic into the error of a trap. The panic's frames must still be on the stack.
func (m *machine) describe(fault any) error {
	names, trace := m.stackTrace()
	if m.inImport {
		return importFailure(fault, trace)
	}
	kind := m.kindOf(fault)
	return core.Explain(errors.New(kind+trace), kind, names, m.overflowed)
}

func importFailure(fault any, trace string) error {
	switch fault := fault.(type) {
	case runtime.Error:
		return fmt.Errorf("%w%s\n\nGo runtime stack trace:\n%s", fault, trace, debug.Stack())
	case error:
		return fmt.Errorf("%w%s", fault, trace)
	}
	return fmt.Errorf("%v%s", fault, trace)
}

// kindOf gives wazero's words for a trap. It goes by the message, since Go does not export its errors.
func (m *machine) kindOf(fault any) string {
	text := fmt.Sprint(fault)
	_, isAssertion := fault.(*runtime.TypeAssertionError)
	_, hasAddress := fault.(interface{ Addr() uintptr })
	switch {
	case text == PastLimit && atomic.LoadInt32(&m.state.StackLimit) == 0:
		return "the context of an outer call has ended"
	case text == PastLimit:
		return core.TooDeep
	case isAssertion && strings.Contains(text, " is nil"):
		return core.NullFunction
	case isAssertion:
		return core.WrongType
	case hasAddress, strings.Contains(text, "out of range"):
		return core.OutOfBounds
	}
	return "wasm error: " + strings.TrimPrefix(strings.TrimPrefix(text, "wasm2go: "), "runtime error: ")
}

func (m *machine) overflowed() bool {
	var answer [1]uint64
	if check := m.export(core.OverflowExport); check != nil {
		check.Call(m.state, answer[:])
	}
	return answer[0] != 0
}

// stackTrace lists the module's functions in the innermost call, in wazero's form.
func (m *machine) stackTrace() (names []string, text string) {
	var callers [4 * mostFrames]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	text = "\nwasm stack trace:"
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		index, translated := functionIndex(frame.Function)
		if !translated && len(names) > 0 {
			break
		} else if !translated {
			continue
		} else if len(names) == mostFrames {
			return names, text + "\n\t... maybe followed by omitted frames"
		}
		var name Name
		if index < len(m.program.Names) {
			name = m.program.Names[index]
		}
		if names = append(names, name.Function); name.Function == "" {
			name.Function = "$" + strconv.Itoa(index)
		}
		text += "\n\t." + name.Function + name.Signature
	}
	return names, text
}

// functionIndex reads a Go name of the form PATH/code.fnINDEX, which _NAME may follow.
func functionIndex(goName string) (index int, ok bool) {
	rest, ok := strings.CutPrefix(goName[strings.LastIndexByte(goName, '/')+1:], "code.fn")
	digits, _, _ := strings.Cut(rest, "_")
	index, err := strconv.Atoi(digits)
	return index, ok && err == nil
}
