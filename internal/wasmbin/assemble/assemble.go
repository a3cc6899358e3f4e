// Package assemble writes small modules for tests, including ones that no compiler would.
package assemble

import (
	"encoding/binary"
	"slices"
	"strings"
)

// Function is an exported function. Types are strings of codes, such as "\x7f" for one i32.
type Function struct {
	Name, Params, Results string
	Code                  string // without the final end
}

// Module holds sections in their encoded form, apart from the functions.
type Module struct {
	Imports   []string // entries; none may be a function
	Memories  []string
	Globals   []string
	Functions []Function
	Exports   []string // entries beyond the functions
	Start     string
	Data      []string
	Custom    string // the name of an empty custom section
}

// Sized puts a length before a name or other bytes.
func Sized(text string) string { return string(binary.AppendUvarint(nil, uint64(len(text)))) + text }

// I32 is an i32.const instruction.
func I32(value int32) string {
	out := []byte{0x41}
	for ; value < -64 || value > 63; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return string(append(out, byte(value)&0x7f))
}

// Bytes encodes the module.
func (m Module) Bytes() []byte {
	out := "\x00asm\x01\x00\x00\x00"
	section := func(id byte, entries []string) {
		content := string(binary.AppendUvarint(nil, uint64(len(entries))))
		for _, entry := range entries {
			content += entry
		}
		out += string([]byte{id}) + Sized(content)
	}
	var types, indexes, bodies []string
	exports := slices.Clone(m.Exports)
	for i, f := range m.Functions {
		index := string([]byte{byte(i)})
		types = append(types, "\x60"+Sized(f.Params)+Sized(f.Results))
		indexes = append(indexes, index)
		exports = append(exports, Sized(f.Name)+"\x00"+index)
		bodies = append(bodies, Sized("\x00"+f.Code+"\x0b"))
	}
	section(1, types)
	section(2, m.Imports)
	section(3, indexes)
	section(5, m.Memories)
	section(6, m.Globals)
	section(7, exports)
	if m.Start != "" {
		out += "\x08" + Sized(m.Start)
	}
	section(10, bodies)
	section(11, m.Data)
	if m.Custom != "" {
		out += "\x00" + Sized(Sized(m.Custom))
	}
	return []byte(out)
}

// Component is a valid component with one page of memory, 100 bytes of input at
// address 1024, 2 rejection modes, the output type "a/b" and the uniform "level".
// Its render returns the empty output.
func Component() Module {
	getter := func(name string, value int32) Function { return Function{name, "", "\x7f", I32(value)} }
	return Module{
		Memories: []string{"\x01\x01\x01"},
		Exports:  []string{Sized("memory") + "\x02\x00"},
		Data:     []string{"\x00" + I32(16) + "\x0b" + Sized("a/b")},
		Functions: []Function{
			{"render", "\x7f", "\x7e", "\x42\x00"},
			getter("input_ptr", 1024),
			getter("input_bytes_cap", 100),
			getter("output_bytes_cap", 200),
			getter("output_content_type_ptr", 16),
			getter("output_content_type_size", 3),
			getter("failure_modes_per_input_offset", 2),
			{"uniform_set_level", "\x7f", "\x7f", "\x20\x00"},
		},
	}
}

// Function finds a function, to change it.
func (m *Module) Function(name string) *Function {
	return &m.Functions[slices.IndexFunc(m.Functions, func(f Function) bool { return f.Name == name })]
}

// CrowdedRemainder exports f(a, b) = a % b, which it computes while more values are live than
// there are registers. On arm64, wazero 1.12.0 gives a for that (wazero/wazero#2508).
func CrowdedRemainder() Module {
	const live, operands, xor, remainder = 40, "\x20\x00\x20\x01", "\x73", "\x70"
	code := strings.Repeat(operands+xor, live) + operands + remainder + "\x21\x00" + strings.Repeat(xor, live-1) + "\x20\x00" + xor
	return Module{Functions: []Function{{"f", "\x7f\x7f", "\x7f", code}}}
}
