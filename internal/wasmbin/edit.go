package wasmbin

import (
	"bytes"
	"slices"
)

// Bytes encodes the module's sections.
func (m *Module) Bytes() []byte {
	out := []byte(header)
	for _, section := range m.Sections {
		data := section.Data
		if section.ID == sectionCustom {
			data = append(appendSized(nil, []byte(section.Name)), data...)
		}
		out = appendSized(append(out, section.ID), data)
	}
	return out
}

// CustomSections returns the sections that carry no code or data: names, DWARF and the like.
func (m *Module) CustomSections() []Section {
	return slices.DeleteFunc(slices.Clone(m.Sections), func(s Section) bool { return s.ID != sectionCustom })
}

// DropCustomSections removes each custom section whose name drop accepts.
func (m *Module) DropCustomSections(drop func(name string) bool) {
	m.Sections = slices.DeleteFunc(m.Sections, func(s Section) bool { return s.ID == sectionCustom && drop(s.Name) })
}

// IsNamedCopy reports whether one binary is the other, apart from its custom sections.
func IsNamedCopy(named, shipped []byte) bool {
	module, err := Parse(named)
	if err != nil {
		return false
	}
	module.DropCustomSections(func(string) bool { return true })
	return bytes.Equal(module.Bytes(), shipped)
}

// DropExport removes an export.
func (m *Module) DropExport(name string) {
	m.Exports = slices.DeleteFunc(m.Exports, func(e Export) bool { return e.Name == name })
	m.encodeExports()
}

// ExportGlobal adds an export.
func (m *Module) ExportGlobal(name string, global uint32) {
	m.Exports = append(m.Exports, Export{name, KindGlobal, global})
	m.encodeExports()
}

// RenameExport renames an export, if the module has it.
func (m *Module) RenameExport(from, to string) {
	if index := slices.IndexFunc(m.Exports, func(e Export) bool { return e.Name == from }); index >= 0 {
		m.Exports[index].Name = to
		m.encodeExports()
	}
}

// RenameImport moves an import to another module's name, and leaves Imports as it was.
func (m *Module) RenameImport(entry Import, module string) {
	encoded := func(module string) []byte {
		return append(appendSized(appendSized(nil, []byte(module)), []byte(entry.Field)), byte(entry.Kind))
	}
	for i, section := range m.Sections {
		if section.ID == sectionImport {
			m.Sections[i].Data = bytes.Replace(section.Data, encoded(entry.Module), encoded(module), 1)
		}
	}
}

func (m *Module) encodeExports() {
	data := appendU32(nil, uint32(len(m.Exports)))
	for _, export := range m.Exports {
		data = appendU32(append(appendSized(data, []byte(export.Name)), byte(export.Kind)), export.Index)
	}
	m.setSection(sectionExport, data)
}

// SetStart makes a function run at instantiation.
func (m *Module) SetStart(function uint32) {
	m.Start = &function
	m.setSection(sectionStart, appendU32(nil, function))
}

// exportStart leaves it to the host to call the start function, if there is one.
func (m *Module) exportStart(name string) {
	if m.Start != nil {
		m.Exports, m.Start = append(m.Exports, Export{name, KindFunction, *m.Start}), nil
		m.encodeExports()
		m.Sections = slices.DeleteFunc(m.Sections, func(s Section) bool { return s.ID == sectionStart })
	}
}

// appendEntry adds to a section that is a vector.
func (m *Module) appendEntry(id byte, entry []byte) {
	entries := reader{data: m.sectionData(id)}
	count := entries.u32()
	m.setSection(id, slices.Concat(appendU32(nil, count+1), entries.data[entries.pos:], entry))
}

func (m *Module) setSection(id byte, data []byte) {
	after := 0
	for i, section := range m.Sections {
		if section.ID == id {
			m.Sections[i].Data = data
			return
		}
		// The data count has the highest number, but lies before the code.
		if (section.ID != sectionCustom && section.ID < id) || (section.ID == sectionDataCount && id >= sectionCode) {
			after = i + 1
		}
	}
	m.Sections = slices.Insert(m.Sections, after, Section{ID: id, Data: data})
}

// section is the content of a memory section that defines only this memory.
func (memory Memory) section() []byte {
	if memory.HasMax {
		return appendU32(appendU32([]byte{1, 1}, memory.Min), memory.Max)
	}
	return appendU32([]byte{1, 0}, memory.Min)
}

// MemoryModule encodes a module that only exports a memory.
func MemoryModule(name string, memory Memory) []byte {
	module := Module{Sections: []Section{{ID: sectionMemory, Data: memory.section()}}, Exports: []Export{{Name: name, Kind: KindMemory}}}
	module.encodeExports()
	return module.Bytes()
}

// sectionData gives an empty list for a section that the module lacks.
func (m *Module) sectionData(id byte) []byte {
	if index := slices.IndexFunc(m.Sections, func(s Section) bool { return s.ID == id }); index >= 0 {
		return m.Sections[index].Data
	}
	return []byte{0}
}
