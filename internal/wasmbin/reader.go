// Package wasmbin reads and edits the WebAssembly binary format.
//
// It decodes the structure that the rules need. It does not validate types: the
// tools that write a module and the runtimes that load it do that.
package wasmbin

import (
	"encoding/binary"
	"fmt"
	"math"
)

// reader decodes from a byte slice. After the first error it yields zeros.
type reader struct {
	data []byte
	pos  int
	err  error
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("at byte %d: %s", r.pos, fmt.Sprintf(format, args...))
	}
	r.pos = len(r.data)
}

func (r *reader) more() bool { return r.pos < len(r.data) }

func (r *reader) bytes(n uint32) []byte {
	if uint64(n) > uint64(len(r.data)-r.pos) {
		r.fail("expected %d bytes, found %d", n, len(r.data)-r.pos)
		return nil
	}
	r.pos += int(n)
	return r.data[r.pos-int(n) : r.pos : r.pos]
}

func (r *reader) byte() byte {
	if !r.more() {
		r.fail("expected 1 byte, found 0")
		return 0
	}
	r.pos++
	return r.data[r.pos-1]
}

func (r *reader) u32() uint32 {
	value, n := binary.Uvarint(r.data[r.pos:])
	if n <= 0 || n > 5 || value > math.MaxUint32 {
		r.fail("expected a 32-bit number")
		return 0
	}
	r.pos += n
	return uint32(value)
}

func (r *reader) s64() int64 {
	var value int64
	for shift := 0; shift < 70 && r.err == nil; {
		b := r.byte()
		value |= int64(b&0x7f) << shift
		shift += 7
		if b < 0x80 {
			if shift < 64 && b&0x40 != 0 {
				value |= -1 << shift
			}
			return value
		}
	}
	r.fail("expected a 64-bit number")
	return 0
}

func (r *reader) sized() []byte { return r.bytes(r.u32()) }

func (r *reader) name() string { return string(r.sized()) }

// each calls item once for each element of a vector. Every item reads a byte
// or fails, so a false count costs no more than the input's length.
func (r *reader) each(item func()) {
	for n := r.u32(); n > 0 && r.err == nil; n-- {
		item()
	}
}

func appendU32(out []byte, value uint32) []byte {
	return binary.AppendUvarint(out, uint64(value))
}

func appendSized(out, data []byte) []byte {
	return append(appendU32(out, uint32(len(data))), data...)
}
