package wasmbin

import "slices"

// For each type, instructions that give their operand back, but as a new value to a compiler that folds nothing.
var copyOf = map[ValueType]string{I32: "\x41\x00\x72", I64: "\x42\x00\x84", F32: "\x8c\x8c", F64: "\x9a\x9a", V128: "\xfd\x4d\xfd\x4d"}

// localType returns 0 for a local that the function lacks.
func (f *Function) localType(local uint32) ValueType {
	if local < uint32(len(f.Signature.Params)) {
		return f.Signature.Params[local]
	}
	next, found := uint64(len(f.Signature.Params)), ValueType(0)
	declarations := reader{data: f.Locals}
	declarations.each(func() {
		count, kind := uint64(declarations.u32()), ValueType(declarations.byte())
		if next <= uint64(local) && uint64(local) < next+count {
			found = kind
		}
		next += count
	})
	return found
}

// addLocals declares more locals, and returns the index of the first.
func (f *Function) addLocals(types ...ValueType) uint32 {
	first, declarations := uint32(len(f.Signature.Params)), reader{data: f.Locals}
	count := declarations.u32()
	f.Locals = slices.Concat(appendU32(nil, count+uint32(len(types))), f.Locals[declarations.pos:])
	for range count {
		first += declarations.u32()
		declarations.byte()
	}
	for _, kind := range types {
		f.Locals = append(f.Locals, 1, byte(kind))
	}
	return first
}

// carriedLocals lists those that a loop's code reads and later writes, in the order of its text.
func carriedLocals(loop []byte) (carried []uint32) {
	readFirst := map[uint32]bool{}
	_ = (&Function{Code: loop}).Walk(func(in Instruction) { // The whole function has been walked.
		if in.Op < opLocalGet || in.Op > opLocalTee {
			return
		}
		if first, seen := readFirst[in.Operand]; !seen {
			readFirst[in.Operand] = in.Op == opLocalGet
		} else if first && in.Op != opLocalGet {
			carried, readFirst[in.Operand] = append(carried, in.Operand), false
		}
	})
	return carried
}
