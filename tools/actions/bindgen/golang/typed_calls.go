package golang

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
)

// locals gives parameters and results names that hide nothing that a body uses. Our own variables start with _.
type locals map[string]bool

func (l locals) name(text string) string {
	name := unexported(newScope().name(strings.Replace(text, "$", "p", 1)))
	name = strings.TrimSuffix(name, "_")
	for l[name] || token.IsKeyword(name) || types.Universe.Lookup(name) != nil || slices.Contains(usedInBodies, name) {
		name += "_"
	}
	l[name] = true
	return name
}

var usedInBodies = strings.Fields("at c cabi context ctx err i")

type lines []string

func (l *lines) add(format string, arguments ...any) {
	*l = append(*l, fmt.Sprintf(format, arguments...))
}

func (l *lines) begin(name string) {
	l.add("_call := i.typed().Begin(ctx, %q)\nc := &_call\ndefer c.End(&err)", name)
}

func (t *typed) method(f *capi.Function) string {
	names := locals{}
	var parameters, results []string
	signature, returned := []string{"ctx context.Context"}, []string(nil)
	for n, p := range f.Parameters {
		parameters = append(parameters, names.name(p.Name))
		signature = append(signature, parameters[n]+" "+t.goType(p.Type))
	}
	for n, r := range f.Results {
		name := r.Name
		if slices.ContainsFunc(f.Parameters, func(p *capi.Parameter) bool { return p.Name == name }) {
			name = "new_" + name
		}
		results = append(results, names.name(name))
		returned = append(returned, results[n]+" "+t.goType(r.Type))
	}
	var code lines
	name := t.methods.name(f.Name)
	code.add("%sfunc (i *Instance) %s(%s) (%s) {", doc(name+" calls "+f.Name+".", f.Comment), name, strings.Join(signature, ", "), strings.Join(append(returned, "err error"), ", "))
	code.begin(f.Name)
	arguments := t.place(&code, f, parameters)
	call := fmt.Sprintf("i.Raw().%s(%s)", t.raw.method(f.Export), strings.Join(arguments, ", "))
	code.add("if !c.Ready() {\nreturn\n}")
	switch {
	case f.Wrapped:
		details := ""
		for _, detail := range f.Details {
			details += fmt.Sprintf(", %q", detail.Name)
		}
		code.add("if _status, _err := %s; !c.Wrapped(_status, _err, %t%s) {\nreturn\n}", call, f.Releases, details)
	case len(f.Results) > 0:
		code.add("_result, _err := %s\nif !c.Returned(_err) {\nreturn\n}", call)
	default:
		code.add("if !c.Returned(%s) {\nreturn\n}", call)
	}
	t.collect(&code, f, parameters, results)
	return strings.Join(code, "\n") + "\nreturn\n}\n"
}

// place returns the arguments of the raw method.
func (t *typed) place(code *lines, f *capi.Function, parameters []string) []string {
	keeper := slices.IndexFunc(f.Parameters, func(p *capi.Parameter) bool { return p.Keeper })
	if keeper >= 0 {
		code.add("c.KeepWith((*cabi.Handle)(%s))", parameters[keeper])
	} else if slices.ContainsFunc(f.Results, func(r *capi.Value) bool { return r.Keeper }) {
		code.add("c.AwaitKeeper()")
	}
	arguments := make([]string, len(f.Arguments))
	// Lengths come first, so that what is too long is refused before it is copied.
	for n, argument := range f.Arguments {
		p, value := f.Parameters[argument.Parameter], parameters[argument.Parameter]
		if arguments[n] = fmt.Sprint("_p", argument.Parameter); argument.Length == "" {
			continue
		}
		length := map[bool]string{false: "len", true: "cabi.TextLength"}[p.Type.Nullable]
		arguments[n] = fmt.Sprint("_n", n)
		code.add("%s := %s", arguments[n], toRaw(argument.Length, fmt.Sprintf("c.Length(%q, %s(%s), %d)", p.Name, length, value, argument.Length.MaxLength())))
	}
	for n, p := range f.Parameters {
		if f.Keeps() {
			code.add("c.Keep(%t)", p.Kept)
		}
		value, number := parameters[n], p.Type.Callback
		switch {
		case p.Type.Kind != capi.Closure:
			code.add("_p%d := %s", n, t.toWord(p, value))
		case t.Callbacks[number].ByHandle:
			code.add("_p%d := c.PutOnHandle(%d, %[3]s, %[3]s == nil, (*cabi.Handle)(%s))", n, number, value, parameters[keeper])
		case t.Callbacks[number].Slots > 0:
			code.add("_p%d := c.PutInSlot(%q, %d, %[4]s, %[4]s == nil, %d)", n, p.Name, number, value, t.Callbacks[number].Slots)
		default:
			code.add("_p%d := c.PutClosure(%d, %[3]s, %[3]s == nil)", n, number, value)
		}
	}
	return append([]string{"ctx"}, arguments...)
}

