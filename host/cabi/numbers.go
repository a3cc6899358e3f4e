package cabi

import (
	"encoding/binary"
	"math"
)

// Flag is a bool as C has it.
func Flag(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}

// Uint32 reads a pointer or a length.
func (c *Call) Uint32(address uint32) uint32 { return uint32(c.Load(address, 4)) }

// Uint64 reads eight bytes.
func (c *Call) Uint64(address uint32) uint64 { return c.Load(address, 8) }

// Load reads an integer of 1, 2, 4 or 8 bytes.
func (c *Call) Load(address, size uint32) uint64 {
	switch bytes := c.view(address, uint64(size)); len(bytes) {
	case 1:
		return uint64(bytes[0])
	case 2:
		return uint64(binary.LittleEndian.Uint16(bytes))
	case 4:
		return uint64(binary.LittleEndian.Uint32(bytes))
	case 8:
		return binary.LittleEndian.Uint64(bytes)
	}
	return 0
}

// Store is the inverse of Load.
func (c *Call) Store(address, size uint32, value uint64) {
	var bytes [8]byte
	binary.LittleEndian.PutUint64(bytes[:], value)
	copy(c.view(address, uint64(size)), bytes[:])
}

// Float32 reads a float.
func (c *Call) Float32(address uint32) float32 { return math.Float32frombits(c.Uint32(address)) }

// Float64 reads a double.
func (c *Call) Float64(address uint32) float64 { return math.Float64frombits(c.Uint64(address)) }

// StoreFloat32 writes a float.
func (c *Call) StoreFloat32(address uint32, value float32) {
	c.Store(address, 4, uint64(math.Float32bits(value)))
}

// StoreFloat64 writes a double.
func (c *Call) StoreFloat64(address uint32, value float64) {
	c.Store(address, 8, math.Float64bits(value))
}
