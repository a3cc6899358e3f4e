package wasmbin

// encodeOp writes an instruction with unsigned operands.
func encodeOp(op Opcode, operands ...uint32) []byte {
	code := []byte{byte(op)}
	if op > 0xff {
		code = appendU32([]byte{byte(op >> 16)}, uint32(op&0xffff))
	}
	for _, operand := range operands {
		code = appendU32(code, operand)
	}
	return code
}

// encodeConstant writes an i32.const of a value below 2^27.
func encodeConstant(value uint32) []byte {
	code := encodeOp(OpI32Const, value)
	if last := len(code) - 1; code[last]&0x40 != 0 {
		// That would be the sign.
		code = append(code[:last], code[last]|0x80, 0)
	}
	return code
}

// EncodeCall writes a call, for Rewrite.
func EncodeCall(function uint32) []byte { return encodeOp(OpCall, function) }
