package wasmbin

import (
	"fmt"
	"runtime"
	"slices"
)

// remainder describes one of the four remainder instructions by the others of its type.
type remainder struct {
	signed                                   bool
	firstLocal                               uint32 // among those that are added
	constant, equal, divide, multiply, minus byte
}

var remainders = map[Opcode]remainder{
	0x6f: {true, 0, 0x41, 0x46, 0x6d, 0x6c, 0x6b},
	0x70: {false, 0, 0x41, 0x46, 0x6e, 0x6c, 0x6b},
	0x81: {true, 2, 0x42, 0x51, 0x7f, 0x7e, 0x7d},
	0x82: {false, 2, 0x42, 0x51, 0x80, 0x7e, 0x7d},
}

// AvoidWazeroFaults rewrites what wazero would miscompile on this machine. On arm64, that
// is an integer remainder where it runs out of registers (wazero/wazero#2508).
func (m *Module) AvoidWazeroFaults() error {
	if runtime.GOARCH != "arm64" {
		return nil
	}
	return m.ExpandRemainders()
}

// ExpandRemainders writes each integer remainder as a - a / b * b, with the same results and traps.
func (m *Module) ExpandRemainders() error {
	changed := false
	for index := range m.Functions {
		function := &m.Functions[index]
		found := false
		err := function.Walk(func(in Instruction) {
			// The map is too slow for each instruction of a compiler.
			found = found || (in.Op >= 0x6f && in.Op <= 0x82 && remainders[in.Op] != remainder{})
		})
		if err == nil && found {
			changed, err = true, function.expandRemainders()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", m.FunctionName(uint32(index)), err)
		}
	}
	if changed {
		m.EncodeFunctions()
		m.keepOnlyNamesAndDWARF()
	}
	return nil
}

func (f *Function) expandRemainders() error {
	added := f.addLocals(I32, I32, I64, I64)
	return f.Rewrite(func(in Instruction, encoded []byte) []byte {
		if r, ok := remainders[in.Op]; ok {
			return r.expand(added)
		}
		return encoded
	})
}

func (r remainder) expand(added uint32) []byte {
	const choose, minusOne = 0x1b, 0x7f
	a, b := added+r.firstLocal, added+r.firstLocal+1
	local := func(op Opcode, index uint32) []byte { return appendU32([]byte{byte(op)}, index) }
	code := local(opLocalSet, b)
	if r.signed {
		// The lowest number over -1 would trap. The remainder by -1 is that by 1.
		code = append(code, slices.Concat([]byte{r.constant, 1}, local(opLocalGet, b), local(opLocalGet, b),
			[]byte{r.constant, minusOne, r.equal, choose}, local(opLocalSet, b))...)
	}
	return append(code, slices.Concat(local(opLocalTee, a), local(opLocalGet, a), local(opLocalGet, b), []byte{r.divide},
		local(opLocalGet, b), []byte{r.multiply, r.minus})...)
}
