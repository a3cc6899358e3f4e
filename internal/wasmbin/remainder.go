package wasmbin

import "slices"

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

// On arm64, wazero miscompiles a remainder where it runs out of registers (wazero/wazero#2508).
// So each becomes a - a / b * b, with the same results and traps.
var expandedRemainders = workaround{[]ValueType{I32, I32, I64, I64}, func(op Opcode, added uint32) []byte {
	// The map is too slow for each instruction of a compiler.
	if op < 0x6f || op > 0x82 || remainders[op] == (remainder{}) {
		return nil
	}
	return remainders[op].expand(added)
}}

func (r remainder) expand(added uint32) []byte {
	const choose, minusOne = 0x1b, 0x7f
	a, b := added+r.firstLocal, added+r.firstLocal+1
	code := encodeOp(opLocalSet, b)
	if r.signed {
		// The lowest number over -1 would trap. The remainder by -1 is that by 1.
		code = append(code, slices.Concat([]byte{r.constant, 1}, encodeOp(opLocalGet, b), encodeOp(opLocalGet, b),
			[]byte{r.constant, minusOne, r.equal, choose}, encodeOp(opLocalSet, b))...)
	}
	return append(code, slices.Concat(encodeOp(opLocalTee, a), encodeOp(opLocalGet, a), encodeOp(opLocalGet, b), []byte{r.divide},
		encodeOp(opLocalGet, b), []byte{r.multiply, r.minus})...)
}
