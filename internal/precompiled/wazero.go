package precompiled

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/tetratelabs/wazero"
)

// knownWazero is the one whose private fields this file knows. A test holds it to the one that is linked.
const knownWazero = "v1.12.0"

// machineCode points into wazero's record of a compiled module.
type machineCode struct {
	bytes   *[]byte
	offsets *[]int // of each function that the module defines
	owner   any    // whose finalizer unmaps the bytes
}

// codeOf takes the first module that its runtime has compiled. wazero has no API for this.
func codeOf(compiled wazero.CompiledModule) (code machineCode, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("this wazero keeps machine code in another way: %v", cause)
		}
	}()
	engine := reflect.ValueOf(compiled).Elem().FieldByName("compiledEngine").Elem().Elem()
	module := engine.FieldByName("sortedCompiledModules").Index(0).Elem()
	owner := module.FieldByName("executables")
	return machineCode{
		field[[]byte](module, "executable"), field[[]int](module, "functionOffsets"), reflect.NewAt(owner.Type().Elem(), owner.UnsafePointer()).Interface(),
	}, nil
}

func field[T any](record reflect.Value, name string) *T {
	value := record.FieldByName(name)
	return reflect.NewAt(value.Type(), unsafe.Pointer(value.UnsafeAddr())).Interface().(*T)
}
