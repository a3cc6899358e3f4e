package javascript

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"text/template"

	"rules_wasm_c/internal/policy"
	"rules_wasm_c/internal/wasmbin"
)

// All that a user wrote reaches a template's output through these, and so stays text.
var spelling = template.FuncMap{
	"quote":      quote,
	"list":       list,
	"comment":    comment,
	"fileURL":    func(name string) string { return quote("./" + url.PathEscape(name) + ".wasm") },
	"number":     number,
	"optionType": optionType,
	"describe":   describe,
	"parameters": parameters,
	"converter":  converter,
	"result":     result,
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // A string cannot fail.
	return string(quoted)
}

func list(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// comment keeps text on one line and inside either kind of comment.
func comment(text string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "*/", `*\/`)
}

// number spells one of a uniform's values.
func number(uniform policy.Uniform, text string) (string, error) {
	if uniform.Type == "i64" {
		value, err := strconv.ParseInt(text, 10, 64)
		return fmt.Sprintf("%dn", value), err
	}
	value, err := strconv.ParseFloat(text, 64)
	quoted, _ := json.Marshal(value)
	if err != nil || quoted == nil {
		return "", fmt.Errorf("the uniform %s has the value %s. Give a finite number", uniform.Key, text)
	}
	return string(quoted), nil
}

func optionType(uniform policy.Uniform) string {
	switch {
	case uniform.Kind == "flag":
		return "boolean"
	case uniform.Type == "i64":
		return "number | bigint"
	}
	return "number"
}

func describe(uniform policy.Uniform) string {
	switch uniform.Kind {
	case "flag":
		return fmt.Sprintf("By default %t.", uniform.Default != "0")
	case "bits":
		most, _ := strconv.ParseUint(uniform.Max, 10, 32)
		usual, _ := strconv.ParseUint(uniform.Default, 10, 32)
		return fmt.Sprintf("From 0 to %#x. By default %#x.", most, usual)
	}
	return comment(fmt.Sprintf("From %s to %s. By default %s.", uniform.Min, uniform.Max, uniform.Default))
}

func valueType(t wasmbin.ValueType) string {
	if t == wasmbin.I64 {
		return "bigint"
	}
	return "number"
}

// parameters follows any that are given with a signature's. A name shows the type that `number` hides.
func parameters(signature wasmbin.Signature, first ...string) string {
	for i, t := range signature.Params {
		first = append(first, fmt.Sprintf("%s_%d: %s", t, i, valueType(t)))
	}
	return strings.Join(first, ", ")
}

// converter spells a function that converts its arguments as the engine would, and passes them to
// `call`. A wrong type then fails before the module is entered. Engines inline this, unlike a loop over the types.
func converter(signature wasmbin.Signature) string {
	var names, values []string
	for i, t := range signature.Params {
		name := fmt.Sprintf("p%d", i)
		value := "+" + name
		if t == wasmbin.I64 {
			value = "BigInt.asIntN(64, " + name + ")"
		}
		names, values = append(names, name), append(values, value)
	}
	return fmt.Sprintf("(%s) => call(%s)", strings.Join(names, ", "), strings.Join(values, ", "))
}

// result takes at most one, since no module has the multi-value feature.
func result(signature wasmbin.Signature) string {
	if len(signature.Results) == 0 {
		return "void"
	}
	return valueType(signature.Results[0])
}
