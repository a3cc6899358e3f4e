package cabi

import "errors"

type closureKey struct{ callback, key uint32 }

// PutClosure registers one under the call's key, which C gets as the context pointer. It gives 0 for nil, as those below do.
func (c *Call) PutClosure(callback uint32, closure any, isNil bool) uint32 {
	if isNil || c.err != nil {
		return 0
	}
	for c.key == 0 || c.instance.closures[closureKey{callback, c.key}] != nil {
		c.instance.lastKey++
		c.key = c.instance.lastKey
	}
	return c.register(closureKey{callback, c.key}, closure)
}

// PutInSlot registers a closure that has no context pointer.
func (c *Call) PutInSlot(name string, callback uint32, closure any, isNil bool, slots uint32) uint32 {
	if isNil || c.err != nil {
		return 0
	}
	// In turn, so that a pointer which the library should not have kept is likely to find no closure.
	for range slots {
		c.instance.lastKey++
		if key := (closureKey{callback, c.instance.lastKey%slots + 1}); c.instance.closures[key] == nil {
			return c.register(key, closure)
		}
	}
	c.fail(ErrArgument, "%s would be one more than the %d closures that may be alive at once. Raise that number in its `callback` hint", name, slots)
	return 0
}

// PutOnHandle registers a closure whose context pointer is a handle, in place of any earlier one.
func (c *Call) PutOnHandle(callback uint32, closure any, isNil bool, h *Handle) uint32 {
	if h == nil {
		c.fail(ErrHandle, "it is nil")
	}
	if isNil || c.err != nil {
		return 0
	}
	key := closureKey{callback, h.key.address}
	if c.instance.closures[key] == nil {
		return c.register(key, closure)
	}
	c.instance.closures[key] = closure
	return key.key
}

func (c *Call) register(key closureKey, closure any) uint32 {
	c.instance.closures[key] = closure
	c.instance.held = append(c.instance.held, resource{closure: key, kept: c.keeping})
	return key.key
}

// Closure finds the one that the module calls.
func (i *Instance) Closure(callback, key uint32) (any, error) {
	if closure := i.closures[closureKey{callback, key}]; closure != nil {
		return closure, nil
	}
	return nil, errors.New("the module called a closure that is no longer alive. If the library keeps it after the call that takes it, add `kept` to its hint")
}
