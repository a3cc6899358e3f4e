package wasmbin

// effect is what an instruction does to the operand stack.
type effect struct {
	pops, pushes int
	width        uint64 // of its access to memory, at the lowest operand, or 0
}

var (
	scalarWidths = [...]uint64{4, 8, 4, 8, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4, 4, 8, 4, 8, 1, 2, 1, 2, 4}
	vectorWidths = [...]uint64{16, 8, 8, 8, 8, 8, 8, 1, 2, 4, 8}

	// The first and last of each run of numeric instructions that take one operand. Nearly all others take two.
	unaryScalars = [][2]Opcode{{0x45, 0x45}, {0x50, 0x50}, {0x67, 0x69}, {0x79, 0x7b}, {0x8b, 0x91}, {0x99, 0x9f}, {0xa7, 0xc4}}
	unaryVectors = [][2]Opcode{
		{15, 22}, {24, 25}, {27, 27}, {29, 29}, {31, 31}, {33, 33}, {77, 77}, {83, 83}, {94, 100}, {103, 106}, {116, 117}, {122, 122},
		{124, 129}, {131, 132}, {135, 138}, {148, 148}, {160, 161}, {163, 164}, {167, 170}, {192, 193}, {195, 196}, {199, 202},
		{224, 225}, {227, 227}, {236, 237}, {239, 239}, {248, 255},
	}
)

func numeric(op Opcode, unary [][2]Opcode) effect {
	for _, run := range unary {
		if op >= run[0] && op <= run[1] {
			return effect{pops: 1, pushes: 1}
		}
	}
	return effect{pops: 2, pushes: 1}
}

// effect is known for the instructions that go on to the next one or trap, call nothing, and leave memory's size alone.
func (op Opcode) effect() (_ effect, known bool) {
	const drop, choose, firstLoad, firstStore, lastStore = 0x1a, 0x1b, 0x28, 0x36, 0x3e
	switch sub := op & 0xffff; {
	case op == opLocalGet, op == OpGlobalGet, op >= OpI32Const && op <= 0x44:
		return effect{pushes: 1}, true
	case op == opLocalSet, op == OpGlobalSet, op == drop:
		return effect{pops: 1}, true
	case op == opLocalTee, op>>16 == 0xfc && sub <= 7:
		return effect{pops: 1, pushes: 1}, true
	case op == choose:
		return effect{pops: 3, pushes: 1}, true
	case op >= firstLoad && op < firstStore:
		return effect{1, 1, scalarWidths[op-firstLoad]}, true
	case op >= firstStore && op <= lastStore:
		return effect{2, 0, scalarWidths[op-firstLoad]}, true
	case op >= 0x45 && op <= 0xc4:
		return numeric(op, unaryScalars), true
	case op>>16 == 0xfd:
		return vectorEffect(sub), true
	}
	return effect{}, false
}

func vectorEffect(sub Opcode) effect {
	const store, constant, bitselect, firstLaneLoad, firstLaneStore, firstZeroLoad = 11, 12, 82, 84, 88, 92
	switch {
	case sub < store:
		return effect{1, 1, vectorWidths[sub]}
	case sub == store:
		return effect{2, 0, 16}
	case sub == constant:
		return effect{pushes: 1}
	case sub == bitselect:
		return effect{pops: 3, pushes: 1}
	case sub >= firstLaneLoad && sub < firstLaneStore:
		return effect{2, 1, 1 << (sub - firstLaneLoad)}
	case sub >= firstLaneStore && sub < firstZeroLoad:
		return effect{2, 0, 1 << (sub - firstLaneStore)}
	case sub == firstZeroLoad, sub == firstZeroLoad+1:
		return effect{1, 1, 4 << (sub - firstZeroLoad)}
	}
	return numeric(sub, unaryVectors)
}

// trapsOnValue is true of integer division and remainder, and of the conversions to an integer that do not saturate.
func (op Opcode) trapsOnValue() bool {
	return (op >= 0x6d && op <= 0x70) || (op >= 0x7f && op <= 0x82) || (op >= 0xa8 && op <= 0xab) || (op >= 0xae && op <= 0xb1)
}
