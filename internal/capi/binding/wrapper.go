package binding

import (
	"fmt"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/capi/header"
)

// write finishes the model, and writes a wrapper unless a host can call the C function itself.
func (c *call) write() {
	c.model.Results = valuesOf(c.outputs)
	c.model.Wrapped = c.model.Wrapped || len(c.before)+len(c.details)+len(c.later)+len(c.filled) > 0 || c.fails != "" ||
		slices.ContainsFunc(c.outputs, func(o *output) bool { return o.Sized || o.free != "" || o.Type.Kind == capi.Record && !o.Type.Nullable })
	if !c.model.Wrapped {
		return
	}
	c.model.Export = capi.Prefix + "call_" + c.function

	invocation := fmt.Sprintf("(%s)(%s);", c.function, strings.Join(c.passed, ", "))
	if c.result.Kind != header.Void {
		invocation = cType(c.result.Type) + " " + resultVariable + " = " + invocation
	}
	body := slices.Concat(c.before, c.later, c.allocation(), []string{invocation})
	if c.fails != "" {
		body = append(body, c.onFailure()...)
	}
	c.glue.define(c.function, "int", c.model.Export, c.wire, append(body, c.onSuccess()...))
}

func (c *call) onFailure() []string {
	code, message := "0", "0"
	if c.result.Kind == header.Number {
		code = resultVariable
	}
	if text := c.result.words["message"]; text != "" {
		message = "WASM_API_MESSAGE(" + c.expression(text) + ")"
	}
	body := []string{"if " + c.fails + " {", "static char message[256];", "message[0] = 0;", "const char* text = " + message + ";"}
	details := slices.DeleteFunc(slices.Clone(c.details), func(o *output) bool { return o.Value == nil })
	for _, o := range details {
		body = append(body, fmt.Sprintf("%s = %s;", o.variable, strings.TrimSuffix(o.variable, "_detail")))
	}
	puts, _ := c.glue.layOut(details, capi.ValuesOffset)
	c.model.Details = valuesOf(details)
	// The caller gets no result, so nothing else could free one.
	return slices.Concat(body, puts, c.release("failed", c.destroyer), []string{fmt.Sprintf("return wasm_api_fail(text, (long long)%s);", code), "}"})
}

func (c *call) onSuccess() (body []string) {
	outputs := slices.Clone(c.outputs)
	counts := map[*capi.Parameter]*output{}
	for i, parameter := range c.model.Parameters {
		if count := c.filled[parameter]; count != "" {
			counts[parameter] = &output{Value: &capi.Value{Type: capi.Scalar(capi.U32)}, variable: fmt.Sprintf("$filled%d", i)}
			body = append(body, fmt.Sprintf("const size_t %s = wasm_api_length(%s);", counts[parameter].variable, count))
			outputs = append(outputs, counts[parameter])
		}
	}
	puts, _ := c.glue.layOut(outputs, capi.ValuesOffset)
	for parameter, count := range counts {
		parameter.Filled = count.Offset
	}
	return slices.Concat(body, puts, c.release("done", func(o *output) string { return o.free }), []string{"return 0;"})
}

// destroyer is the function that frees a result, if one does.
func (c *call) destroyer(o *output) string {
	if o == c.made {
		return "free" // The library has not set it up.
	}
	if o.Value == nil || o.Type.Kind != capi.Opaque || o.Borrowed || c.destructors[o.Type.Name] == "" {
		return o.free
	}
	return destroyPrefix + o.Type.Name
}

// release writes the function that frees what the host will have read, and returns the C that arms it.
func (c *call) release(when string, freer func(*output) string) (arm []string) {
	// To free one may call back, and another call may then use the same places.
	var take, free []string
	for _, o := range slices.Concat(c.outputs, c.details) {
		if function, n := freer(o), len(arm); function != "" {
			arm = append(arm, fmt.Sprintf("wasm_api_owned[%d] = (void*)%s;", n, o.variable))
			take = append(take, fmt.Sprintf("void* const $%[1]d = wasm_api_owned[%[1]d];", n))
			free = append(free, fmt.Sprintf("if ($%[1]d) %[2]s($%[1]d);", n, function))
		}
	}
	if len(arm) == 0 {
		return nil
	}
	name := capi.Prefix + when + "_" + c.function
	c.glue.define(c.function, "static void", name, nil, append(take, free...))
	c.model.Releases, c.glue.mostOwned = true, max(c.glue.mostOwned, len(arm))
	return append(arm, "wasm_api_pending = "+name+";")
}
