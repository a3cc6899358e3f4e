package wasmbin

import (
	"fmt"
	"slices"
)

// OverflowExport is a function that WatchStack adds. After an access outside memory, it gives 1 if the C stack has overflowed.
const OverflowExport = "rules_wasm_c.overflowed"

// The linker defines this global before any other.
const stackPointer = 0

// WatchStack lets a host tell a stack overflow from a wild pointer. A module with no frame in memory stays as it is.
//
// The stack grows down to address 0, so after an overflow its pointer has wrapped to far beyond the
// memory. A function that calls no other may not store that pointer, so it is made to note its frame.
func (m *Module) WatchStack() error {
	if _, watched := m.Export(OverflowExport); watched || len(m.Memories) == 0 {
		return nil
	}
	hasPointer, hasFrames := m.hasStackPointer(), false
	unstored := map[int][]int{} // by function, the ends of the instructions that make such frames
	for index := range m.Functions {
		frames, err := findFrames(&m.Functions[index], hasPointer)
		if err != nil {
			return fmt.Errorf("%s: %w", m.FunctionName(uint32(index)), err)
		}
		for _, frame := range frames {
			if hasFrames = true; !frame.stored {
				unstored[index] = append(unstored[index], frame.end)
			}
		}
	}
	if !hasFrames {
		return nil
	}

	code := []byte{byte(OpI32Const), 0}
	if hasPointer {
		code = orBeyondMemory(code, stackPointer)
	}
	if len(unstored) > 0 {
		lastFrame := m.addGlobal()
		code = orBeyondMemory(code, lastFrame)
		for index, ends := range unstored {
			m.Functions[index].copyResults(ends, lastFrame)
		}
	}
	m.exportGetter(OverflowExport, append(code, byte(OpEnd)))
	m.EncodeFunctions()
	return nil
}

// hasStackPointer is false once wasm-opt has found that nothing stores it, and has made it a constant.
func (m *Module) hasStackPointer() bool {
	if len(m.Globals) == 0 {
		return false
	}
	first := m.Globals[stackPointer]
	return first.Mutable && first.Value != nil && isFrameMultiple(*first.Value)
}

func orBeyondMemory(code []byte, global uint32) []byte {
	const pageBits, shiftRight, memorySize, above, or = 16, 0x76, 0x3f, 0x4b, 0x72
	code = appendU32(append(code, byte(OpGlobalGet)), global)
	return append(code, byte(OpI32Const), pageBits, shiftRight, memorySize, 0, above, or)
}

// copyResults has a global take the result of each instruction that ends at one of the offsets.
func (f *Function) copyResults(ends []int, global uint32) {
	index := appendU32(nil, global)
	_ = f.Rewrite(func(in Instruction, encoded []byte) []byte { // The function has been walked.
		if _, found := slices.BinarySearch(ends, in.End); found {
			return slices.Concat(encoded, []byte{byte(OpGlobalSet)}, index, []byte{byte(OpGlobalGet)}, index)
		}
		return encoded
	})
}

// exportGetter adds a function that takes nothing and gives an i32. Call EncodeFunctions after it.
func (m *Module) exportGetter(name string, code []byte) {
	signature := Signature{Results: []ValueType{I32}}
	m.Exports = append(m.Exports, Export{name, KindFunction, m.addFunction("", signature, code)})
	m.encodeExports()
}
