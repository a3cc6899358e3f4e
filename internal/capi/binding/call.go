package binding

import (
	"fmt"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/capi/header"
	"rules_wasm_c/internal/capi/hint"
)

// call is one function as it is read: its model, and the parts of its wrapper.
type call struct {
	*signature
	model *capi.Function

	index   map[*slot]int // in the model's parameters
	wire    []string      // the wrapper's parameters
	before  []string      // statements
	later   []string      // statements that need every variable
	passed  []string      // the arguments of the C function
	outputs []*output
	details []*output
	filled  map[*capi.Parameter]string // C for the number of elements
	fails   string
	made    *output // the struct that the wrapper allocates
}

func (b *binder) readCall(f *header.Function) *call {
	c := &call{
		signature: b.readSignature(f.Name, []string{f.Name}, f.Type),
		model:     &capi.Function{Name: f.Name, Comment: f.Comment, Export: f.Name},
		index:     map[*slot]int{},
		filled:    map[*capi.Parameter]string{},
	}
	b.api.Functions = append(b.api.Functions, c.model)
	for _, each := range c.slots {
		if each.serves == nil && !c.isContext(each) && !each.words.Has("fixed", "out", "detail", "new") {
			c.index[each] = len(c.model.Parameters)
			c.model.Parameters = append(c.model.Parameters, &capi.Parameter{Name: each.name})
		}
	}
	c.readResult()
	for _, each := range c.slots {
		c.readSlot(each)
	}
	c.readCallbacks()
	c.findKeeper()
	return c
}

func (c *call) parameter(each *slot) *capi.Parameter { return c.model.Parameters[c.index[each]] }

// take adds an argument to the export.
func (c *call) take(declaration string, from *slot, length capi.Kind) {
	c.wire = append(c.wire, declaration)
	c.model.Arguments = append(c.model.Arguments, capi.Argument{Parameter: c.index[from], Length: length})
}

func (c *call) readResult() {
	result := c.result
	if result.Kind == header.Void {
		return
	}
	condition := result.words["fails"]
	if strings.ContainsAny(condition[:min(len(condition), 1)], "<>=") || strings.HasPrefix(condition, "!=") {
		condition = resultVariable + " " + condition
	}
	if condition != "" {
		c.fails = c.expression(condition)
		c.model.NeverNull = slices.Contains([]string{"!result", "result==NULL"}, hint.Squeeze(condition))
	} else if result.words.Has("message") {
		c.ask(result, "has a `message`, but does not say what failure is", "fails(!= 0) message("+result.words["message"]+")")
	}
	// A status that has only one good value says nothing more.
	good, isStatus := strings.CutPrefix(result.words["fails"], "!=")
	if result.words.Has("ignored") || isStatus && !strings.ContainsAny(good, "&|?") && result.Kind == header.Number {
		c.allow(result, "fails", "message", "ignored")
		c.model.Wrapped = true
		return
	}
	c.outputs = append(c.outputs, c.readOutput(result, result.Type, "fails", "message"))
}

func (c *call) readSlot(each *slot) {
	passed := each.variable
	switch {
	case each.words.Has("fixed"):
		c.allow(each, "fixed")
		c.later = append(c.later, fmt.Sprintf("%[1]s %[2]s = (%[1]s)%[3]s;", cType(each.Type), each.variable, c.expression(each.words["fixed"])))
	case c.isContext(each):
		c.before = append(c.before, fmt.Sprintf("void* %s = 0;", each.variable))
	case each.serves != nil && each.Kind == header.Number:
		c.take(cType(each.Type)+" "+each.variable, each.serves, each.Scalar)
	case each.serves != nil:
		passed = "&" + passed
		c.readLengthPointer(each)
	case each.words.Has("out", "detail"):
		passed = "&" + passed
		c.readOut(each)
	case each.words.Has("new"):
		c.readNew(each)
	case each.words.Has("inout") && each.Kind == header.Pointer:
		passed = "&" + passed
		c.allow(each, "inout")
		c.takeByValue(each, each.Element, cPointee(each.Type))
		c.outputs = append(c.outputs, &output{Value: &capi.Value{Name: each.name, Type: c.parameter(each).Type}, variable: each.variable})
	case each.words.Has("one") && pointsTo(each.Type, header.Number):
		passed = "&" + passed
		c.allow(each, "one")
		c.takeByValue(each, each.Element, cPointee(each.Type))
	case each.Kind != header.Pointer:
		c.allow(each)
		c.takeByValue(each, each.Type, cType(each.Type))
	case each.words.Has("callback") && pointsTo(each.Type, header.Prototype):
		c.allow(each, "callback", "kept")
		c.take("size_t "+each.variable+"_key", each, "")
	default:
		c.take(cType(each.Type)+" "+each.variable, each, "")
		c.allow(each, c.readPointer(each)...)
	}
	c.passed = append(c.passed, passed)
	c.model.Wrapped = c.model.Wrapped || passed != each.variable
}

