package cabi

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"rules_wasm_c/host/core"
)

// These are as in internal/capi, which a generated package does not carry.
const (
	messageOffset = 0
	codeOffset    = 8
	valuesOffset  = 16
	refused       = 2
)

// Call is one call of a typed function, or of a closure. After its first error, each step does nothing and gives a zero.
type Call struct {
	instance *Instance
	ctx      context.Context
	name     string
	err      error
	memory   []byte // nil if the module or a closure may have run since it was read

	top         uint32
	held, inUse int
	key         uint32 // of the closures that share a context pointer

	keeping      bool // whether the next argument outlives the call
	entered      bool // whether the library may have seen the arguments
	succeeded    bool
	releases     bool
	keeper       *Handle
	awaited      bool // whether the keeper is a result
	closes, lent []*Handle
	copied       uint64 // bytes of text
}

// Begin starts a call, which End must follow.
func (i *Instance) Begin(ctx context.Context, name string) Call {
	return Call{instance: i, ctx: ctx, name: name, top: i.top, held: len(i.held), inUse: len(i.inUse)}
}

func (c *Call) fail(kind error, format string, arguments ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s: %w: %s", c.name, kind, fmt.Sprintf(format, arguments...))
	}
}

// Ready reports whether the arguments are in place, and the export may be called.
func (c *Call) Ready() bool {
	if c.err == nil {
		c.err = c.ctx.Err()
	}
	c.entered = c.err == nil
	return c.entered
}

// Returned takes the export's error, and reports whether there are results to read.
func (c *Call) Returned(err error) bool {
	c.err, c.succeeded, c.memory = err, err == nil, nil
	return c.succeeded
}

// Wrapped is Returned for a wrapper. It takes whether the release must follow, and the names of a failure's details.
func (c *Call) Wrapped(status uint32, err error, releases bool, details ...string) bool {
	c.releases = releases && err == nil
	if !c.Returned(err) || status == 0 {
		return c.succeeded
	}
	c.succeeded = false
	message := c.Text(c.Uint32(c.At(messageOffset)))
	if status == refused {
		c.entered = false
		c.fail(ErrArgument, "%s", message)
		return false
	}
	failure := &Error{Function: c.name, Code: int64(c.Uint64(c.At(codeOffset))), Message: strings.TrimSpace(message)}
	for n, name := range details {
		failure.Details = append(failure.Details, Detail{name, int64(c.Uint64(c.At(valuesOffset + 8*uint32(n))))})
	}
	c.err = cmp.Or[error](c.err, failure)
	return false
}

// End frees what the call has taken, and sets its error.
func (c *Call) End(err *error) {
	i := c.instance
	if c.releases || len(i.held) > c.held || c.closes != nil || c.lent != nil {
		c.tidy()
	}
	i.top, i.inUse, *err = c.top, i.inUse[:c.inUse], c.err
}

func (c *Call) tidy() {
	i := c.instance
	if c.releases {
		c.err = cmp.Or(c.err, i.tidy(c.ctx, i.module.Release))
	}
	for len(i.held) > c.held {
		r := i.held[len(i.held)-1]
		i.held = i.held[:len(i.held)-1]
		switch {
		case !r.kept || !c.entered || c.awaited && c.keeper == nil:
			c.err = cmp.Or(c.err, i.release(c.ctx, r))
		case c.keeper != nil:
			c.keeper.kept = append(c.keeper.kept, r)
		}
	}
	for _, handle := range c.lent {
		if handle.borrowed {
			handle.invalidate()
		}
	}
	for _, handle := range c.closes {
		if c.entered {
			handle.invalidate()
		}
		// If the library has refused to close it, it may still use what it keeps.
		for n := 0; c.succeeded && n < len(handle.kept); n++ {
			c.err = cmp.Or(c.err, i.release(c.ctx, handle.kept[n]))
		}
	}
}

// Keep says whether the library keeps the arguments that are placed next.
func (c *Call) Keep(keeping bool) { c.keeping = keeping }

// KeepWith names the handle whose closing frees the kept arguments. With none, they live as long as the instance.
func (c *Call) KeepWith(handle *Handle) { c.keeper = handle }

// AwaitKeeper says that the keeper is a handle which the call should make. If it makes none, nothing is kept.
func (c *Call) AwaitKeeper() { c.awaited = true }

// At is the address of a place in the area.
func (c *Call) At(offset uint32) uint32 { return c.instance.area + offset }

// view returns nil after an error.
func (c *Call) view(address uint32, size uint64) []byte {
	if end := uint64(address) + size; c.err == nil && end < uint64(len(c.memory)) {
		return c.memory[address:end:end]
	}
	return c.viewAnew(address, size)
}

func (c *Call) viewAnew(address uint32, size uint64) []byte {
	if c.err != nil {
		return nil
	}
	c.memory = c.instance.module.Bytes()
	if end := uint64(address) + size; c.memory != nil && end <= uint64(len(c.memory)) {
		return c.memory[address:end:end]
	}
	c.outside(address, size)
	return nil
}

func (c *Call) outside(address uint32, size uint64) {
	if c.memory == nil {
		c.err = fmt.Errorf("cannot call %s: %w", c.name, core.ErrClosed)
	}
	c.fail(ErrPointer, "%d bytes at %d lie outside its memory", size, address)
}

// Room returns the address of so many bytes, which last until the call ends.
func (c *Call) Room(size uint64) (address uint32) {
	i := c.instance
	if c.err != nil {
		return 0
	}
	// No two arguments share an address, even if they are empty.
	if rounded := (size + 16) &^ 15; !c.keeping && rounded <= uint64(i.limit-i.top) {
		address, i.top = i.top, i.top+uint32(rounded)
		return address
	}
	if size <= math.MaxUint32 {
		address, c.err = i.module.Malloc(c.ctx, max(uint32(size), 1))
		c.memory = nil
	}
	if address == 0 {
		c.fail(ErrNoMemory, "an argument needs %d bytes", size)
		return 0
	}
	i.held = append(i.held, resource{block: address, kept: c.keeping})
	return address
}

// Length checks one against the largest that its C type holds.
func (c *Call) Length(name string, length int, limit uint32) uint32 {
	if uint64(length) > uint64(limit) {
		c.tooLong(name, length, limit)
	}
	return uint32(length)
}

// tooLong stands apart so that Length is inlined.
func (c *Call) tooLong(name string, length int, limit uint32) {
	c.fail(ErrArgument, "%s has a length of %d, and the function takes at most %d", name, length, limit)
}
