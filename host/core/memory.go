package core

import (
	"bytes"
	"fmt"
)

// Memory is checked access to an instance's memory. A range outside it is an error.
type Memory interface {
	// View returns a range of memory itself. It must not be used after the next call, or Close.
	View(address uint32, size int) ([]byte, error)
	// Read returns a copy of a range.
	Read(address uint32, size int) ([]byte, error)
	// ReadString returns a copy of a range, as a string.
	ReadString(address uint32, size int) (string, error)
	// ReadCString returns a copy of the text at an address, up to its NUL.
	ReadCString(address uint32) (string, error)
	// Write copies bytes into memory, all or none.
	Write(address uint32, data []byte) error
	// WriteString is Write for a string. It adds no NUL.
	WriteString(address uint32, text string) error
}

// Bytes is all of memory, as View gives it, or nil if the instance is closed.
func (i *Instance) Bytes() []byte {
	if i.failure != nil {
		return nil
	}
	return i.machine.Bytes()
}

// View implements Memory.
func (i *Instance) View(address uint32, size int) ([]byte, error) {
	if i.IsClosed() {
		return nil, ErrClosed
	}
	all, end := i.machine.Bytes(), uint64(address)+uint64(size)
	if size < 0 || end > uint64(len(all)) {
		return nil, fmt.Errorf("%d bytes at %d lie outside the module's memory of %d", size, address, len(all))
	}
	return all[address:end:end], nil
}

// Read implements Memory.
func (i *Instance) Read(address uint32, size int) ([]byte, error) {
	view, err := i.View(address, size)
	return append([]byte(nil), view...), err
}

// ReadString implements Memory.
func (i *Instance) ReadString(address uint32, size int) (string, error) {
	view, err := i.View(address, size)
	return string(view), err
}

// ReadCString implements Memory.
func (i *Instance) ReadCString(address uint32) (string, error) {
	if _, err := i.View(address, 0); err != nil {
		return "", err
	}
	text, _, found := bytes.Cut(i.Bytes()[address:], []byte{0})
	if !found {
		return "", fmt.Errorf("the text at %d has no NUL before the end of the module's memory", address)
	}
	return string(text), nil
}

// Write implements Memory.
func (i *Instance) Write(address uint32, data []byte) error {
	view, err := i.View(address, len(data))
	copy(view, data)
	return err
}

// WriteString implements Memory.
func (i *Instance) WriteString(address uint32, text string) error {
	view, err := i.View(address, len(text))
	copy(view, text)
	return err
}

// GrowTo makes memory hold at least so many bytes. Earlier views must not be used after it.
func (i *Instance) GrowTo(size uint64) error {
	if i.IsClosed() {
		return ErrClosed
	}
	if have := uint64(len(i.machine.Bytes())); size > have {
		if size > 1<<32 || !i.machine.Grow(uint32((size-have+PageSize-1)/PageSize)) {
			return fmt.Errorf("the module's memory cannot grow to %d bytes", size)
		}
	}
	return nil
}
