// Package lazymemory gives wazero's instances memory that costs only the pages that they touch.
package lazymemory

import (
	"errors"
	"syscall"
)

// Recover is deferred by what instantiates under With. wazero has no way but a panic to hear that memory could not be had.
func Recover(err *error) {
	if r := recover(); r != nil {
		if *err, _ = r.(error); !errors.As(*err, new(syscall.Errno)) {
			panic(r)
		}
	}
}
