package wasmbin

import (
	"cmp"
	"slices"
)

// EncodeFunctions writes changes to the functions' Locals and Code into the code section, and brings any DWARF up to date.
func (m *Module) EncodeFunctions() {
	var defined []*Function
	for index := range m.Functions {
		if m.Functions[index].Code != nil {
			defined = append(defined, &m.Functions[index])
		}
	}
	var moved relocation
	section, hasDWARF := appendU32(nil, uint32(len(defined))), m.hasDWARF()
	for _, f := range defined {
		section = append(append(appendU32(section, uint32(len(f.Locals)+len(f.Code))), f.Locals...), f.Code...)
		if !hasDWARF || f.history.place == (place{}) {
			f.placeAt(len(section))
			continue
		}
		f.noteAssignment()
		past := f.history
		f.placeAt(len(section))
		moved = append(moved, movedBody{past, f.history.place})
	}
	m.setSection(sectionCode, section)
	slices.SortStableFunc(moved, func(a, b movedBody) int { return cmp.Compare(a.start, b.start) })
	m.relocateDWARF(moved)
}
