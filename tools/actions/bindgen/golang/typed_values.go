package golang

import (
	"fmt"

	"rules_wasm_c/internal/capi"
)

// In all that this file writes, c is a *cabi.Call.

var scalarTypes = map[capi.Kind]string{
	capi.Bool: "bool", capi.I8: "int8", capi.U8: "byte", capi.I16: "int16", capi.U16: "uint16", capi.I32: "int32", capi.U32: "uint32",
	capi.I64: "int64", capi.U64: "uint64", capi.F32: "float32", capi.F64: "float64",
}

func (t *typed) goType(of *capi.Type) string {
	pointer := ""
	if of.Nullable {
		pointer = "*"
	}
	switch {
	case of.Kind == capi.Text:
		return pointer + "string"
	case of.Kind == capi.Array && of.Count > 0:
		return fmt.Sprintf("[%d]%s", of.Count, t.goType(of.Element))
	case of.Kind == capi.Array:
		return "[]" + t.goType(of.Element)
	case of.Kind == capi.Opaque:
		return "*" + t.typeName("handle", of.Name)
	case of.Kind == capi.Record:
		return pointer + t.typeName("struct", of.Name)
	case of.Kind == capi.Closure:
		return t.closureType(t.Callbacks[of.Callback])
	case of.Name != "":
		return t.typeName("enum", of.Name)
	}
	return scalarTypes[of.Kind]
}

func isBytes(of *capi.Type) bool { return of.Element.Kind == capi.U8 && of.Element.Name == "" }

// toRaw converts a number for a raw method.
func toRaw(kind capi.Kind, value string) string {
	switch kind {
	case capi.Bool:
		return "cabi.Flag(bool(" + value + "))"
	case capi.I64, capi.U64:
		return "int64(" + value + ")"
	case capi.F32, capi.F64:
		return value
	}
	return "uint32(" + value + ")"
}

// origin says whose a handle is.
type origin struct {
	borrowed, lent bool
	parent         string
}

// fromWord converts a number or a pointer that the module has given. The length is empty unless the value has one.
func (t *typed) fromWord(of *capi.Type, word, length string, from origin) string {
	switch of.Kind {
	case capi.Bool:
		return word + " != 0"
	case capi.Text:
		read := "c.Text(%s)"
		if length != "" {
			read = "c.SizedText(%s, " + length + ")"
		}
		if of.Nullable {
			return fmt.Sprintf("cabi.Unless(%s, func(at uint32) string { return "+read+" })", word, "at")
		}
		return fmt.Sprintf(read, word)
	case capi.Array:
		return t.readArray(of, word, fmt.Sprintf("cabi.Make[%s](c, %s, %s, %d)", t.goType(of.Element), word, length, of.Element.Size), from)
	case capi.Record:
		return fmt.Sprintf("cabi.Unless(%[1]s, func(at uint32) %[2]s { return %[2]s{}.read(c, at) })", word, t.typeName("struct", of.Name))
	case capi.Opaque:
		read := "c.Own(%s, %d)"
		if from.lent {
			read = "c.Lend(%s, %d)"
		} else if from.parent != "" {
			read = "c.Borrow(%s, %d, (*cabi.Handle)(" + from.parent + "))"
		} else if from.borrowed {
			read = "c.Borrow(%s, %d, nil)"
		}
		return fmt.Sprintf("(%s)("+read+")", t.goType(of), word, t.HandleIndex(of.Name))
	}
	return t.goType(of) + "(" + word + ")"
}

// readArray fills a slice, and gives it.
func (t *typed) readArray(of *capi.Type, address, slice string, from origin) string {
	switch element := of.Element; {
	case isBytes(of):
		return fmt.Sprintf("c.ReadBytes(%s, %s)", address, slice)
	case element.Kind.IsScalar():
		return fmt.Sprintf("cabi.ReadNumbers(c, %s, %s, %d)", address, slice, element.Size)
	default:
		return fmt.Sprintf("cabi.ReadEach(%s, %s, %d, func(at uint32) %s { return %s })", address, slice, element.Size, t.goType(element), t.loadFrom(element, "at", false, from))
	}
}

