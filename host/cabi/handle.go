package cabi

import "slices"

// Handle is a pointer that only the library looks behind. A generated package defines each of its own types as this.
type Handle struct {
	instance *Instance
	key      handleKey
	closed   bool
	borrowed bool
	parent   *Handle // whose closing ends a borrowed one
	kept     []resource
}

type handleKey struct {
	kind    int
	address uint32
}

// Address is the pointer, for the raw functions. It is 0 for nil and once the handle is closed.
func (h *Handle) Address() uint32 {
	if h == nil || h.isClosed() {
		return 0
	}
	return h.key.address
}

func (h *Handle) isClosed() bool {
	return h.closed || h.instance == nil || h.parent != nil && h.parent.closed
}

func (h *Handle) invalidate() {
	if h.closed = true; h.instance.handles[h.key] == h {
		delete(h.instance.handles, h.key)
	}
}

// Close calls destroy if there is one and the handle is the caller's own, and otherwise only invalidates it. A second call does nothing.
func (h *Handle) Close(destroy func(Module) error) error {
	switch {
	case h == nil || h.isClosed():
		return nil
	case destroy == nil || h.borrowed || h.instance.module.Bytes() == nil:
		h.invalidate()
		return nil
	}
	return destroy(h.instance.module)
}

// PutHandle gives NULL for nil.
func (c *Call) PutHandle(name string, h *Handle, kind int) uint32 {
	switch {
	case h == nil:
		return 0
	case h.isClosed():
		c.fail(ErrHandle, "%s is closed", name)
	case h.instance != c.instance || h.key.kind != kind:
		c.fail(ErrHandle, "%s belongs to another instance", name)
	default:
		c.instance.inUse = append(c.instance.inUse, h)
	}
	return h.key.address
}

// PutClosing is PutHandle for one that the call destroys or takes over.
func (c *Call) PutClosing(name string, h *Handle, kind int) uint32 {
	if h != nil && h.borrowed {
		c.fail(ErrHandle, "%s is borrowed, so the library must not be asked to destroy it", name)
	} else if slices.Contains(c.instance.inUse[:c.inUse], h) {
		c.fail(ErrHandle, "%s is in use by the call that has called back. Close it after that", name)
	}
	if h != nil {
		c.closes = append(c.closes, h)
	}
	return c.PutHandle(name, h, kind)
}

// Own returns the caller's own handle for a pointer, or nil for NULL. One pointer has one handle while that is open.
func (c *Call) Own(address uint32, kind int) *Handle {
	// A function such as realloc may give the address that it has just closed.
	if n := slices.IndexFunc(c.closes, func(h *Handle) bool { return h.key == handleKey{kind, address} }); n >= 0 {
		c.closes[n].invalidate()
	}
	h, _ := c.handle(address, kind)
	if h != nil {
		h.borrowed, h.parent = false, nil
	}
	return h
}

// Borrow is Own for a pointer that stays the library's. A new handle ends with the parent, if there is one.
func (c *Call) Borrow(address uint32, kind int, parent *Handle) *Handle {
	h, isNew := c.handle(address, kind)
	if isNew && parent != nil && parent.parent != nil {
		parent = parent.parent
	}
	if isNew {
		h.borrowed, h.parent = true, parent
	}
	return h
}

// Lend is Borrow for a closure's argument. A new handle ends when the closure returns.
func (c *Call) Lend(address uint32, kind int) *Handle {
	h, isNew := c.handle(address, kind)
	if isNew {
		h.borrowed, c.lent = true, append(c.lent, h)
	}
	return h
}

func (c *Call) handle(address uint32, kind int) (h *Handle, isNew bool) {
	if address == 0 || c.err != nil {
		return nil, false
	}
	key := handleKey{kind, address}
	if h = c.instance.handles[key]; h != nil && !h.isClosed() {
		return h, false
	}
	h = &Handle{instance: c.instance, key: key}
	c.instance.handles[key] = h
	return h, true
}