func (c *call) takeByValue(each *slot, t *header.Type, spelling string) {
	parameter := c.parameter(each)
	switch {
	case t.Kind == header.Number:
		parameter.Type = c.number(t)
		c.take(spelling+" "+each.variable, each, "")
	case c.plain(t) != nil:
		parameter.Type = c.plain(t)
		c.take(fmt.Sprintf("const %s* %s_at", spelling, each.variable), each, "")
		c.before = append(c.before, fmt.Sprintf("%[1]s %[2]s = *%[2]s_at;", spelling, each.variable))
	default:
		parameter.Type = c.ask(each, "is of a type that no host can hold")
	}
}

// readLengthPointer takes the length of a result, which only comes out, or that of a parameter, which also goes in.
func (c *call) readLengthPointer(each *slot) {
	c.allow(each, "out", "inout")
	if each.serves == c.result || each.serves.words.Has("out") {
		c.before = append(c.before, fmt.Sprintf("%s %s = 0;", cPointee(each.Type), each.variable))
		return
	}
	c.take(cPointee(each.Type)+" "+each.variable, each.serves, each.Element.Scalar)
	c.outputs = append(c.outputs, &output{Value: &capi.Value{Name: each.name, Type: c.number(each.Element)}, variable: each.variable})
}

func (c *call) readOut(each *slot) {
	if each.Kind != header.Pointer || each.Element.Kind == header.Void {
		c.ask(each, "points to nothing that could be a result")
		return
	}
	c.before = append(c.before, fmt.Sprintf("%s %s = {0};", cPointee(each.Type), each.variable))
	switch {
	case !each.words.Has("detail"):
		c.outputs = append(c.outputs, c.readOutput(each, each.Element, "out"))
	case each.Element.Kind == header.Number && each.Element.Number().IsInteger():
		c.allow(each, "detail")
		c.before = append(c.before, fmt.Sprintf("long long %s_detail;", each.variable))
		c.details = append(c.details, &output{Value: &capi.Value{Name: each.name, Type: capi.Scalar(capi.I64)}, variable: each.variable + "_detail"})
	default:
		// Such as an error's text, which only `message` reads.
		c.allow(each, "detail", "free")
		c.details = append(c.details, &output{variable: each.variable, free: each.words["free"]})
	}
}

