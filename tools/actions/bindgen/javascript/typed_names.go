package javascript

import (
	"fmt"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
)

// JavaScript's and TypeScript's words that C allows as names, and those that a library uses itself.
var reserved = strings.Fields(`any arguments await bigint boolean catch class debugger delete eval export extends false finally function
	implements import in instanceof interface let never new null number object package private protected public string super symbol this throw true try
	typeof undefined unknown var with yield Api Array Bytes Given Handle Instance InstanceOptions LibraryError Memory Omit Options Partial Promise Thrown Wasi instantiate`)

// Name is a C name as a parameter, a type or an export.
func (typed) Name(name string) string {
	if slices.Contains(reserved, name) || strings.HasSuffix(name, "Array") && strings.ContainsAny(name, "12368") {
		return name + "_"
	}
	return name
}

// Key names a property, so that even __proto__ is a plain one.
func (typed) Key(name string) string {
	if name == "__proto__" {
		return "[" + quote(name) + "]"
	}
	return quote(name)
}

// Constant spells the value of one.
func (typed) Constant(c capi.Constant) string {
	switch {
	case c.Type.Kind == capi.Text:
		return quote(c.Value)
	case c.Type.Kind == capi.Bool:
		return fmt.Sprint(c.Value != "0")
	case isBig(c.Type.Kind):
		return c.Value + "n"
	}
	return c.Value
}

// Doc makes a comment of the header's text.
func (typed) Doc(indent, text string) string {
	if text == "" {
		return ""
	}
	var block strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		// An editor would take the rest for a tag.
		block.WriteString(strings.TrimRight(indent+" * "+strings.ReplaceAll(comment(line), "@", `\@`), " ") + "\n")
	}
	return "/**\n" + block.String() + indent + " */\n" + indent
}

// Type is TypeScript's for a value that the user gives, or else for one that the user gets.
func (t typed) Type(of *capi.Type, given bool) string {
	switch {
	case of.Kind == capi.Bool:
		return "boolean"
	case isBig(of.Kind) && given:
		return "bigint | number"
	case isBig(of.Kind):
		return "bigint"
	case of.Kind.IsScalar() && of.Name == "":
		return "number"
	case of.Kind == capi.Record && given:
		return "Given[" + quote(of.Name) + "]" + map[bool]string{true: " | null"}[of.Nullable]
	case of.Kind.IsScalar() || of.Kind == capi.Record && !of.Nullable:
		return t.Name(of.Name)
	case of.Kind == capi.Text:
		return "string | null"
	case of.Kind == capi.Closure:
		return "(" + t.closureType(t.Callbacks[of.Callback]) + ") | null"
	case of.Kind != capi.Array:
		return t.Name(of.Name) + " | null"
	}
	array := arrayType(of)
	if !hasTypedArray(of) {
		array += "<" + t.Type(of.Element, given) + ">"
	} else if given && of.Element.Kind == capi.U8 {
		array = "Bytes"
	}
	if of.Count == 0 {
		array += " | null"
	}
	return array
}

func (t typed) closureType(callback *capi.Callback) string {
	var parameters []string
	for _, p := range callback.Parameters {
		parameters = append(parameters, t.Name(p.Name)+": "+t.Type(p.Type, false))
	}
	result := "void"
	if callback.Result != nil {
		result = t.Type(callback.Result, true)
	}
	return "(" + strings.Join(parameters, ", ") + ") => " + result
}

// Signature is a method's, after its name.
func (t typed) Signature(f *capi.Function) string {
	var parameters, fields []string
	for _, p := range f.Parameters {
		parameters = append(parameters, t.Name(p.Name)+": "+t.Type(p.Type, true))
	}
	result := "void"
	for _, r := range f.Results {
		if result = t.Type(r.Type, false); r.Name == "result" && f.NeverNull {
			result = strings.TrimSuffix(result, " | null")
		}
		fields = append(fields, quote(r.Name)+": "+result)
	}
	if len(fields) > 1 {
		result = "{ " + strings.Join(fields, "; ") + " }"
	}
	return "(" + strings.Join(parameters, ", ") + "): " + result
}
