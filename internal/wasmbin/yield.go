package wasmbin

import (
	"errors"
	"fmt"
	"slices"
)

const (
	// A yield comes after this many counted steps. As a signed LEB128 it is the mask below.
	stepMask = "\xff\x1f" // 4095

	// An innermost loop is repeated up to mostCopies times between counts, while that takes at
	// most unrolledSize instructions. A short run of it then pays nothing, and a long one little.
	mostCopies   = 4
	unrolledSize = 240
)

var errInvalid = errors.New("its code is not valid")

// addYields makes every loop and recursion count its steps, and now and then run
// `memory.grow 0`, which changes nothing but makes an engine leave the compiled code.
// After that it traps if the host has set the i32 global that is exported as stopName.
func (m *Module) addYields(stopName string) error {
	callers, err := m.Callers()
	if err != nil {
		return err
	}
	if len(m.Memories) == 0 {
		m.Memories = []Memory{{HasMax: true}}
		m.setSection(sectionMemory, m.Memories[0].section())
	}
	counter, stop := m.addGlobal(), m.addGlobal()
	m.ExportGlobal(stopName, stop)

	recursive, tableChanges, keepsLines := cycleBreakers(callers), m.changesATable(), m.hasDWARF()
	for index := range m.Functions {
		function := &m.Functions[index]
		if function.Code == nil {
			continue
		}
		w := yieldWriter{function: function, counter: counter, stop: stop, keepsLines: keepsLines, code: make([]byte, 0, 2*len(function.Code))}
		steps, err := w.nest(function)
		if err != nil {
			return fmt.Errorf("%s: %w", m.FunctionName(uint32(index)), err)
		}
		if recursive[index] || tableChanges {
			w.count()
		}
		w.write(0, steps)
		function.setCode(append(w.code, byte(OpEnd)), w.moved)
	}
	m.EncodeFunctions()
	m.keepOnlyNamesAndDWARF()
	return nil
}

// changesATable reports whether a pointer may call functions that the call graph does not show.
func (m *Module) changesATable() (changes bool) {
	const tableSet, tableGrow, tableFill = 0x26, 0xfc<<16 | 15, 0xfc<<16 | 17
	for index := range m.Functions {
		_ = m.Functions[index].Walk(func(in Instruction) { // Callers has reported any error.
			changes = changes || in.Op == tableSet || in.Op == tableGrow || in.Op == tableFill
		})
	}
	return changes
}

// cycleBreakers marks at least one function in each cycle of calls.
func cycleBreakers(callers [][]Call) []bool {
	marked, entered, left := make([]bool, len(callers)), make([]bool, len(callers)), make([]bool, len(callers))
	var visit func(uint32)
	visit = func(function uint32) {
		if entered[function] {
			marked[function] = marked[function] || !left[function]
			return
		}
		entered[function] = true
		for _, call := range callers[function] {
			visit(call.From)
		}
		left[function] = true
	}
	for function := range callers {
		visit(uint32(function))
	}
	return marked
}

// addGlobal defines a mutable i32 that starts at 0, and returns its index.
func (m *Module) addGlobal() uint32 {
	m.appendEntry(sectionGlobal, []byte{byte(I32), 1, byte(OpI32Const), 0, byte(OpEnd)})
	m.Globals = append(m.Globals, Global{Mutable: true})
	return uint32(len(m.Globals) - 1)
}

// step is a branch; a block, loop or if, with all up to the matching end; or a run of other instructions.
type step struct {
	op         Opcode // opNop for a run
	encoded    []byte
	start, end int      // in the old code
	labels     []uint32 // that a branch names
	inner      []step
	size       int  // in instructions
	hasRepeat  bool // whether it is or holds a loop or a call
	manyValues bool // whether it may take operands
}

func (s *step) add(inner step) {
	s.inner, s.size, s.hasRepeat = append(s.inner, inner), s.size+inner.size, s.hasRepeat || inner.hasRepeat
}

// yieldWriter writes a function again. A label is the depth of the block that it names.
type yieldWriter struct {
	function      *Function
	counter, stop uint32
	code          []byte
	depth         uint32
	labels        []uint32 // for each open block of the old code

	keepsLines bool
	moved      moves
}

func (w *yieldWriter) nest(f *Function) (steps []step, err error) {
	open, run, runStart, start, done := []step{{}}, step{op: opNop}, 0, 0, false
	walkErr := f.Walk(func(in Instruction) {
		at := start
		start = in.End
		if done || ((in.Op == OpGlobalGet || in.Op == OpGlobalSet) && in.Operand >= w.counter) {
			err = errInvalid
			return
		}
		opens := in.Op >= OpBlock && in.Op <= OpIf
		if !opens && (in.Op < OpEnd || in.Op > OpBrTable) {
			run.size++
			run.hasRepeat = run.hasRepeat || in.Op == OpCall || in.Op == OpCallIndirect
			return
		}
		if run.encoded, run.start, run.end = f.Code[runStart:at], runStart, at; run.size > 0 {
			open[len(open)-1].add(run)
		}
		run, runStart = step{op: opNop}, in.End

		s := step{op: in.Op, encoded: f.Code[at:in.End], start: at, end: in.End, size: 1, hasRepeat: in.Op == OpLoop, manyValues: in.Feature != ""}
		switch last := len(open) - 1; {
		case opens:
			open = append(open, s)
		case in.Op == OpEnd && last == 0:
			done = true
		case in.Op == OpEnd:
			open[last].end = in.End
			open[last-1].add(open[last])
			open = open[:last]
		default:
			if s.labels = labelsOf(s); slices.ContainsFunc(s.labels, func(label uint32) bool { return int(label) > last }) {
				err = errInvalid
			}
			open[last].add(s)
		}
	})
	if !done {
		err = errors.New("its code does not end")
	}
	return open[0].inner, errors.Join(walkErr, err)
}

