package cabi

import "encoding/binary"

// Place returns room for an array, with a zero element after it. It gives NULL for nil.
func Place[T any](c *Call, elements []T, size uint32) uint32 {
	if elements == nil {
		return 0
	}
	length := uint64(len(elements)) * uint64(size)
	address := c.Room(length + uint64(size))
	clear(c.view(address+uint32(length), uint64(size)))
	return address
}

// Make returns a slice for an array that the module has. It gives nil for NULL.
func Make[T any](c *Call, address, count, size uint32) []T {
	if address == 0 || c.view(address, uint64(count)*uint64(size)) == nil {
		return nil
	}
	return make([]T, count)
}

// Filled returns the part of a slice that the module says it has written.
func Filled[T any](c *Call, elements []T, count uint32) []T {
	if uint64(count) > uint64(len(elements)) {
		c.fail(ErrPointer, "it says that it has written %d elements to a buffer of %d", count, len(elements))
		return nil
	}
	return elements[:count]
}

// WriteBytes returns the address, as each function that writes does.
func (c *Call) WriteBytes(address uint32, bytes []byte) uint32 {
	copy(c.view(address, uint64(len(bytes))), bytes)
	return address
}

// ReadBytes returns the slice that it has filled, as each function that reads does.
func (c *Call) ReadBytes(address uint32, bytes []byte) []byte {
	copy(bytes, c.view(address, uint64(len(bytes))))
	return bytes
}

// WriteNumbers copies numbers or bools of a size.
func WriteNumbers[T any](c *Call, address uint32, numbers []T, size uint32) uint32 {
	binary.Encode(c.view(address, uint64(len(numbers))*uint64(size)), binary.LittleEndian, numbers)
	return address
}

// ReadNumbers is the inverse of WriteNumbers.
func ReadNumbers[T any](c *Call, address uint32, numbers []T, size uint32) []T {
	binary.Decode(c.view(address, uint64(len(numbers))*uint64(size)), binary.LittleEndian, numbers)
	return numbers
}

// WriteEach copies elements of any other type.
func WriteEach[T any](address uint32, elements []T, size uint32, write func(uint32, T)) uint32 {
	for n, element := range elements {
		write(address+uint32(n)*size, element)
	}
	return address
}

// ReadEach is the inverse of WriteEach.
func ReadEach[T any](address uint32, elements []T, size uint32, read func(uint32) T) []T {
	for n := range elements {
		elements[n] = read(address + uint32(n)*size)
	}
	return elements
}

// Zeros clears a struct's place, so that its padding and its ignored fields are 0.
func (c *Call) Zeros(address, size uint32) { clear(c.view(address, uint64(size))) }
