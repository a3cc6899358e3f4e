package wasmtest

import (
	"rules_wasm_c/host/cabi"
	"rules_wasm_c/internal/capi"
)

// transfer moves typed values in and out for one call. It does from the model what a generated package does from its code.
type transfer struct {
	*cabi.Call
	api    *capi.API
	handle func(address uint32, kind int) *cabi.Handle // for the value that is read next
}

// word places a value if it needs a place, and gives what the module takes for it.
func (t *transfer) word(p *capi.Parameter, value any) uint64 {
	switch value := value.(type) {
	case uint64:
		return value
	case string:
		if p.Sized {
			return uint64(t.PutSizedText(value))
		}
		return uint64(t.PutText(p.Name, value))
	case *cabi.Handle:
		if p.Closes {
			return uint64(t.PutClosing(p.Name, value, t.api.HandleIndex(p.Type.Name)))
		}
		return uint64(t.PutHandle(p.Name, value, t.api.HandleIndex(p.Type.Name)))
	case []any:
		var address uint32
		if p.Type.Kind == capi.Record {
			address = t.Room(uint64(t.api.Struct(p.Type.Name).Size))
		} else {
			address = cabi.Place(t.Call, value, p.Type.Element.Size)
		}
		t.storeParts(p.Type, address, value, p.Name)
		return uint64(address)
	}
	return 0
}

func (t *transfer) storeParts(of *capi.Type, address uint32, parts []any, name string) {
	if of.Kind == capi.Array {
		cabi.WriteEach(address, parts, of.Element.Size, func(at uint32, element any) { t.store(of.Element, at, element, name) })
		return
	}
	model := t.api.Struct(of.Name)
	t.Zeros(address, model.Size)
	for i, field := range model.Fields {
		t.store(field.Type, address+field.Offset, parts[i], field.Name)
	}
}

func liesInPlace(of *capi.Type) bool { return of.Count > 0 || of.Kind == capi.Record && !of.Nullable }

func (t *transfer) store(of *capi.Type, address uint32, value any, name string) {
	if liesInPlace(of) {
		t.storeParts(of, address, value.([]any), name)
	} else {
		t.Store(address, of.Size, t.word(&capi.Parameter{Name: name, Type: of}, value))
	}
}

func (t *transfer) load(of *capi.Type, address uint32, sized bool) any {
	if liesInPlace(of) {
		return t.loadParts(of, address, of.Count)
	}
	var length *uint32
	if sized {
		count := t.Uint32(address + 4)
		length = &count
	}
	return t.fromWord(of, t.Load(address, of.Size), length)
}

func (t *transfer) loadParts(of *capi.Type, address, count uint32) (parts []any) {
	if of.Kind == capi.Array {
		return cabi.ReadEach(address, cabi.Make[any](t.Call, address, count, of.Element.Size), of.Element.Size, func(at uint32) any { return t.load(of.Element, at, false) })
	}
	for _, field := range t.api.Struct(of.Name).Fields {
		parts = append(parts, t.load(field.Type, address+field.Offset, false))
	}
	return parts
}

func (t *transfer) fromWord(of *capi.Type, word uint64, length *uint32) any {
	switch address := uint32(word); {
	case of.Kind.IsScalar():
		return word
	case address == 0:
		return nil
	case of.Kind == capi.Opaque:
		return t.handle(address, t.api.HandleIndex(of.Name))
	case of.Kind == capi.Record:
		return t.loadParts(of, address, 0)
	case of.Kind == capi.Array:
		return t.loadParts(of, address, *length)
	case length != nil:
		return t.SizedText(address, *length)
	default:
		return t.Text(address)
	}
}
