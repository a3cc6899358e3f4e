package wasmbin

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
)

const (
	debugAbbrev = ".debug_abbrev"
	debugInfo   = ".debug_info"
	debugLine   = ".debug_line"
	debugLoc    = ".debug_loc"
	debugRanges = ".debug_ranges"
)

// The addresses that wasm-ld gives to code that is gone. In a list, the first has another meaning.
const (
	gone       = math.MaxUint32
	goneInList = math.MaxUint32 - 1
)

func isDWARF(section string) bool { return strings.HasPrefix(section, ".debug_") }

func (m *Module) hasDWARF() bool {
	return slices.ContainsFunc(m.Sections, func(s Section) bool { return s.Name == debugInfo })
}

// keepOnlyNamesAndDWARF drops the custom sections that may describe code as it was before a rewrite.
func (m *Module) keepOnlyNamesAndDWARF() {
	m.DropCustomSections(func(name string) bool { return name != "name" && !isDWARF(name) })
}

// relocateDWARF follows the code with DWARF 2 to 4, which is what clang writes for WebAssembly and wazero reads.
// Any other, or a damaged one, is dropped: it would show the wrong lines, and is no reason to refuse a module.
func (m *Module) relocateDWARF(moved relocation) {
	d := dwarfEditor{relocation: moved, old: map[string][]byte{}, new: map[string][]byte{}}
	for _, section := range m.CustomSections() {
		d.old[section.Name] = section.Data
	}
	if !m.hasDWARF() || d.relocate() != nil {
		clear(d.new)
	}
	m.DropCustomSections(func(name string) bool { return isDWARF(name) && len(d.new[name]) == 0 })
	for i, section := range m.Sections {
		if isDWARF(section.Name) {
			m.Sections[i].Data = d.new[section.Name]
		}
	}
}

// dwarfEditor reads only the old sections, so a list that two entries share is not moved twice.
type dwarfEditor struct {
	relocation
	old, new map[string][]byte
	programs map[uint32]uint32 // the new offset of each line program, by its old one
}

func (d *dwarfEditor) relocate() error {
	for _, withoutAddresses := range []string{debugAbbrev, ".debug_macinfo", ".debug_str"} {
		d.new[withoutAddresses] = d.old[withoutAddresses]
	}
	for _, patched := range []string{debugInfo, debugLoc, debugRanges} {
		d.new[patched] = slices.Clone(d.old[patched])
	}
	return errors.Join(d.linePrograms(), eachUnit(d.old[debugInfo], d.compileUnit))
}

// eachUnit reads the length and version that start each unit of a section. The reader ends where the unit does.
func eachUnit(section []byte, visit func(unit *reader, start int, version uint32) error) error {
	units := reader{data: section}
	for units.more() {
		start := units.pos
		size := len(units.bytes(units.fixed(4)))
		unit := reader{data: section[:units.pos], pos: units.pos - size}
		version := unit.fixed(2)
		if version < 2 || version > 4 {
			return errors.New("not DWARF 2 to 4")
		}
		if err := visit(&unit, start, version); err != nil || unit.err != nil {
			return errors.Join(err, unit.err)
		}
	}
	return nil
}

func (d *dwarfEditor) put(section string, at int, value uint32) {
	binary.LittleEndian.PutUint32(d.new[section][at:], value)
}

// address leaves 0 as it is, which is the base of a unit that has several functions.
func (d *dwarfEditor) address(old, ifGone uint32) uint32 {
	if moved, ok := d.find(old); ok || old == 0 {
		return moved
	}
	return ifGone
}

// compileUnit patches the addresses in a unit's entries, and in the lists that they name.
func (d *dwarfEditor) compileUnit(unit *reader, _ int, _ uint32) error {
	abbreviations, err := readAbbreviations(d.old[debugAbbrev], unit.fixed(4))
	if unit.byte() != 4 {
		unit.fail("an address is not 4 bytes")
	}
	var base, low uint32 // the first address of the unit, and of the entry
	for first := true; unit.more() && err == nil; first = false {
		attributes, known := abbreviations[unit.u32()]
		if !known {
			unit.fail("an entry has no abbreviation")
		}
		for _, a := range attributes {
			at := unit.pos
			if a.form != formAddress && a.form != formData4 && a.form != formSectionOffset {
				if unit.skipForm(a.form); a.name == attributeHighPC {
					unit.fail("a length is not 4 bytes")
				}
				continue
			}
			switch value := unit.fixed(4); {
			case unit.err != nil:
			case a.form == formAddress:
				d.put(debugInfo, at, d.address(value, gone))
				if a.name == attributeLowPC {
					low = value
				}
				if first {
					base = low
				}
			case a.name == attributeHighPC: // As a length.
				if begin, end, ok := d.span(low, 0, value); ok {
					d.put(debugInfo, at, end-begin)
				}
			case a.name == attributeLineProgram:
				d.put(debugInfo, at, d.programs[value])
			case a.name == attributeRanges:
				err = errors.Join(err, d.list(debugRanges, value, base))
			case a.name == attributeLocation, a.name == attributeFrameBase:
				err = errors.Join(err, d.list(debugLoc, value, base))
			}
		}
	}
	return err
}

// span moves a range that is given by two offsets from a base.
func (d *dwarfEditor) span(base, begin, end uint32) (_, _ uint32, ok bool) {
	begin, hasBegin := d.find(base + begin)
	end, hasEnd := d.find(base + end)
	return begin, end, hasBegin && hasEnd && base < goneInList
}

// list patches a list of ranges, or of the places that a variable has in each.
func (d *dwarfEditor) list(section string, offset, base uint32) error {
	const newBase = math.MaxUint32
	list := reader{data: d.old[section]}
	list.bytes(offset)
	for {
		at := list.pos
		begin, end := list.fixed(4), list.fixed(4)
		if list.err != nil || (begin == 0 && end == 0) {
			return list.err
		}
		if begin == newBase {
			base = end
			d.put(section, at+4, d.address(base, goneInList))
			continue
		}
		if begin, end, ok := d.span(base, begin, end); ok {
			d.put(section, at, begin-d.address(base, gone))
			d.put(section, at+4, end-d.address(base, gone))
		} else if base == 0 {
			d.put(section, at, goneInList)
			d.put(section, at+4, goneInList)
		}
		if section == debugLoc {
			list.bytes(list.fixed(2))
		}
	}
}
