package wasmbin

import (
	"errors"
	"slices"
)

// FunctionNamed finds a function by the name section.
func (m *Module) FunctionNamed(name string) (index uint32, found bool) {
	at := slices.IndexFunc(m.Functions, func(f Function) bool { return f.Name == name })
	return uint32(at), at >= 0
}

// GlobalNamed finds a global by the name section.
func (m *Module) GlobalNamed(name string) (index uint32, found bool) {
	at := slices.IndexFunc(m.Globals, func(g Global) bool { return g.Name == name })
	return uint32(at), at >= 0
}

func (s Signature) equal(other Signature) bool {
	return slices.Equal(s.Params, other.Params) && slices.Equal(s.Results, other.Results)
}

func (s Signature) encode() []byte {
	entry := []byte{0x60}
	for _, types := range [][]ValueType{s.Params, s.Results} {
		entry = appendU32(entry, uint32(len(types)))
		for _, kind := range types {
			entry = append(entry, byte(kind))
		}
	}
	return entry
}

// typeOf adds the type if the module lacks it.
func (m *Module) typeOf(signature Signature) uint32 {
	if index := slices.IndexFunc(m.Types, signature.equal); index >= 0 {
		return uint32(index)
	}
	m.appendEntry(sectionType, signature.encode())
	m.Types = append(m.Types, signature)
	return uint32(len(m.Types) - 1)
}

// addFunction returns the new function's index. Call EncodeFunctions afterwards.
func (m *Module) addFunction(name string, signature Signature, code []byte) uint32 {
	m.appendEntry(sectionFunction, appendU32(nil, m.typeOf(signature)))
	m.Functions = append(m.Functions, Function{Name: name, Signature: signature, Locals: []byte{0}, Code: code})
	if name != "" {
		m.encodeFunctionNames()
	}
	return uint32(len(m.Functions) - 1)
}

func (m *Module) encodeFunctionNames() {
	const functionNames = 1
	var entries []byte
	var count uint32
	for index, function := range m.Functions {
		if function.Name != "" {
			entries, count = appendSized(appendU32(entries, uint32(index)), []byte(function.Name)), count+1
		}
	}
	for i, section := range m.Sections {
		if section.ID != sectionCustom || section.Name != "name" {
			continue
		}
		var data []byte
		for old := (reader{data: section.Data}); old.more(); {
			id, content := old.byte(), old.sized()
			if id == functionNames {
				content = append(appendU32(nil, count), entries...)
			}
			data = appendSized(append(data, id), content)
		}
		m.Sections[i].Data = data
	}
}

// tableStart returns the slot of Addressed[0], in a module that fills its table as wasm-ld does.
func (m *Module) tableStart() (uint32, error) {
	elements := reader{data: m.sectionData(sectionElement)}
	count := elements.u32()
	if count == 0 {
		return 0, nil
	}
	flags, offset := elements.u32(), elements.instruction()
	if count > 1 || flags != 0 || offset.Op != OpI32Const {
		return 0, errors.New("the module's table is not one segment at a constant place")
	}
	return offset.Operand, nil
}

// DropFunctionImports removes imports that nothing uses, from a module that wasm-ld has written. Every later function gets a new index.
func (m *Module) DropFunctionImports(drop func(index uint32) bool) error {
	start, err := m.tableStart()
	if err != nil {
		return err
	}
	var kept []Function
	moved := make([]uint32, len(m.Functions))
	for index, function := range m.Functions {
		if moved[index] = uint32(len(kept)); !drop(uint32(index)) {
			kept = append(kept, function)
		}
	}
	m.Functions = kept
	for index := range m.Functions {
		if m.Functions[index].Code == nil {
			continue
		}
		err = errors.Join(err, m.Functions[index].Rewrite(func(in Instruction, encoded []byte) []byte {
			if in.Op == OpCall && int(in.Operand) < len(moved) {
				return encodeOp(OpCall, moved[in.Operand])
			}
			return encoded
		}))
	}

	// A parser of its own finds where each import ends.
	var imports []Import
	var entries []byte
	old := parser{Module: &Module{Types: m.Types}, reader: reader{data: m.sectionData(sectionImport)}}
	old.each(func() {
		from := old.pos
		old.importEntry()
		entry := old.Imports[len(old.Imports)-1]
		if entry.Kind == KindFunction {
			if drop(entry.Index) {
				return
			}
			entry.Index = moved[entry.Index]
		}
		imports, entries = append(imports, entry), append(entries, old.data[from:old.pos]...)
	})
	m.Imports = imports
	m.setSection(sectionImport, append(appendU32(nil, uint32(len(imports))), entries...))

	for i, export := range m.Exports {
		if export.Kind == KindFunction {
			m.Exports[i].Index = moved[export.Index]
		}
	}
	if m.Start != nil {
		m.SetStart(moved[*m.Start])
	}
	if len(m.Addressed) > 0 {
		elements := slices.Concat([]byte{1, 0}, encodeConstant(start), encodeOp(OpEnd), appendU32(nil, uint32(len(m.Addressed))))
		for i, function := range m.Addressed {
			m.Addressed[i], elements = moved[function], appendU32(elements, moved[function])
		}
		m.setSection(sectionElement, elements)
	}
	m.encodeExports()
	m.encodeFunctionNames()
	m.EncodeFunctions()
	return err
}