func (t *typed) writeArray(of *capi.Type, address, slice, name string) string {
	switch element := of.Element; {
	case isBytes(of):
		return fmt.Sprintf("c.WriteBytes(%s, %s)", address, slice)
	case element.Kind.IsScalar():
		return fmt.Sprintf("cabi.WriteNumbers(c, %s, %s, %d)", address, slice, element.Size)
	default:
		return fmt.Sprintf("cabi.WriteEach(%s, %s, %d, func(at uint32, element %s) { %s })", address, slice, element.Size, t.goType(element), t.store(element, "at", "element", name))
	}
}

func (t *typed) load(of *capi.Type, address string) string {
	return t.loadFrom(of, address, false, origin{})
}

// loadFrom reads a value that lies in memory.
func (t *typed) loadFrom(of *capi.Type, address string, sized bool, from origin) string {
	switch {
	case of.Kind == capi.F32 || of.Kind == capi.F64:
		return fmt.Sprintf("c.Float%d(%s)", 8*of.Size, address)
	case of.Kind.IsScalar():
		return t.fromWord(of, fmt.Sprintf("c.Load(%s, %d)", address, of.Size), "", from)
	case of.Kind == capi.Record && !of.Nullable:
		return fmt.Sprintf("%s{}.read(c, %s)", t.goType(of), address)
	case of.Count > 0:
		return fmt.Sprintf("func() (array %s) { %s; return }()", t.goType(of), t.readArray(of, address, "array[:]", from))
	}
	length := ""
	if sized {
		length = "c.Uint32(" + address + " + 4)"
	}
	return t.fromWord(of, "c.Uint32("+address+")", length, from)
}

// store writes a statement that puts a value in memory. Errors call it by the name.
func (t *typed) store(of *capi.Type, address, value, name string) string {
	switch {
	case of.Kind == capi.F32 || of.Kind == capi.F64:
		return fmt.Sprintf("c.StoreFloat%d(%s, %s)", 8*of.Size, address, value)
	case of.Kind == capi.Record && !of.Nullable:
		return fmt.Sprintf("%s.write(c, %s)", value, address)
	case of.Count > 0:
		return t.writeArray(of, address, value+"[:]", name)
	}
	return fmt.Sprintf("c.Store(%s, %d, uint64(%s))", address, of.Size, t.toWord(&capi.Parameter{Name: name, Type: of}, value))
}

// toWord places a value if it needs a place, and gives what the module takes for it.
func (t *typed) toWord(p *capi.Parameter, value string) string {
	switch of := p.Type; {
	case of.Nullable:
		present, required := *p, *of
		present.Type, required.Nullable = &required, false
		return fmt.Sprintf("cabi.PutUnless(%s, func(value %s) uint32 { return %s })", value, t.goType(&required), t.toWord(&present, "value"))
	case of.Kind == capi.Text && p.Sized:
		return "c.PutSizedText(" + value + ")"
	case of.Kind == capi.Text:
		return fmt.Sprintf("c.PutText(%q, %s)", p.Name, value)
	case of.Kind == capi.Record:
		return fmt.Sprintf("%s.write(c, c.Room(%d))", value, t.Struct(of.Name).Size)
	case of.Kind == capi.Array:
		place := fmt.Sprintf("cabi.Place(c, %s, %d)", value, of.Element.Size)
		if p.Filled != 0 {
			return place
		}
		return t.writeArray(of, place, value, p.Name)
	case of.Kind == capi.Opaque:
		method := map[bool]string{false: "PutHandle", true: "PutClosing"}[p.Closes]
		return fmt.Sprintf("c.%s(%q, (*cabi.Handle)(%s), %d)", method, p.Name, value, t.HandleIndex(of.Name))
	}
	return toRaw(p.Type.Kind, value)
}
