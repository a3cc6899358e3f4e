package assemble

// DWARF has the smallest sections that cover a module's only function, whose code is one byte and its end.
// Its lines belong to no file.
type DWARF struct{ Abbrev, Info, Line, Loc, Ranges string }

// SmallDWARF has a unit with a line program, and a variable with a list of each kind.
func SmallDWARF() DWARF {
	const (
		zero, two, three = "\x00\x00\x00\x00", "\x02\x00\x00\x00", "\x03\x00\x00\x00"
		version          = "\x04\x00"
		lineHeader       = "\x01\x01\x01\xfb\x0e\x0d" + "\x00\x01\x01\x01\x01\x00\x00\x00\x01\x00\x00\x01" + "\x00\x00"
	)
	unit := func(content string) string { return string([]byte{byte(len(content)), 0, 0, 0}) + content }
	return DWARF{
		Abbrev: "\x01\x11\x01\x10\x17\x11\x01\x12\x06\x00\x00" + "\x02\x34\x00\x02\x17\x55\x17\x00\x00" + "\x00",
		Info:   unit(version + zero + "\x04" + "\x01" + zero + two + three + "\x02" + zero + zero + "\x00"),
		Line:   unit(version + unit(lineHeader) + "\x00\x05\x02" + two + "\x01\x21\x02\x02\x00\x01\x01"),
		Loc:    two + three + "\x01\x00\x30" + zero + zero,
		Ranges: "\xff\xff\xff\xff" + two + two + three + zero + zero,
	}
}

// Bytes encodes a module whose export f traps, with these sections.
func (d DWARF) Bytes() []byte {
	out := Module{Functions: []Function{{Name: "f", Code: "\x00"}}}.Bytes()
	for _, section := range [][2]string{{"abbrev", d.Abbrev}, {"info", d.Info}, {"line", d.Line}, {"loc", d.Loc}, {"ranges", d.Ranges}} {
		out = append(out, "\x00"+Sized(Sized(".debug_"+section[0])+section[1])...)
	}
	return out
}
