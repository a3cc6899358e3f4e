package engine

import (
	"fmt"

	"rules_wasm_c/host/core"
	"rules_wasm_c/internal/wasmbin"
)

// ErrClosed is the use of an instance that has been closed, or has trapped.
var ErrClosed = core.ErrClosed

// Memory is checked access to an instance's memory. A range outside it is an error.
type Memory interface {
	// View returns a range of memory itself. It must not be used after the next call, or Close.
	View(address uint32, size int) ([]byte, error)
	// Read returns a copy of a range.
	Read(address uint32, size int) ([]byte, error)
	// Write copies bytes into memory, all or none.
	Write(address uint32, data []byte) error
}

// View implements Memory.
func (i *Instance) View(address uint32, size int) ([]byte, error) {
	if i.IsClosed() {
		return nil, ErrClosed
	}
	view, ok := i.Memory().Read(address, uint32(size))
	if !ok || size < 0 || uint64(size) >= 1<<32 {
		return nil, fmt.Errorf("%d bytes at %d lie outside the module's memory of %d", size, address, i.Memory().Size())
	}
	return view, nil
}

// Bytes is all of memory, as View gives it, or nil if the instance is closed.
func (i *Instance) Bytes() []byte {
	if i.IsClosed() {
		return nil
	}
	all, _ := i.Memory().Read(0, i.Memory().Size())
	return all
}

// Attachment is a place for what a generated package keeps with the instance.
func (i *Instance) Attachment() *any { return &i.attachment }

// Read implements Memory.
func (i *Instance) Read(address uint32, size int) ([]byte, error) {
	view, err := i.View(address, size)
	return append([]byte(nil), view...), err
}

// Write implements Memory.
func (i *Instance) Write(address uint32, data []byte) error {
	view, err := i.View(address, len(data))
	copy(view, data)
	return err
}

// GrowTo makes memory hold at least so many bytes. Earlier views must not be used after it.
func (i *Instance) GrowTo(size uint64) error {
	if i.IsClosed() {
		return ErrClosed
	}
	wanted := (size + wasmbin.PageSize - 1) / wasmbin.PageSize
	// Size cannot say 4 GiB.
	if pages, _ := i.Memory().Grow(0); wanted > uint64(pages) {
		if _, ok := i.Memory().Grow(uint32(wanted) - pages); !ok {
			return fmt.Errorf("the module's memory cannot grow to %d bytes", size)
		}
	}
	return nil
}
