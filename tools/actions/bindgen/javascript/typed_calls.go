package javascript

import (
	"fmt"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
)

// typed is what the templates of a module with `api` read.
type typed struct{ *capi.API }

// ScratchSize is for the template.
func (typed) ScratchSize() int { return capi.ScratchSize }

type lines []string

func (l *lines) add(format string, arguments ...any) {
	*l = append(*l, fmt.Sprintf(format, arguments...))
}

func framed(head, name string, body lines) string {
	return fmt.Sprintf("%s {\n      const c = instance.begin(%s);\n      try {\n        %s\n      } catch (error) {\n        throw c.caught(error);\n      } finally {\n        c.end();\n      }\n    }",
		head, quote(name), strings.Join(body, "\n        "))
}

func areaAt(offset uint32) string { return fmt.Sprint("area + ", offset) }

// Method calls one function. Its parameters are p0 and so on, and what the module takes for them a0.
func (t typed) Method(f *capi.Function) string {
	var body lines
	var parameters []string
	for n := range f.Parameters {
		parameters = append(parameters, fmt.Sprint("p", n))
	}
	call := fmt.Sprintf("exports[%s](%s)", quote(f.Export), strings.Join(t.place(&body, f), ", "))
	if f.Wrapped || len(f.Results) > 0 {
		call = "const result = " + call
	}
	body = append(body, "c.enter();", call+";", "c.leave();")
	switch {
	case f.Wrapped && len(f.Details) > 0:
		var details []string
		for _, detail := range f.Details {
			details = append(details, detail.Name)
		}
		body.add("c.wrapped(result, %t, %s);", f.Releases, list(details))
	case f.Wrapped:
		body.add("c.wrapped(result, %t);", f.Releases)
	}
	body.add("c.succeeded = true;")
	t.collect(&body, f)
	return framed(fmt.Sprintf("[%s](%s)", quote(f.Name), strings.Join(parameters, ", ")), f.Name, body)
}

// place returns the arguments of the export.
func (t typed) place(body *lines, f *capi.Function) []string {
	keeper := slices.IndexFunc(f.Parameters, func(p *capi.Parameter) bool { return p.Keeper })
	arguments := make([]string, len(f.Arguments))
	var closures lines // They come after the handles.
	for n, p := range f.Parameters {
		value, into := fmt.Sprint("p", n), body
		if p.Type.Kind == capi.Closure {
			into = &closures
		}
		if f.Keeps() {
			into.add("c.keeping = %t;", p.Kept)
		}
		lengths := func(length string) {
			for a, argument := range f.Arguments {
				if argument.Parameter == n && argument.Length != "" {
					if arguments[a] = fmt.Sprint("n", a); isBig(argument.Length) {
						arguments[a] = "BigInt(" + arguments[a] + ")"
					}
					body.add("const n%d = c.length(%s, %s, %d);", a, quote(p.Name), length, argument.Length.MaxLength())
				} else if argument.Parameter == n {
					arguments[a] = fmt.Sprint("a", n)
				}
			}
		}
		switch p.Type.Kind {
		case capi.Array:
			body.add("%[1]s = c.array(%[2]s, %[1]s, %[3]s);", value, quote(p.Name), arrayType(p.Type))
			lengths(value + "?.length ?? 0")
			body.add("const a%d = %s;", n, t.toWord(p, value))
			continue
		case capi.Closure:
			callback, handle := t.Callbacks[p.Type.Callback], ""
			if callback.ByHandle {
				handle = fmt.Sprint(", a", keeper)
			}
			closures.add("const a%d = c.putClosure(%s, %s, %d, %d%s);", n, quote(p.Name), value, p.Type.Callback, callback.Slots, handle)
		default:
			body.add("const a%d = %s;", n, t.toWord(p, value))
		}
		lengths("c.placed")
	}
	*body = append(*body, closures...)
	if keeper >= 0 {
		body.add("c.keeper = p%d;", keeper)
	} else if slices.ContainsFunc(f.Results, func(r *capi.Value) bool { return r.Keeper }) {
		body.add("c.awaitsKeeper = true;")
	}
	return arguments
}

// collect copies back what has been written, and returns the results.
func (t typed) collect(body *lines, f *capi.Function) {
	var fields []string
	for n, r := range f.Results {
		from := origin{borrowed: r.Borrowed}
		if r.Parent != nil {
			from.parent = fmt.Sprint("p", *r.Parent)
		}
		if f.Wrapped {
			body.add("const r%d = %s;", n, t.loadFrom(r.Type, areaAt(r.Offset), r.Sized, from))
		} else {
			body.add("const r%d = %s;", n, t.fromRaw(r.Type, "result", from))
		}
		if r.Keeper {
			body.add("c.keeper = r%d;", n)
		}
		fields = append(fields, fmt.Sprintf("%s: r%d", t.Key(r.Name), n))
	}
	for n, p := range f.Parameters {
		count := ""
		if p.Filled != 0 {
			count = fmt.Sprintf("c.filled(p%d, c.word(%s))", n, areaAt(p.Filled))
		}
		if p.Written {
			body.add("%s;", t.readArray(p.Type, fmt.Sprint("a", n), fmt.Sprint("p", n), count, origin{borrowed: true}))
		}
	}
	if len(fields) == 1 {
		body.add("return r0;")
	} else if len(fields) > 1 {
		body.add("return { %s };", strings.Join(fields, ", "))
	}
}

// Callback calls a closure with what the glue has left in the area.
func (t typed) Callback(callback *capi.Callback) string {
	var body, after lines
	var arguments []string
	for n, p := range callback.Parameters {
		arguments = append(arguments, fmt.Sprint("p", n))
		body.add("const p%d = %s;", n, t.loadFrom(p.Type, areaAt(p.Offset), p.Sized, origin{lent: true}))
		if p.Written {
			body.add("const a%d = c.word(%s);", n, areaAt(p.Offset))
			after.add("%s;", t.writeArray(p.Type, fmt.Sprint("a", n), arguments[n], p.Name))
		}
	}
	call := "closure(" + strings.Join(arguments, ", ") + ");"
	if callback.Result != nil {
		call = "const result = " + call
		after.add("%s", t.Store(callback.Result, areaAt(capi.ValuesOffset), "result", "the result"))
	}
	return framed("(closure) =>", callback.Name, slices.Concat(body, lines{call}, after))
}
