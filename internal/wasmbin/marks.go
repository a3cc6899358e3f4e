package wasmbin

import "fmt"

// MarkRunningFunction makes the i32 global that is exported under a name hold first plus
// the index of the function that runs, or 0 between calls, for a profiler to sample.
func (m *Module) MarkRunningFunction(name string, first uint32) error {
	global := m.addGlobal()
	m.ExportGlobal(name, global)
	mark := func(value uint32) []byte {
		// A last byte of 0 makes the unsigned form a signed one too.
		code := appendU32([]byte{byte(OpI32Const)}, value)
		code[len(code)-1] |= 0x80
		return appendU32(append(code, 0, byte(OpGlobalSet)), global)
	}
	for index := range m.Functions {
		function := &m.Functions[index]
		if function.Code == nil {
			continue
		}
		// The block takes the branches that would leave the function.
		result, _, err := function.blockType()
		if err != nil {
			return err
		}
		running := mark(first + uint32(index))
		code, start := append(mark(first+uint32(index)), byte(OpBlock), result), 0
		err = function.Walk(func(in Instruction) {
			if in.Op == OpReturn {
				code = append(code, mark(0)...)
			}
			code, start = append(code, function.Code[start:in.End]...), in.End
			if in.Op == OpCall || in.Op == OpCallIndirect {
				code = append(code, running...)
			}
		})
		if err != nil {
			return fmt.Errorf("%s: %w", m.FunctionName(uint32(index)), err)
		}
		function.Code = append(append(code, mark(0)...), byte(OpEnd))
	}
	m.EncodeFunctions()
	m.DropCustomSections(func(name string) bool { return name != "name" })
	return nil
}
