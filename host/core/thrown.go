package core

import (
	"errors"
	"fmt"
	"strings"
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

// land ends a throw that has left an export, and takes the call's error. It gives a *Thrown
// if the instance can go on, and otherwise the error with what the module has said of it.
func (i *Instance) land(export string, stackBefore uint64, err error) error {
	landed := &Thrown{Export: export, Code: int32(i.thrown.Get()), instance: i}
	if err != nil {
		var fatal bool
		if landed.What, fatal = i.readReport(^uint32(landed.Code)); fatal || i.depth == 0 {
			return fmt.Errorf("%s\n%w", landed.What, err)
		}
	}
	i.thrown.Set(0)
	i.stackPointer.Set(stackBefore)
	return landed
}

// readReport reads what wasm_rules/libs/unwind/report.c has written.
func (i *Instance) readReport(address uint32) (text string, fatal bool) {
	head, err := i.View(address, 2)
	if err != nil {
		return "", true
	}
	content, _ := i.View(address+2, int(head[1]))
	return strings.ToValidUTF8(string(content), "\uFFFD"), head[0] != 0
}

// rethrow lets unwinding go on once the import returns, if its error is a throw of this instance.
func (i *Instance) rethrow(err error) bool {
	var thrown *Thrown
	if !errors.As(err, &thrown) || thrown.instance != i || thrown.Code == 0 {
		return false
	}
	i.thrown.Set(uint64(uint32(thrown.Code)))
	return true
}
