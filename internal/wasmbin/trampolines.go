package wasmbin

import (
	"fmt"
	"slices"
)

// InlineTrampolines replaces each call of a trampoline, which is a function that calls its first argument with the others.
// Where that argument is a constant, the new call is direct. A call of `marker` comes just before it.
func (m *Module) InlineTrampolines(f *Function, isTrampoline func(function uint32) bool, marker uint32) error {
	tableStart, err := m.tableStart()
	if err != nil {
		return err
	}
	var code []Instruction
	if err := f.Walk(func(in Instruction) { code = append(code, in) }); err != nil {
		return err
	}

	// By the end of the instruction that each replaces, or follows.
	replaced, following := map[int][]byte{}, map[int][]byte{}
	var pointer uint32
	lastCall := -1
	for at, in := range code {
		if in.Op != OpCall || !isTrampoline(in.Operand) {
			continue
		}
		whole := m.Functions[in.Operand].Signature
		callee := Signature{whole.Params[1:], whole.Results}
		source, found := m.operandSource(code[:at], len(callee.Params))
		if !found {
			return fmt.Errorf("%s: cannot find which function a call of %s is for", f.Name, m.FunctionName(in.Operand))
		}
		slot := uint64(code[source].Operand) - uint64(tableStart)
		if code[source].Op == OpI32Const && slot < uint64(len(m.Addressed)) && m.Functions[m.Addressed[slot]].Signature.equal(callee) {
			replaced[code[source].End] = []byte{}
			replaced[in.End] = slices.Concat(encodeOp(OpCall, marker), encodeOp(OpCall, m.Addressed[slot]))
			continue
		}
		// One local serves all calls, unless one lies among another's arguments.
		if lastCall < 0 || source <= lastCall {
			pointer = f.addLocals(I32)
		}
		lastCall = at
		following[code[source].End] = encodeOp(opLocalSet, pointer)
		replaced[in.End] = slices.Concat(encodeOp(opLocalGet, pointer), encodeOp(OpCall, marker), encodeOp(OpCallIndirect, m.typeOf(callee), 0))
	}
	if len(replaced) == 0 {
		return nil
	}
	return f.Rewrite(func(in Instruction, encoded []byte) []byte {
		if code, ok := replaced[in.End]; ok {
			encoded = code
		}
		return slices.Concat(encoded, following[in.End])
	})
}

// operandSource finds the instruction whose result lies under so many others, after code that has no branch since then.
func (m *Module) operandSource(code []Instruction, depth int) (at int, found bool) {
	for at, in := range slices.Backward(code) {
		effect, known := m.effectOf(in)
		if !known {
			break
		}
		if depth < effect.pushes {
			return at, effect.pushes == 1
		}
		depth += effect.pops - effect.pushes
	}
	return 0, false
}

// effectOf is also known for calls, and for the instructions on all of memory.
func (m *Module) effectOf(in Instruction) (_ effect, known bool) {
	const memorySize = 0x3f
	switch in.Op {
	case OpCall:
		callee := m.Functions[in.Operand].Signature
		return effect{pops: len(callee.Params), pushes: len(callee.Results)}, true
	case OpCallIndirect:
		callee := m.Types[in.Operand]
		return effect{pops: len(callee.Params) + 1, pushes: len(callee.Results)}, true
	case memorySize:
		return effect{pushes: 1}, true
	case OpMemoryGrow:
		return effect{pops: 1, pushes: 1}, true
	case OpMemoryCopy, OpMemoryFill:
		return effect{pops: 3}, true
	}
	return in.Op.effect()
}
