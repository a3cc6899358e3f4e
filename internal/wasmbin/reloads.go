package wasmbin

import "slices"

const (
	vectorPrefix = 0xfd << 16

	opF32CopySign   Opcode = 0x98
	opF64CopySign   Opcode = 0xa6
	opF32ConvertU64 Opcode = 0xb5
	opF64ConvertU64 Opcode = 0xba
	opV128And       Opcode = vectorPrefix | 0x4e
	opV128Xor       Opcode = vectorPrefix | 0x51
	opV128BitSelect Opcode = vectorPrefix | 0x52
	opI8x16PopCount Opcode = vectorPrefix | 0x62
	opI64x2Multiply Opcode = vectorPrefix | 0xd5
	opF32x4Min      Opcode = vectorPrefix | 0xe8
	opF32x4Max      Opcode = vectorPrefix | 0xe9
	opF64x2Min      Opcode = vectorPrefix | 0xf4
	opF64x2Max      Opcode = vectorPrefix | 0xf5
)

// On amd64, wazero saves a temporary only where it is defined, and may then change it in place. If it must
// next reload an operand, that can take the temporary's register, and the change is lost. These are the
// instructions that read an operand so late. A new copy of an operand is still in a register by then.
var withoutLateReloads = workaround{[]ValueType{V128, V128, F32, F64}, func(op Opcode, added uint32) []byte {
	switch op {
	case opV128BitSelect:
		// It is common in hot code, and (a ^ b) & mask ^ b costs no more.
		b, mask := added, added+1
		return slices.Concat(encodeOp(opLocalSet, mask), encodeOp(opLocalTee, b), encodeOp(opV128Xor),
			encodeOp(opLocalGet, mask), encodeOp(opV128And), encodeOp(opLocalGet, b), encodeOp(opV128Xor))
	case opI64x2Multiply, opF32x4Min, opF32x4Max, opF64x2Min, opF64x2Max:
		return onTwoCopies(op, V128, added)
	case opF32CopySign:
		return onTwoCopies(op, F32, added+2)
	case opF64CopySign:
		return onTwoCopies(op, F64, added+3)
	case opI8x16PopCount:
		return onCopy(op, V128)
	case opF32ConvertU64, opF64ConvertU64:
		return onCopy(op, I64)
	}
	return nil
}}

func onCopy(op Opcode, kind ValueType) []byte { return append([]byte(copyOf[kind]), encodeOp(op)...) }

func onTwoCopies(op Opcode, kind ValueType, spare uint32) []byte {
	return slices.Concat(encodeOp(opLocalSet, spare), []byte(copyOf[kind]), encodeOp(opLocalGet, spare), onCopy(op, kind))
}
