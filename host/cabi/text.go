package cabi

import (
	"bytes"
	"strings"
)

const mostCopies = 4

// PutText places a string whose NUL is its only end.
func (c *Call) PutText(name, text string) uint32 {
	if at := strings.IndexByte(text, 0); at >= 0 {
		c.fail(ErrArgument, "%s has a NUL at byte %d, where C would take it to end", name, at)
	}
	return c.PutSizedText(text)
}

// PutSizedText places a string that goes with its length. It gets a NUL too.
func (c *Call) PutSizedText(text string) uint32 {
	size := uint64(len(text)) + 1
	address := c.Room(size)
	if room := c.view(address, size); room != nil {
		room[copy(room, text)] = 0
	}
	return address
}

// Text copies a string up to its NUL. It gives "" for NULL.
func (c *Call) Text(address uint32) string {
	if address == 0 || c.view(address, 0) == nil {
		return ""
	}
	rest := c.memory[address:]
	length := bytes.IndexByte(rest, 0)
	if length < 0 {
		c.fail(ErrPointer, "the text at %d has no NUL before the end of its memory", address)
		return ""
	}
	// An array may point to one long text any number of times.
	if c.copied += uint64(length); c.copied > mostCopies*uint64(len(c.memory)) {
		c.fail(ErrPointer, "its texts are together over %d times the size of its memory", mostCopies)
		return ""
	}
	return string(rest[:length])
}

// SizedText copies so many bytes. It gives "" for NULL.
func (c *Call) SizedText(address, length uint32) string {
	if address == 0 {
		return ""
	}
	return string(c.view(address, uint64(length)))
}

// Unless gives nil for NULL, and otherwise what it reads.
func Unless[T any](address uint32, read func(address uint32) T) *T {
	if address == 0 {
		return nil
	}
	value := read(address)
	return &value
}

// PutUnless gives NULL for nil, and otherwise what it places.
func PutUnless[T any](value *T, put func(T) uint32) uint32 {
	if value == nil {
		return 0
	}
	return put(*value)
}

// TextLength is 0 for nil.
func TextLength(text *string) int {
	if text == nil {
		return 0
	}
	return len(*text)
}
