package binding

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/capi/header"
)

const maxSlots = 4096

var functionName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func mayBeContext(each *slot) bool { return pointsTo(each.Type, header.Void) && !each.Element.Const }

func (c *call) likelyContext() string {
	if index := slices.IndexFunc(c.slots, mayBeContext); index >= 0 {
		return c.slots[index].name
	}
	return "64"
}

func (c *call) isByHandle(p *capi.Parameter) bool {
	return p.Type.Kind == capi.Closure && c.api.Callbacks[p.Type.Callback].ByHandle
}

// readCallbacks comes after the other parameters, since it needs the handles among them.
func (c *call) readCallbacks() {
	for _, each := range c.slots {
		if _, visible := c.index[each]; !visible || c.parameter(each).Type != nil {
			continue
		}
		number, way, key := len(c.api.Callbacks), each.words["callback"], each.variable+"_key"
		model := &capi.Callback{Name: c.function + "." + each.name}
		c.api.Callbacks = append(c.api.Callbacks, model)
		parameter := c.parameter(each)
		parameter.Type, parameter.Kept = &capi.Type{Kind: capi.Closure, Callback: number}, each.words.Has("kept")

		target := fmt.Sprintf("wasm_api_enter_%d", number)
		switch slots, err := strconv.Atoi(way); {
		case c.named(way) != nil && pointsTo(c.named(way).Type, header.Void):
			c.later = append(c.later, fmt.Sprintf("if (%[1]s) %[2]s = (void*)%[1]s;", key, c.named(way).variable))
		case err == nil && slots >= 1 && slots <= maxSlots:
			model.Slots, target = slots, target+"["+key+" - 1]"
		case c.named(way) == nil && functionName.MatchString(way) && c.firstHandle() != nil:
			model.ByHandle, parameter.Kept = true, true
			c.later = append(c.later, fmt.Sprintf("%[1]s(%[2]s, (void*)%[2]s);", way, c.firstHandle().variable))
		default:
			c.ask(each, fmt.Sprintf("needs its context pointer, the function that sets a handle's, or a number of closures up to %d", maxSlots), "callback("+c.likelyContext()+")")
		}
		c.before = append(c.before, fmt.Sprintf("%s %s = %s ? %s : 0;", cType(each.Type), each.variable, key, target))
		c.readClosure(each, model, number)
	}
}

// readClosure writes the functions that C calls in its place.
func (c *call) readClosure(pointer *slot, model *capi.Callback, number int) {
	names := slices.Concat(pointer.Aliases, pointer.Element.Aliases, []string{model.Name, c.function + "." + pointer.variable})
	s := c.readSignature(c.function, names, pointer.Element)
	if pointer.Element.Variadic {
		c.ask(pointer, "is variadic, so no closure can stand for it", "fixed(0)")
	}
	var context *slot
	if model.Slots == 0 {
		context = s.findContext(pointer)
	}
	var outputs []*output
	for _, each := range s.slots {
		if each == context || each.words.Has("ignored") || each.serves != nil && each.Kind == header.Number {
			continue
		}
		o := s.readOutput(each, each.Type)
		o.Written = o.Type.Kind == capi.Array && !each.Element.Const && o.Type.Element.Kind.IsScalar()
		if o.free != "" {
			s.ask(each, "is only lent to the closure, so it takes no `free`")
		}
		outputs = append(outputs, o)
	}
	model.Parameters, model.Result = valuesOf(outputs), s.closureResult()
	body, _ := c.glue.layOut(outputs, capi.ValuesOffset)
	c.glue.addCallback(s, number, model, context, body)
}

func (s *signature) findContext(pointer *slot) *slot {
	if index := slices.IndexFunc(s.slots, func(each *slot) bool { return each.words.Has("context") }); index >= 0 {
		return s.slots[index]
	}
	candidates := slices.DeleteFunc(slices.Clone(s.slots), func(each *slot) bool { return !mayBeContext(each) || each.words != nil })
	switch len(candidates) {
	case 0:
		// A context just before a size_t would have been read as bytes.
		s.problems = append(s.problems, &Problem{
			Function: s.function,
			Why:      fmt.Sprintf("no parameter of its callback `%s` is surely the context pointer. If it has none, write callback(64) for up to 64 closures", pointer.name),
			Key:      s.names[0],
			Choices:  []string{"$1: context"},
		})
		return s.result
	case 1:
	default:
		s.ask(candidates[0], "is not the only one that may be the context pointer", "context")
	}
	return candidates[0]
}

func (s *signature) closureResult() *capi.Type {
	switch result := s.result; {
	case result.Kind == header.Void:
		return nil
	case result.Kind == header.Number:
		s.allow(result)
		return s.number(result.Type)
	case result.Kind == header.Pointer && result.words.Has("address"):
		return capi.Scalar(capi.U32)
	case result.Kind == header.Pointer && (result.words.Has("handle") || s.isOpaque(result.Type)) && s.handle(result.Type) != nil:
		return s.handle(result.Type)
	default:
		return s.ask(result, "is neither a number nor a handle, so nothing says how long it must live", "address")
	}
}

func (g *glue) addCallback(s *signature, number int, model *capi.Callback, context *slot, body []string) {
	var declarations, variables []string
	for _, each := range s.slots {
		declarations, variables = append(declarations, cType(each.Type)+" "+each.variable), append(variables, each.variable)
	}
	result := cType(s.result.Type)
	body = append(body, fmt.Sprintf("wasm_api_callback(%d, key);", number))
	if model.Result != nil {
		g.valuesEnd = max(g.valuesEnd, capi.ValuesOffset+8)
		body = append(body, fmt.Sprintf("return *(%s*)(%s + %d);", result, capi.AreaExport, capi.ValuesOffset))
	}
	shared := fmt.Sprintf("wasm_api_closure_%d", number)
	g.define(model.Name, "__attribute__((noinline)) static "+result, shared, append([]string{"size_t key"}, declarations...), body)

	enter := func(name, key string) string {
		g.define(model.Name, "static "+result, name, declarations, []string{fmt.Sprintf("return %s(%s);", shared, strings.Join(append([]string{key}, variables...), ", "))})
		return name
	}
	if context != nil {
		enter(fmt.Sprintf("wasm_api_enter_%d", number), "(size_t)"+context.variable)
		return
	}
	var entries []string
	for key := 1; key <= model.Slots; key++ {
		entries = append(entries, enter(fmt.Sprintf("wasm_api_enter_%d_%d", number, key), fmt.Sprint(key)))
	}
	fmt.Fprintf(&g.code, "static __typeof__(wasm_api_enter_%[1]d_1)* const wasm_api_enter_%[1]d[] = {%s};\n", number, strings.Join(entries, ", "))
}
