package binding

import (
	"fmt"
	"slices"

	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/capi/header"
)

// output is a value on its way from the module to the host: a result, an out-parameter or a callback's argument.
type output struct {
	*capi.Value
	variable string
	length   string // C
	free     string // the function that frees it once it is read
}

// readOutput takes a slot's own type, or for an out-parameter what it points to.
func (s *signature) readOutput(each *slot, t *header.Type, alsoAllowed ...string) *output {
	o := &output{Value: &capi.Value{Name: each.name}, variable: each.variable, free: each.words["free"]}
	if each.length() != "" {
		o.length = s.expression(each.length())
	}
	allowed := s.typeOutput(o, each, t)
	s.allow(each, slices.Concat(allowed, alsoAllowed)...)
	o.Sized = o.length != ""
	return o
}

// typeOutput returns the words that it has heeded.
func (s *signature) typeOutput(o *output, each *slot, t *header.Type) []string {
	words, length := each.words, s.likelyLength(each)
	prefix := ""
	if t != each.Type {
		prefix = "out "
	}
	switch {
	case t.Kind == header.Number:
		o.Type = s.number(t)
		return nil
	case s.plain(t) != nil:
		o.Type = s.plain(t)
		return nil
	case t.Kind != header.Pointer:
		o.Type = s.ask(each, "is of a type that no host can hold")
	case words.Has("address"):
		o.Type = capi.Scalar(capi.U32)
		return []string{"address"}
	case pointsToBytes(t) && words.Has("text"), isConstText(t) && !words.Has("array") && s.isSurelyText(each):
		o.Type = textType(words)
		return []string{"text", "nullable", "free"}
	case words.Has("array") && s.element(t.Element, words) != nil:
		if o.Type = arrayOf(s.element(t.Element, words)); o.length == "" && t.Element.Kind == header.Pointer {
			o.length = "wasm_api_count((const void* const*)" + o.variable + ")"
		} else if o.length == "" {
			s.ask(each, "is an array with no NULL at its end, so it needs a length", prefix+"array("+length+")")
		}
		o.Borrowed = true
		return []string{"array", "nullable", "free"}
	case (words.Has("handle") || s.isOpaque(t)) && s.handle(t) != nil:
		o.Type, o.Borrowed = s.handle(t), words.Has("borrowed") || t.Element.Const
		return []string{"handle", "borrowed"}
	case s.plain(t.Element) != nil && (words.Has("one") || t.Element.Const && s.isSurelyText(each)):
		o.Type = behindPointer(s.plain(t.Element))
		return []string{"one", "free"}
	case isConstText(t):
		o.Type = s.ask(each, "stands beside an integer, so it may be text or bytes", prefix+"text", prefix+"text("+length+")", prefix+"array("+length+")")
	case pointsToBytes(t) && t.Element.Kind != header.Void:
		o.Type = s.ask(each, "may be text or bytes, and may need freeing", prefix+"text", prefix+"text free(free)", prefix+"array("+length+")")
	case s.plain(t.Element) != nil:
		o.Type = s.ask(each, "may be a struct to copy, an array or a handle", prefix+"one", prefix+"array("+length+")", prefix+"handle")
	default:
		o.Type = s.ask(each, "does not say what it points to, or how much", prefix+"array("+length+")", prefix+"address")
	}
	return words.Names()
}

// isSurelyText is true of a result, and of a parameter whose length no integer can be. It also tells one struct from an array.
func (s *signature) isSurelyText(each *slot) bool {
	return each == s.result || each.words.Has("out") || len(s.looseLengths(false)) == 0
}

// layOut gives each value its place in the area, from an offset, and returns the C that puts them there.
func (g *glue) layOut(outputs []*output, offset uint32) (code []string, end uint32) {
	// A length may call the library, which may call back, and so use the area.
	for _, o := range outputs {
		if o.Sized {
			code = append(code, fmt.Sprintf("const size_t %[1]s_size = %[1]s ? wasm_api_length(%[2]s) : 0;", o.variable, o.length))
		}
	}
	for _, o := range outputs {
		o.Offset, offset = offset, offset+align(o.Type.Size, 8)
		code = append(code, fmt.Sprintf("WASM_API_PUT(%d, %s);", o.Offset, o.variable))
		if o.Sized {
			code = append(code, fmt.Sprintf("WASM_API_PUT(%d, %s_size);", o.Offset+pointerSize, o.variable))
		}
	}
	g.valuesEnd = max(g.valuesEnd, offset)
	return code, offset
}

func valuesOf(outputs []*output) (values []*capi.Value) {
	for _, o := range outputs {
		values = append(values, o.Value)
	}
	return values
}
