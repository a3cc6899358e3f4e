package wasmbin

import "fmt"

// Opcode is an instruction's byte, or for a prefixed one, prefix<<16 | sub-opcode.
type Opcode uint32

// The opcodes that callers tell apart.
const (
	OpUnreachable  Opcode = 0x00
	opNop          Opcode = 0x01
	OpBlock        Opcode = 0x02
	OpLoop         Opcode = 0x03
	OpIf           Opcode = 0x04
	OpEnd          Opcode = 0x0b
	OpBr           Opcode = 0x0c
	OpBrIf         Opcode = 0x0d
	OpBrTable      Opcode = 0x0e
	OpReturn       Opcode = 0x0f
	OpCall         Opcode = 0x10
	OpCallIndirect Opcode = 0x11
	opLocalGet     Opcode = 0x20
	opLocalSet     Opcode = 0x21
	opLocalTee     Opcode = 0x22
	OpGlobalGet    Opcode = 0x23
	OpGlobalSet    Opcode = 0x24
	OpMemoryGrow   Opcode = 0x40
	OpI32Const     Opcode = 0x41
	OpMemoryCopy   Opcode = 0xfc<<16 | 10
	OpMemoryFill   Opcode = 0xfc<<16 | 11
)

func (op Opcode) String() string {
	if op > 0xff {
		return fmt.Sprintf("%#02x %d", uint32(op>>16), uint32(op&0xffff))
	}
	return fmt.Sprintf("%#02x", uint32(op))
}

// Instruction is one decoded instruction.
type Instruction struct {
	Op Opcode
	// Feature is LLVM's name for the proposal that it needs, or "" for WebAssembly 1.0.
	Feature string
	// Operand is the function, type or variable that it names, the offset of an access, or the value of an i32.const.
	Operand uint32
	// End is the offset just past it in the function's Code.
	End int
}

// Walk visits a function's instructions. It stops with an error at the first
// one outside WebAssembly 2.0, whose length it cannot know.
func (f *Function) Walk(visit func(Instruction)) error {
	code := reader{data: f.Code}
	for code.more() {
		if instruction := code.instruction(); code.err == nil {
			visit(instruction)
		}
	}
	return code.err
}

func (r *reader) instruction() Instruction {
	in := Instruction{Op: Opcode(r.byte())}
	switch op := in.Op; {
	case op <= opNop, op == 0x05, op == OpEnd, op == OpReturn, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xbf:
	case op >= OpBlock && op <= OpIf:
		if r.s64() >= 0 {
			in.Feature = "multivalue"
		}
	case op == OpBr, op == OpBrIf, op == OpCall, op >= 0x20 && op <= 0x24, op == 0x3f, op == OpMemoryGrow:
		in.Operand = r.u32()
	case op == OpBrTable:
		r.each(func() { r.u32() })
		r.u32()
	case op == OpCallIndirect:
		in.Operand = r.u32()
		r.u32()
	case op >= 0x28 && op <= 0x3e:
		in.Operand = r.memoryArgument()
	case op == OpI32Const, op == 0x42:
		in.Operand = uint32(r.s64())
	case op == 0x43:
		r.bytes(4)
	case op == 0x44:
		r.bytes(8)
	case op >= 0xc0 && op <= 0xc4:
		in.Feature = "sign-ext"
	case op == 0x1c:
		in.Feature = "reference-types"
		r.sized()
	case op == 0x25, op == 0x26, op == 0xd0, op == 0xd2:
		in.Feature = "reference-types"
		r.u32()
	case op == 0xd1:
		in.Feature = "reference-types"
	case op == 0xfc:
		r.miscellaneous(&in)
	case op == 0xfd:
		r.vector(&in)
	default:
		r.refuse(op)
	}
	in.End = r.pos
	return in
}

func (r *reader) memoryArgument() (offset uint32) {
	if r.u32() >= 64 {
		r.fail("an access names a second memory")
	}
	return r.u32()
}

func (r *reader) miscellaneous(in *Instruction) {
	sub := r.u32()
	in.Op = 0xfc<<16 | Opcode(min(sub, 0xffff))
	switch {
	case sub <= 7:
		in.Feature = "nontrapping-fptoint"
	case sub <= 14:
		in.Feature = "bulk-memory"
		r.u32()
		if sub%2 == 0 {
			r.u32()
		}
	case sub <= 17:
		in.Feature = "reference-types"
		r.u32()
	default:
		r.refuse(in.Op)
	}
}

func (r *reader) vector(in *Instruction) {
	sub := r.u32()
	in.Op, in.Feature = 0xfd<<16|Opcode(min(sub, 0xffff)), "simd128"
	switch {
	case sub <= 11, sub == 92, sub == 93:
		in.Operand = r.memoryArgument()
	case sub <= 13:
		r.bytes(16)
	case sub >= 21 && sub <= 34:
		r.byte()
	case sub >= 84 && sub <= 91:
		in.Operand = r.memoryArgument()
		r.byte()
	case sub > 255:
		r.refuse(in.Op)
	}
}

func (r *reader) refuse(op Opcode) {
	proposal := "unknown"
	switch {
	case op >= 0x06 && op <= 0x0a, op == 0x18, op == 0x19, op == 0x1f:
		proposal = "exception handling"
	case op == 0x12, op == 0x13:
		proposal = "tail calls"
	case op == 0x14, op == 0x15:
		proposal = "typed function references"
	case op == 0xfe:
		proposal = "atomics"
	case op>>16 == 0xfd:
		proposal = "relaxed SIMD"
	}
	r.fail("instruction %v (%s) is outside WebAssembly 2.0", op, proposal)
}

// Constant returns what a function yields if its whole body is one i32.const,
// or one read of an immutable constant global.
func (m *Module) Constant(f *Function) (uint32, bool) {
	var code []Instruction
	if f.Walk(func(in Instruction) { code = append(code, in) }) != nil || len(code) != 2 {
		return 0, false
	}
	in := code[0]
	if in.Op == OpGlobalGet && uint64(in.Operand) < uint64(len(m.Globals)) {
		if global := m.Globals[in.Operand]; !global.Mutable && global.Value != nil {
			return *global.Value, true
		}
	}
	return in.Operand, in.Op == OpI32Const
}
