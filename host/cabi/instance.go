// Package cabi passes Go values to the typed functions of a module, and takes their results. Generated packages
// call it; their users need only its errors. It trusts no pointer or length that the module gives.
//
// internal/capi describes the area that it shares with the module's glue.
package cabi

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// Module is one instance, as its generated package reaches it.
type Module interface {
	// Bytes is all of memory, or nil once the instance is closed.
	Bytes() []byte
	Malloc(ctx context.Context, size uint32) (uint32, error)
	Free(ctx context.Context, address uint32) error
	Release(ctx context.Context) error
}

// Instance is what typed calls keep with an instance of a module.
type Instance struct {
	module     Module
	area       uint32
	top, limit uint32 // of the scratch room that is free

	// Calls nest, and each takes back what it has added to these.
	held  []resource
	inUse []*Handle

	handles  map[handleKey]*Handle
	closures map[closureKey]any
	lastKey  uint32
}

// NewInstance takes the address of the area, and the place in it of the scratch room.
func NewInstance(module Module, area, scratch, scratchSize uint32) *Instance {
	return &Instance{
		module: module, area: area, top: area + scratch, limit: area + scratch + scratchSize,
		handles: map[handleKey]*Handle{}, closures: map[closureKey]any{},
	}
}

// resource is a block of the module's heap, or a closure.
type resource struct {
	block   uint32
	closure closureKey
	kept    bool
}

func (i *Instance) release(ctx context.Context, r resource) error {
	if r.block == 0 {
		delete(i.closures, r.closure)
		return nil
	}
	return i.tidy(ctx, func(ctx context.Context) error { return i.module.Free(ctx, r.block) })
}

// tidy also runs if the context has ended without closing the instance, or memory would leak.
func (i *Instance) tidy(ctx context.Context, step func(context.Context) error) error {
	if i.module.Bytes() == nil {
		return nil
	}
	err := step(ctx)
	if err != nil && ctx.Err() != nil && i.module.Bytes() != nil {
		return step(context.Background())
	}
	return err
}

// Errors that a typed call may wrap. None of them closes the instance.
var (
	ErrArgument = errors.New("bad argument")
	ErrNoMemory = errors.New("the module is out of memory. Pass less, or raise its `max_memory`")
	ErrHandle   = errors.New("the handle cannot be used")
	ErrPointer  = errors.New("the module gave a bad pointer or length")
)

// Error is a failure that the library has reported.
type Error struct {
	Function string
	Code     int64 // the function's result, if that is a number
	Message  string
	Details  []Detail
}

// Detail is an out-parameter that describes a failure.
type Detail struct {
	Name  string
	Value int64
}

// Detail returns 0 if there is none of that name.
func (e *Error) Detail(name string) int64 {
	for _, detail := range e.Details {
		if detail.Name == name {
			return detail.Value
		}
	}
	return 0
}

func (e *Error) Error() string {
	text, numbers := e.Function+" failed", []string{}
	if e.Message != "" {
		text = e.Function + ": " + e.Message
	}
	if e.Code != 0 {
		numbers = append(numbers, fmt.Sprint("code ", e.Code))
	}
	for _, detail := range e.Details {
		numbers = append(numbers, fmt.Sprint(detail.Name, " ", detail.Value))
	}
	if len(numbers) > 0 {
		text += " (" + strings.Join(numbers, ", ") + ")"
	}
	return text
}