func areaAt(offset uint32) string { return fmt.Sprintf("c.At(%d)", offset) }

// collect reads the results, and copies back what has been written.
func (t *typed) collect(code *lines, f *capi.Function, parameters, results []string) {
	for n, r := range f.Results {
		from := origin{borrowed: r.Borrowed}
		if r.Parent != nil {
			from.parent = parameters[*r.Parent]
		}
		if f.Wrapped {
			code.add("%s = %s", results[n], t.loadFrom(r.Type, areaAt(r.Offset), r.Sized, from))
		} else {
			code.add("%s = %s", results[n], t.fromWord(r.Type, "_result", "", from))
		}
		if r.Keeper {
			code.add("c.KeepWith((*cabi.Handle)(%s))", results[n])
		}
	}
	for n, p := range f.Parameters {
		slice := parameters[n]
		if p.Filled != 0 {
			slice = fmt.Sprintf("cabi.Filled(c, %s, c.Uint32(%s))", slice, areaAt(p.Filled))
		}
		if p.Written {
			code.add("%s", t.readArray(p.Type, fmt.Sprint("_p", n), slice, origin{borrowed: true}))
		}
	}
}

func (t *typed) closureType(callback *capi.Callback) string {
	names, parameters, result := locals{}, []string{"ctx context.Context"}, "error"
	for _, p := range callback.Parameters {
		parameters = append(parameters, names.name(p.Name)+" "+t.goType(p.Type))
	}
	if callback.Result != nil {
		result = "(" + t.goType(callback.Result) + ", error)"
	}
	return "func(" + strings.Join(parameters, ", ") + ") " + result
}

// callback writes the body of a method that calls `closure`.
func (t *typed) callback(callback *capi.Callback) string {
	var code, after lines
	code.begin(callback.Name)
	arguments := []string{"ctx"}
	for n, p := range callback.Parameters {
		name := fmt.Sprint("_p", n)
		arguments = append(arguments, name)
		code.add("%s := %s", name, t.loadFrom(p.Type, areaAt(p.Offset), p.Sized, origin{lent: true}))
		if p.Written {
			code.add("%sAt := c.Uint32(%s)", name, areaAt(p.Offset))
			after.add("%s", t.writeArray(p.Type, name+"At", name, p.Name))
		}
	}
	results := "_err"
	if callback.Result != nil {
		results = "_result, _err"
		after.add("%s", t.store(callback.Result, areaAt(capi.ValuesOffset), "_result", "the result"))
	}
	code.add("if !c.Ready() {\nreturn\n}\n%s := closure(%s)\nif !c.Returned(_err) {\nreturn\n}", results, strings.Join(arguments, ", "))
	return strings.Join(append(code, after...), "\n") + "\nreturn"
}

// destroy writes what a handle's Close passes on.
func (t *typed) destroy(handle *capi.Handle) string {
	if handle.Destructor == "" {
		return "nil"
	}
	ignored := strings.Repeat("_, ", len(t.Function(handle.Destructor).Results))
	return fmt.Sprintf("func(module cabi.Module) error {\n%serr := (*Instance)(module.(*glue)).%s(context.Background(), h)\nreturn err\n}", ignored, t.methods.name(handle.Destructor))
}
