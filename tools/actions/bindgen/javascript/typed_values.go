package javascript

import (
	"fmt"

	"rules_wasm_c/internal/capi"
)

// In all that this file writes, c is a TypedCall.

// DataView and the typed arrays share these names.
var numberNames = map[capi.Kind]string{
	capi.Bool: "Uint8", capi.I8: "Int8", capi.U8: "Uint8", capi.I16: "Int16", capi.U16: "Uint16", capi.I32: "Int32", capi.U32: "Uint32",
	capi.I64: "BigInt64", capi.U64: "BigUint64", capi.F32: "Float32", capi.F64: "Float64",
}

func isBig(kind capi.Kind) bool { return kind == capi.I64 || kind == capi.U64 }

func hasTypedArray(of *capi.Type) bool {
	return of.Element.Kind.IsScalar() && of.Element.Kind != capi.Bool
}

func arrayType(of *capi.Type) string {
	if hasTypedArray(of) {
		return numberNames[of.Element.Kind] + "Array"
	}
	return "Array"
}

// origin says whose a handle is.
type origin struct {
	borrowed, lent bool
	parent         string
}

// fromRaw converts the result of an export.
func (t typed) fromRaw(of *capi.Type, result string, from origin) string {
	switch of.Kind {
	case capi.U64:
		return "BigInt.asUintN(64, " + result + ")"
	case capi.U32:
		return result + " >>> 0"
	case capi.Bool:
		return result + " !== 0"
	}
	if of.Kind.IsScalar() {
		return result
	}
	return t.fromPointer(of, "("+result+" >>> 0)", "", from)
}

// fromPointer takes an empty length unless the value has one.
func (t typed) fromPointer(of *capi.Type, pointer, length string, from origin) string {
	switch kind := t.HandleIndex(of.Name); {
	case of.Kind == capi.Text && length == "":
		return "c.text(" + pointer + ")"
	case of.Kind == capi.Text:
		return fmt.Sprintf("c.text(%s, %s)", pointer, length)
	case of.Kind == capi.Array:
		return t.readArray(of, pointer, fmt.Sprintf("c.make(%s, %s, %d, %s)", pointer, length, of.Element.Size, arrayType(of)), "", from)
	case of.Kind == capi.Record:
		return fmt.Sprintf("(%[1]s ? read_%[2]s(c, %[1]s) : null)", pointer, of.Name)
	case from.lent:
		return fmt.Sprintf("c.lend(%s, %d)", pointer, kind)
	case from.parent != "":
		return fmt.Sprintf("c.borrow(%s, %d, %s)", pointer, kind, from.parent)
	case from.borrowed:
		return fmt.Sprintf("c.borrow(%s, %d, null)", pointer, kind)
	default:
		return fmt.Sprintf("c.own(%s, %d)", pointer, kind)
	}
}

// readArray fills an array, or so many of its elements, and gives it.
func (t typed) readArray(of *capi.Type, address, array, count string, from origin) string {
	if count != "" {
		count = ", " + count
	}
	if hasTypedArray(of) {
		return fmt.Sprintf("c.readNumbers(%s, %s%s)", address, array, count)
	}
	return fmt.Sprintf("c.readEach(%s, %s, %d, (at) => %s%s)", address, array, of.Element.Size, t.loadFrom(of.Element, "at", false, from), count)
}

func (t typed) writeArray(of *capi.Type, address, array, name string) string {
	if hasTypedArray(of) {
		return fmt.Sprintf("c.writeNumbers(%s, %s)", address, array)
	}
	return fmt.Sprintf("c.writeEach(%s, %s, %d, (at, element) => { %s })", address, array, of.Element.Size, t.Store(of.Element, "at", "element", "each element of "+name))
}

// Load reads a field.
func (t typed) Load(of *capi.Type, address string) string {
	return t.loadFrom(of, address, false, origin{})
}

func (t typed) loadFrom(of *capi.Type, address string, sized bool, from origin) string {
	switch {
	case of.Kind == capi.Bool:
		return fmt.Sprintf("c.bytes(%[1]s, 1)[%[1]s] !== 0", address)
	case of.Kind.IsScalar():
		return fmt.Sprintf("c.data(%[1]s, %[2]d).get%[3]s(%[1]s, true)", address, of.Size, numberNames[of.Kind])
	case of.Kind == capi.Record && !of.Nullable:
		return fmt.Sprintf("read_%s(c, %s)", of.Name, address)
	case of.Count > 0:
		return t.readArray(of, address, fmt.Sprintf("new %s(%d)", arrayType(of), of.Count), "", from)
	case sized:
		return t.fromPointer(of, "c.word("+address+")", "c.word("+address+" + 4)", from)
	}
	return t.fromPointer(of, "c.word("+address+")", "", from)
}

// Store writes a statement that puts a value in memory. Errors call it by the name.
func (t typed) Store(of *capi.Type, address, value, name string) string {
	switch {
	case of.Kind == capi.Record && !of.Nullable:
		return fmt.Sprintf("write_%s(c, %s, %s, %s);", of.Name, address, value, quote(name))
	case of.Count > 0:
		return t.writeArray(of, address, fmt.Sprintf("c.array(%s, %s, %s, %d)", quote(name), value, arrayType(of), of.Count), name) + ";"
	}
	setter := numberNames[of.Kind]
	if setter == "" {
		setter = "Uint32"
	}
	// To place the value may grow the memory, so the view comes after it.
	return fmt.Sprintf("{ const word = %s; c.data(%[2]s, %[3]d).set%[4]s(%[2]s, word, true); }", t.toWord(&capi.Parameter{Name: name, Type: of}, value), address, of.Size, setter)
}

// toWord checks a value, places it if it needs a place, and gives what the module takes for it. An array has been checked.
func (t typed) toWord(p *capi.Parameter, value string) string {
	switch of, name := p.Type, quote(p.Name); {
	case of.Kind == capi.Text:
		return fmt.Sprintf("c.putText(%s, %s, %t)", name, value, p.Sized)
	case of.Kind == capi.Record:
		write := fmt.Sprintf("write_%s(c, c.room(%d), %s, %s)", of.Name, t.Struct(of.Name).Size, value, name)
		if of.Nullable {
			return value + " === null ? 0 : " + write
		}
		return write
	case of.Kind == capi.Array:
		place := fmt.Sprintf("c.place(%s, %d)", value, of.Element.Size)
		if p.Filled != 0 {
			return place
		}
		return t.writeArray(of, place, value, p.Name)
	case of.Kind == capi.Opaque:
		return fmt.Sprintf("c.%s(%s, %s, %d)", map[bool]string{false: "putHandle", true: "putClosing"}[p.Closes], name, value, t.HandleIndex(of.Name))
	case of.Kind == capi.Bool:
		return fmt.Sprintf(`+c.checked(%s, %s, "boolean")`, name, value)
	case isBig(of.Kind):
		return fmt.Sprintf("c.big(%s, %s, %t)", name, value, of.Kind == capi.I64)
	case of.Kind.IsInteger():
		most, least := int64(of.Kind.MaxLength()), int64(0)
		if of.Kind[0] == 'i' {
			least = -most - 1
		}
		return fmt.Sprintf("c.integer(%s, %s, %d, %d)", name, value, least, most)
	default:
		return fmt.Sprintf(`c.checked(%s, %s, "number")`, name, value)
	}
}
