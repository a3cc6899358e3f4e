package wasmbin

import (
	"cmp"
	"slices"
)

// Frames, and the blocks of alloca, are multiples of this.
const frameUnit = 16

func isFrameMultiple(n uint32) bool { return n != 0 && n%frameUnit == 0 }

// frame is an instruction that takes room on the C stack, and gives its address.
type frame struct {
	end      int
	stored   bool // in the stack pointer
	doubtful bool // Other sums look the same, so it counts only once it is used as an address.
}

// origin is what is known of a value.
type origin byte

const (
	unknown origin = iota
	constant
	roundedSize // a multiple of frameUnit
	readPointer // the stack pointer
	inStack     // an address that came from it
)

type value struct {
	origin origin
	number uint32 // of a constant
	branch int    // how many came before a readPointer
	frame  *frame // that it points into
}

func (v value) isFrameMultiple() bool { return v.origin == constant && isFrameMultiple(v.number) }

// frameFinder follows values through operands and locals, in the order of the text. That is enough
// for what LLVM writes: the stack pointer less a constant, or less a size that it has rounded.
type frameFinder struct {
	hasPointer bool
	operands   []value
	locals     map[uint32]value
	branches   int
	frames     []*frame
}

// findFrames lists a function's frames in order. With no stack pointer, they start from a constant.
func findFrames(f *Function, hasPointer bool) ([]*frame, error) {
	finder, started := frameFinder{hasPointer: hasPointer, locals: map[uint32]value{}}, !hasPointer
	err := f.Walk(func(in Instruction) {
		if started = started || (in.Op == OpGlobalGet && in.Operand == stackPointer); started {
			finder.follow(in)
		}
	})
	return slices.DeleteFunc(finder.frames, func(found *frame) bool { return found.doubtful }), err
}

func (f *frameFinder) follow(in Instruction) {
	e, known := in.Op.effect()
	if in.Op == OpMemoryFill || in.Op == OpMemoryCopy {
		e, known = effect{pops: 3, width: 1}, true
	}
	if !known {
		f.operands = f.operands[:0]
		f.branches++
		return
	}
	var taken [3]value
	for i := e.pops - 1; i >= 0 && len(f.operands) > 0; i-- {
		taken[i], f.operands = f.operands[len(f.operands)-1], f.operands[:len(f.operands)-1]
	}
	if e.width > 0 && taken[0].frame != nil {
		taken[0].frame.doubtful = false
	}
	if result := f.result(in, taken[0], taken[1]); e.pushes > 0 {
		f.operands = append(f.operands, result)
	}
}

func (f *frameFinder) result(in Instruction, a, b value) value {
	switch isPointer := f.hasPointer && in.Operand == stackPointer; {
	case in.Op == OpI32Const:
		return value{origin: constant, number: in.Operand}
	case in.Op == opLocalGet:
		return f.locals[in.Operand]
	case in.Op == opLocalSet, in.Op == opLocalTee:
		f.locals[in.Operand] = a
		return a
	case in.Op == OpGlobalGet && isPointer:
		return value{origin: readPointer, branch: f.branches}
	case in.Op == OpGlobalSet && isPointer && a.origin == inStack && a.frame != nil:
		a.frame.stored = true
	}
	return f.arithmetic(in, a, b)
}

func (f *frameFinder) arithmetic(in Instruction, a, b value) value {
	const add, subtract, multiply, and, shiftLeft, unitBits = 0x6a, 0x6b, 0x6c, 0x71, 0x74, 4
	op := in.Op
	if a.origin == constant && (op == multiply || op == and) {
		a, b = b, a
	}
	onStack := a.origin == readPointer || a.origin == inStack
	lessConstant := b.origin == constant && ((op == subtract && int32(b.number) > 0) || (op == add && int32(b.number) < 0))
	lessSize := op == subtract && b.origin == roundedSize
	switch {
	case lessConstant && a.origin == readPointer && a.branch == f.branches, lessSize && onStack:
		return f.add(frame{end: in.End})
	case lessConstant && onStack && b.isFrameMultiple(), lessSize && !f.hasPointer && a.isFrameMultiple():
		return f.add(frame{end: in.End, doubtful: true})
	case op == and && onStack && b.isFrameMultiple(): // For a greater alignment.
		return value{origin: inStack, frame: a.frame}
	case op == add:
		return value{frame: cmp.Or(a.frame, b.frame)}
	case (op == and || op == multiply) && b.isFrameMultiple(), op == shiftLeft && b.origin == constant && b.number >= unitBits:
		return value{origin: roundedSize}
	}
	return value{}
}

func (f *frameFinder) add(found frame) value {
	f.frames = append(f.frames, &found)
	return value{origin: inStack, frame: &found}
}
