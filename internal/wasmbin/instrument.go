package wasmbin

import "fmt"

const emptyBlock = 0x40

var zeroOf = map[ValueType][]byte{
	I32:  {0x41, 0},
	I64:  {0x42, 0},
	F32:  {0x43, 4: 0},
	F64:  {0x44, 8: 0},
	V128: {0xfd, 0x0c, 17: 0},
}

// blockType is that of a block with the function's results, and an instruction that gives zeros for them.
func (f *Function) blockType() (result byte, zero []byte, err error) {
	switch results := f.Signature.Results; {
	case len(results) == 0:
		return emptyBlock, nil, nil
	case len(results) == 1 && zeroOf[results[0]] != nil:
		return byte(results[0]), zeroOf[results[0]], nil
	}
	return 0, nil, fmt.Errorf("%s has the results %v, and only one number can be handled", f.Name, f.Signature.Results)
}

// ReturnIfSet makes the function return zero if an i32 global is set just after
// any instruction that after accepts. Call EncodeFunctions when all are changed.
func (f *Function) ReturnIfSet(global uint32, after func(Instruction) bool) error {
	result, zero, err := f.blockType()
	if err != nil {
		return err
	}

	// The inner block stands in for the function, so the old branches keep their depths.
	code := []byte{byte(OpBlock), emptyBlock, byte(OpBlock), result}
	start, depth := 0, uint32(1)
	err = f.Walk(func(in Instruction) {
		code, start = append(code, f.Code[start:in.End]...), in.End
		switch {
		case in.Op >= OpBlock && in.Op <= OpIf:
			depth++
		case in.Op == OpEnd:
			depth--
		case after(in):
			code = appendU32(append(appendU32(append(code, byte(OpGlobalGet)), global), byte(OpBrIf)), depth)
		}
	})
	f.Code = append(append(append(code, byte(OpReturn), byte(OpEnd)), zero...), byte(OpEnd))
	return err
}