// readPointer returns the words that it has heeded.
func (c *call) readPointer(each *slot) []string {
	parameter, words, length := c.parameter(each), each.words, c.likelyLength(each)
	parameter.Kept = words.Has("kept")
	switch {
	case words.Has("address"):
		parameter.Type = capi.Scalar(capi.U32)
		return []string{"address"}
	case pointsToBytes(each.Type) && words.Has("text"), isConstText(each.Type) && !words.Has("array") && c.isSurelyText(each):
		parameter.Type, parameter.Sized = textType(words), each.length() != ""
		c.checkLength(each)
		return []string{"text", "nullable", "kept"}
	case words.Has("array") && c.element(each.Element, words) != nil:
		return c.readArray(each)
	case (words.Has("handle") || c.isOpaque(each.Type)) && c.handle(each.Type) != nil:
		parameter.Type, parameter.Closes = c.handle(each.Type), words.Has("closes")
		if name := parameter.Type.Name; parameter.Closes && len(c.model.Parameters) == 1 && c.destructors[name] == "" {
			c.destructors[name] = c.function
		}
		return []string{"handle", "closes"}
	case c.plain(each.Element) != nil && (words.Has("one") || each.Element.Const && c.isSurelyText(each)):
		parameter.Type = behindPointer(c.plain(each.Element))
		return []string{"one", "kept"}
	case each.Element.Kind == header.Prototype:
		parameter.Type = c.ask(each, "does not say how its closure is found, or how long that lives", "callback("+c.likelyContext()+")", "callback("+c.likelyContext()+") kept", "fixed(0)")
	case isConstText(each.Type):
		parameter.Type = c.ask(each, "stands beside an integer, so it may be text or bytes", "text", "text("+length+")", "array("+length+")")
	case pointsToBytes(each.Type):
		parameter.Type = c.ask(each, "does not say how long it is", "array("+length+")", "address")
	case each.Element.Const:
		parameter.Type = c.ask(each, "may point to one value or to an array", "one", "array("+length+")")
	case each.Element.Kind == header.Structure:
		parameter.Type = c.ask(each, "may be a result, a value that changes, an array or a handle", "out", "inout", "array("+length+")", "handle")
	case each.Element.Kind == header.Pointer:
		parameter.Type = c.ask(each, "may be a result or an array", "out", "array("+length+")")
	default:
		parameter.Type = c.ask(each, "may be a result, a value that changes or an array", "out", "inout", "array("+length+")")
	}
	return words.Names()
}

func (c *call) readArray(each *slot) []string {
	parameter := c.parameter(each)
	parameter.Type = arrayOf(c.element(each.Element, each.words))
	if each.length() == "" && each.Element.Kind != header.Pointer {
		c.ask(each, "is an array with no NULL at its end, so it needs a length", "array("+c.likelyLength(each)+")")
	}
	c.checkLength(each)
	parameter.Written = !each.Element.Const && (each.Element.Kind != header.Pointer || each.words.Has("filled"))
	if !parameter.Written {
		return []string{"array", "nullable", "kept"}
	}
	if filled := each.words["filled"]; filled != "" {
		c.filled[parameter] = c.expression(filled)
	}
	return []string{"array", "nullable", "kept", "filled"}
}

// checkLength has the wrapper refuse an array that is shorter than a length which is not its own.
func (c *call) checkLength(each *slot) {
	if own := c.named(each.length()); each.length() == "" || own != nil && own.serves == each {
		return
	}
	c.take("size_t "+each.variable+"_length", each, capi.U32)
	refusal := fmt.Sprintf("%s is too short. Give it at least %s elements", each.name, each.length())
	c.later = append(c.later, fmt.Sprintf("if (%s_length < wasm_api_length(%s)) return wasm_api_refuse(%s);", each.variable, c.expression(each.length()), cString(refusal)))
}

func (c *call) firstHandle() *slot {
	for _, each := range c.slots {
		if _, visible := c.index[each]; visible && c.parameter(each).Type != nil && c.parameter(each).Type.Kind == capi.Opaque {
			return each
		}
	}
	return nil
}

// findKeeper prefers a handle that the call makes to one that it is given. A borrowed result ends with the latter.
func (c *call) findKeeper() {
	given := c.firstHandle()
	for _, o := range c.outputs {
		if each := c.slotOf(o); given != nil && each.words.Has("borrowed") {
			parent := c.index[given]
			o.Parent = &parent
		}
	}
	if !c.model.Keeps() {
		return
	}
	made := slices.IndexFunc(c.outputs, func(o *output) bool { return o.Type.Kind == capi.Opaque && !o.Borrowed })
	if made >= 0 && !slices.ContainsFunc(c.model.Parameters, c.isByHandle) {
		c.outputs[made].Keeper = true
	} else if given != nil {
		c.parameter(given).Keeper = true
	}
}

func (c *call) slotOf(o *output) *slot {
	if o.variable == resultVariable {
		return c.result
	}
	return c.named(o.variable)
}
