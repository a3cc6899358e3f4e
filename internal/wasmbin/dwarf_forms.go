package wasmbin

// The attributes of DWARF that lead to code.
const (
	attributeLocation    = 0x02
	attributeLineProgram = 0x10
	attributeLowPC       = 0x11
	attributeHighPC      = 0x12
	attributeFrameBase   = 0x40
	attributeRanges      = 0x55
)

// The forms in which they do so. Each has 4 bytes.
const (
	formAddress       = 0x01
	formData4         = 0x06
	formSectionOffset = 0x17
)

type attribute struct{ name, form uint32 }

// readAbbreviations gives the attributes of each kind of entry. Kind 0 ends a list of children, and has none.
func readAbbreviations(section []byte, offset uint32) (map[uint32][]attribute, error) {
	table, kinds := reader{data: section}, map[uint32][]attribute{0: nil}
	table.bytes(offset)
	for kind := table.u32(); kind != 0; kind = table.u32() {
		table.u32()  // The tag.
		table.byte() // Whether it has children.
		var attributes []attribute
		for {
			a := attribute{table.u32(), table.u32()}
			if a.form == 0 {
				break
			}
			attributes = append(attributes, a)
		}
		kinds[kind] = attributes
	}
	return kinds, table.err
}

// skipForm passes a value of any other form of DWARF 4.
func (r *reader) skipForm(form uint32) {
	switch form {
	case 0x19: // flag_present
	case 0x0b, 0x0c, 0x11: // data1, flag, ref1
		r.bytes(1)
	case 0x05, 0x12: // data2, ref2
		r.bytes(2)
	case 0x0e, 0x10, 0x13: // strp, ref_addr, ref4
		r.bytes(4)
	case 0x07, 0x14, 0x20: // data8, ref8, ref_sig8
		r.bytes(8)
	case 0x0d, 0x0f, 0x15: // sdata, udata, ref_udata
		r.s64()
	case 0x08: // string
		for r.byte() != 0 {
		}
	case 0x0a: // block1
		r.bytes(r.fixed(1))
	case 0x03: // block2
		r.bytes(r.fixed(2))
	case 0x04: // block4
		r.bytes(r.fixed(4))
	case 0x09, 0x18: // block, exprloc
		r.sized()
	default:
		r.fail("the form %#x is unknown", form)
	}
}

// fixed reads a little-endian number of up to 4 bytes.
func (r *reader) fixed(size uint32) (value uint32) {
	for i, b := range r.bytes(size) {
		value |= uint32(b) << (8 * i)
	}
	return value
}