func labelsOf(branch step) (labels []uint32) {
	operands := reader{data: branch.encoded[1:]}
	if branch.op == OpBrTable {
		operands.u32()
	}
	for operands.more() {
		labels = append(labels, operands.u32())
	}
	return labels
}

func (w *yieldWriter) emit(op Opcode, operands ...uint32) {
	w.code = append(w.code, byte(op))
	for _, operand := range operands {
		w.code = appendU32(w.code, operand)
	}
}

func (w *yieldWriter) block(op Opcode, results []byte, content func(label uint32)) {
	w.code = append(append(w.code, byte(op)), results...)
	w.depth++
	content(w.depth)
	w.depth--
	w.emit(OpEnd)
}

// write writes the content of a block of the old code, whose own label now is the one given.
func (w *yieldWriter) write(label uint32, steps []step) {
	w.labels = append(w.labels, label)
	for _, s := range steps {
		w.reach(s.start)
		switch s.op {
		case OpLoop:
			w.loop(s)
		case OpBlock, OpIf:
			w.block(s.op, s.encoded[1:], func(label uint32) { w.write(label, s.inner) })
		case OpBr, OpBrIf, OpBrTable:
			if w.emit(s.op); s.op == OpBrTable {
				w.code = appendU32(w.code, uint32(len(s.labels)-1))
			}
			for _, label := range s.labels {
				w.code = appendU32(w.code, w.depth-w.labels[len(w.labels)-1-int(label)])
			}
		default:
			w.code = append(w.code, s.encoded...)
		}
		w.reach(s.end)
	}
	w.labels = w.labels[:len(w.labels)-1]
}

// reach notes that what comes next stands for an offset in the old code.
func (w *yieldWriter) reach(offset int) {
	if w.keepsLines {
		w.moved.note(offset, len(w.code))
	}
}

// loop sends each branch to the loop's start on to the next copy of its body, and from the last to the count.
func (w *yieldWriter) loop(s step) {
	if s.manyValues { // No C compiler writes these, so they just count each turn.
		w.block(OpLoop, s.encoded[1:], func(again uint32) {
			w.count()
			w.write(again, s.inner)
		})
		return
	}
	copies, start := 1, len(w.code)
	innermost := !slices.ContainsFunc(s.inner, func(inner step) bool { return inner.hasRepeat })
	if innermost && !w.keepsLines {
		copies = max(1, min(mostCopies, unrolledSize/s.size))
	}
	w.block(OpBlock, s.encoded[1:], func(exit uint32) {
		w.block(OpLoop, []byte{emptyBlock}, func(again uint32) {
			for range copies {
				w.block(OpBlock, []byte{emptyBlock}, func(next uint32) {
					w.write(next, s.inner)
					w.emit(OpBr, w.depth-exit)
				})
			}
			var carried []uint32
			if innermost {
				carried = carriedLocals(w.code[start:])
			}
			w.countOrYield(again, carried)
		})
		w.emit(OpUnreachable)
	})
}

func (w *yieldWriter) count() {
	w.block(OpBlock, []byte{emptyBlock}, func(label uint32) { w.countOrYield(label, nil) })
}

// countOrYield ends with a branch to the label.
func (w *yieldWriter) countOrYield(label uint32, carried []uint32) {
	const add, and, drop = 0x6a, 0x71, 0x1a
	w.emit(OpGlobalGet, w.counter)
	w.emit(OpI32Const, 1)
	w.emit(add)
	w.emit(OpGlobalSet, w.counter)
	w.emit(OpGlobalGet, w.counter)
	w.code = append(append(append(w.code, byte(OpI32Const)), stepMask...), and)
	w.emit(OpBrIf, w.depth-label)

	// wazero saves a value that lives across a call wherever it is made. These copies are made only here, and not at each turn.
	for _, local := range carried {
		w.emit(opLocalGet, local)
		w.code = append(w.code, copyOf[w.function.localType(local)]...)
		w.emit(opLocalSet, local)
	}
	w.emit(OpI32Const, 0)
	w.emit(OpMemoryGrow, 0)
	w.emit(drop)
	w.emit(OpGlobalGet, w.stop)
	w.block(OpIf, []byte{emptyBlock}, func(uint32) { w.emit(OpUnreachable) })
	w.emit(OpBr, w.depth-label)
}
