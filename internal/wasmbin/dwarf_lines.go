package wasmbin

import (
	"encoding/binary"
	"errors"
)

// The opcodes of a line program that change its address.
const (
	lineExtended       = 0
	lineAdvancePC      = 2
	lineConstAddPC     = 8
	lineFixedAdvancePC = 9

	extendedEndSequence = 1
	extendedSetAddress  = 2
)

// linePrograms writes each program again, since its steps between addresses have no fixed width.
func (d *dwarfEditor) linePrograms() error {
	d.programs = map[uint32]uint32{}
	return eachUnit(d.old[debugLine], func(unit *reader, start int, version uint32) error {
		w, err := newLineWriter(unit.bytes(unit.fixed(4)), version)
		if err != nil {
			return err
		}
		w.relocation, w.out = d.relocation, append(w.out, unit.data[start:unit.pos]...)
		for unit.more() {
			w.translate(unit)
		}
		binary.LittleEndian.PutUint32(w.out, uint32(len(w.out)-4))
		d.programs[uint32(start)] = uint32(len(d.new[debugLine]))
		d.new[debugLine] = append(d.new[debugLine], w.out...)
		return nil
	})
}

type lineWriter struct {
	relocation
	lineRange, firstSpecial byte
	operands                []byte // how many each standard opcode has, from opcode 1

	out      []byte
	old, new uint32 // the address, as it is read and as it is written
	live     bool   // whether the sequence is of a function that the module has
}

func newLineWriter(header []byte, version uint32) (*lineWriter, error) {
	fields := reader{data: header}
	step := fields.byte()
	if version >= 4 {
		fields.byte() // The operations in an instruction.
	}
	fields.bytes(2) // The default of is_stmt, and the line base.
	w := &lineWriter{lineRange: fields.byte(), firstSpecial: fields.byte()}
	if step != 1 || w.lineRange == 0 || w.firstSpecial <= lineFixedAdvancePC {
		return nil, errors.New("a line program has an unusual header")
	}
	w.operands = fields.bytes(uint32(w.firstSpecial) - 1)
	return w, fields.err
}

// translate reads one instruction, and writes its equal for the new addresses.
func (w *lineWriter) translate(program *reader) {
	start := program.pos
	switch op := program.byte(); {
	case op >= w.firstSpecial: // It advances both address and line, and adds a row.
		w.advance(uint32((op - w.firstSpecial) / w.lineRange))
		w.out = append(w.out, w.firstSpecial+(op-w.firstSpecial)%w.lineRange)
	case op == lineAdvancePC:
		w.advance(program.u32())
	case op == lineConstAddPC:
		w.advance(uint32((255 - w.firstSpecial) / w.lineRange))
	case op == lineFixedAdvancePC:
		w.advance(program.fixed(2))
	case op == lineExtended:
		w.extended(program.sized())
	default:
		for range w.operands[op-1] {
			program.s64()
		}
		w.out = append(w.out, program.data[start:program.pos]...)
	}
}

func (w *lineWriter) advance(step uint32) {
	if w.old += step; w.live {
		moved, _ := w.find(w.old)
		step = max(moved, w.new) - w.new
	}
	if w.new += step; step > 0 {
		w.out = appendU32(append(w.out, lineAdvancePC), step)
	}
}

func (w *lineWriter) extended(instruction []byte) {
	switch {
	case len(instruction) == 1 && instruction[0] == extendedEndSequence:
		w.live = false
	case len(instruction) == 5 && instruction[0] == extendedSetAddress:
		w.old = binary.LittleEndian.Uint32(instruction[1:])
		if w.new, w.live = w.find(w.old); !w.live {
			w.new = gone
		}
		instruction = binary.LittleEndian.AppendUint32([]byte{extendedSetAddress}, w.new)
	}
	w.out = appendSized(append(w.out, lineExtended), instruction)
}
