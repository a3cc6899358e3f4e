package core

import (
	"errors"
	"fmt"
	"strings"
)

// ErrClosed is the use of an instance that has been closed, or has trapped.
var ErrClosed = errors.New("the instance is closed, or has trapped")

// ErrStackOverflow is in the Trap of a call that has used up the C stack.
var ErrStackOverflow = errors.New("stack overflow: the C stack is used up. Raise the module's `stack`, or look for an endless recursion")

var errCallsTooDeep = errors.New("call stack exhausted: the calls are nested deeper than the engine allows, which `stack` does not change. Look for an endless recursion")

// Trap is a call that did not return. If the module has a name section, the
// message lists the C functions on the stack.
type Trap struct {
	Export string
	Cause  error
}

func (t *Trap) Error() string { return fmt.Sprintf("%s trapped: %v", t.Export, t.Cause) }

func (t *Trap) Unwrap() error { return t.Cause }

// The kinds of trap that Explain can say more of, in wazero's words.
const (
	TooDeep      = "stack overflow"
	OutOfBounds  = "wasm error: out of bounds memory access"
	WrongType    = "wasm error: indirect call type mismatch"
	Unreachable  = "wasm error: unreachable"
	NullFunction = "wasm error: invalid table access"
)

// Explain is for an engine. It puts what a kind of trap means in C before the engine's own error. The functions
// are those on the stack, the innermost first, with "" for no name. overflowed tells whether the C stack has.
func Explain(err error, kind string, functions []string, overflowed func() bool) error {
	at := func(depth int) string {
		if depth >= len(functions) || functions[depth] == "" {
			return "a function (build with `names = True` to see which)"
		}
		return functions[depth]
	}
	var meaning error
	switch {
	case kind == TooDeep:
		meaning = errCallsTooDeep
	case kind == OutOfBounds && overflowed():
		meaning = ErrStackOverflow
	case kind == WrongType:
		meaning = wrongType(at(0))
	case kind == Unreachable && strings.HasSuffix(at(0), "_bitcast_invalid"):
		// LLVM calls this instead, where it can see that the types differ.
		meaning = wrongType(at(1))
	case kind == NullFunction:
		meaning = fmt.Errorf("%s called through a function pointer that is null or damaged", at(0))
	default:
		return err
	}
	return fmt.Errorf("%w\n%w", meaning, err)
}

func wrongType(caller string) error {
	return fmt.Errorf("%s called a function through a pointer of another type. Give that function a wrapper of the pointer's type", caller)
}
