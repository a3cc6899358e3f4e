package wasmbin

import (
	"fmt"
	"slices"
)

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

// Landing lets a function go on after some of its calls: those just after a call of Function, which is there only to mark them.
// If the flag is set after one, the stack pointer is restored and Function is called with Argument. Unless that gives 0, the function returns.
type Landing struct{ Function, Argument, StackPointer uint32 }

// ReturnIfSet makes the function return zero if the flag, an i32 global, is set just after any instruction
// that after accepts. The landing may be nil. Call EncodeFunctions when all are changed.
func (f *Function) ReturnIfSet(flag uint32, landing *Landing, after func(Instruction) bool) error {
	result, zero, err := f.blockType()
	if err != nil {
		return err
	}

	// The inner block stands in for the function, so the old branches keep their depths.
	before, depth := []byte{byte(OpBlock), emptyBlock, byte(OpBlock), result}, uint32(1)
	var stack uint32
	if landing != nil {
		stack = f.addLocals(I32)
		before = slices.Concat(encodeOp(OpGlobalGet, landing.StackPointer), encodeOp(opLocalSet, stack), before)
	}
	marked := false
	return f.Rewrite(func(in Instruction, encoded []byte) []byte {
		code, lands := slices.Concat(before, encoded), marked
		marked = landing != nil && in.Op == OpCall && in.Operand == landing.Function
		switch {
		case marked:
			code = before
		case landing != nil && in.Op == OpGlobalSet && in.Operand == landing.StackPointer:
			code = slices.Concat(before, encodeOp(opLocalTee, stack), encoded)
		case in.Op >= OpBlock && in.Op <= OpIf:
			depth++
		case in.Op == OpEnd:
			if depth--; depth == 0 {
				code = slices.Concat(code, encodeOp(OpReturn), encodeOp(OpEnd), zero, encodeOp(OpEnd))
			}
		case !after(in):
		case lands:
			code = slices.Concat(code, encodeOp(OpGlobalGet, flag), encodeOp(OpIf, emptyBlock), encodeOp(opLocalGet, stack), encodeOp(OpGlobalSet, landing.StackPointer),
				encodeConstant(landing.Argument), encodeOp(OpCall, landing.Function), encodeOp(OpBrIf, depth+1), encodeOp(OpEnd))
		default:
			code = slices.Concat(code, encodeOp(OpGlobalGet, flag), encodeOp(OpBrIf, depth))
		}
		before = nil
		return code
	})
}

// CallOnExitIfSet puts a function in front of each export and start function that `which` accepts. If
// the flag is set when the host is about to get its result, that calls `handler`. Call EncodeFunctions afterwards.
func (m *Module) CallOnExitIfSet(flag, handler uint32, which func(entry uint32) bool) {
	wrap := func(entry uint32) uint32 {
		if !which(entry) {
			return entry
		}
		var code []byte
		inner := m.Functions[entry]
		for parameter := range inner.Signature.Params {
			code = append(code, encodeOp(opLocalGet, uint32(parameter))...)
		}
		code = slices.Concat(code, encodeOp(OpCall, entry), encodeOp(OpGlobalGet, flag), encodeOp(OpIf, emptyBlock), encodeOp(OpCall, handler), encodeOp(OpEnd), encodeOp(OpEnd))
		return m.addFunction(inner.Name+".entry", inner.Signature, code)
	}
	for i, export := range m.Exports {
		if export.Kind == KindFunction {
			m.Exports[i].Index = wrap(export.Index)
		}
	}
	m.encodeExports()
	if m.Start != nil {
		m.SetStart(wrap(*m.Start))
	}
}

// AllowResult takes a function that calls its first argument with its second, and expects no result. That call may then
// also reach each function that `which` accepts and that returns an i32. Call EncodeFunctions afterwards.
func (m *Module) AllowResult(caller *Function, which func(name string) bool) error {
	const opDrop, opI32Eq = 0x1a, 0x46
	slot, err := m.tableStart()
	if err != nil {
		return err
	}
	var before []byte
	for n, index := range m.Addressed {
		if callee := m.Functions[index]; which(callee.Name) && callee.Signature.equal(Signature{Params: []ValueType{I32}, Results: []ValueType{I32}}) {
			before = slices.Concat(before, encodeOp(opLocalGet, 0), encodeConstant(slot+uint32(n)), encodeOp(opI32Eq), encodeOp(OpIf, emptyBlock),
				encodeOp(opLocalGet, 1), encodeOp(OpCall, index), encodeOp(opDrop), encodeOp(OpReturn), encodeOp(OpEnd))
		}
	}
	return caller.Rewrite(func(_ Instruction, encoded []byte) (code []byte) {
		code, before = slices.Concat(before, encoded), nil
		return code
	})
}
