package wasmbin

import (
	"errors"
	"slices"
)

// Outline returns a copy with only the functions that a host can reach by an export or
// a table, each of which traps at once. It also lists them, by their place in the code section.
func (m *Module) Outline() (outline []byte, kept []uint32, err error) {
	if m.Start != nil {
		return nil, nil, errors.New("the module has a start function")
	}
	var imported uint32
	for _, entry := range m.Imports {
		if entry.Kind == KindFunction {
			imported++
		}
	}
	reached := slices.Clone(m.Addressed)
	for _, export := range m.Exports {
		if export.Kind == KindFunction {
			reached = append(reached, export.Index)
		}
	}
	slices.Sort(reached)
	for _, index := range slices.Compact(reached) {
		if index >= imported {
			kept = append(kept, index-imported)
		}
	}
	renumber := func(index uint32) uint32 {
		if index < imported {
			return index
		}
		place, _ := slices.BinarySearch(kept, index-imported)
		return imported + uint32(place)
	}

	result := Module{Sections: slices.Clone(m.Sections), Exports: slices.Clone(m.Exports)}
	result.DropCustomSections(func(string) bool { return true })
	for i, export := range result.Exports {
		if export.Kind == KindFunction {
			result.Exports[i].Index = renumber(export.Index)
		}
	}
	result.encodeExports()

	var types []uint32
	for i, section := range result.Sections {
		old := reader{data: section.Data}
		switch section.ID {
		case sectionFunction:
			old.each(func() { types = append(types, old.u32()) })
		case sectionElement:
			if old.u32() != 1 || old.u32() != 0 {
				return nil, nil, errors.New("the module's table is not one plain segment, as wasm-ld writes it")
			}
			old.instruction()
			old.byte()
			data := slices.Clone(section.Data[:old.pos])
			data = appendU32(data, old.u32())
			for _, index := range m.Addressed {
				data = appendU32(data, renumber(index))
			}
			result.Sections[i].Data = data
		}
	}
	functions, bodies := appendU32(nil, uint32(len(kept))), appendU32(nil, uint32(len(kept)))
	for _, place := range kept {
		const noLocals, unreachable = 0, 0
		functions, bodies = appendU32(functions, types[place]), appendSized(bodies, []byte{noLocals, unreachable, byte(OpEnd)})
	}
	result.setSection(sectionFunction, functions)
	result.setSection(sectionCode, bodies)
	return result.Bytes(), kept, nil
}
