package qip

import (
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/internal/wasmbin/assemble"
)

// echoStage gives its input back. Each side is "bytes" or "utf8", and perhaps a
// space and a content type; an empty input makes a generator.
func echoStage(t *testing.T, ports string) Stage {
	m := assemble.Component()
	m.Function("render").Code = assemble.I32(1024) + "\xad\x42\x20\x86\x20\x00\xad\x84"
	m.Function("uniform_set_level").Name += "__reserved"
	input, output, _ := strings.Cut(ports, ">")
	m.Functions = slices.DeleteFunc(m.Functions, func(f assemble.Function) bool {
		return strings.HasPrefix(f.Name, "output_") || f.Name == "input_bytes_cap" || (f.Name == "input_ptr" && input == "")
	})
	getter := func(name string, value int32) {
		m.Functions = append(m.Functions, assemble.Function{Name: name, Results: "\x7f", Code: assemble.I32(value)})
	}
	for side, port := range map[string]string{"input": input, "output": output} {
		kind, contentType, _ := strings.Cut(port, " ")
		if kind != "" {
			getter(side+"_"+kind+"_cap", 100)
		}
		if address := int32(100 * len(m.Data)); contentType != "" {
			m.Data = append(m.Data, "\x00"+assemble.I32(address)+"\x0b"+assemble.Sized(contentType))
			getter(side+"_content_type_ptr", address)
			getter(side+"_content_type_size", int32(len(contentType)))
		}
	}
	return Stage{Name: "stage", Instance: instantiate(t, m), Uniforms: Uniforms{"level": "1"}}
}

func TestPipelinesFollowTheContractsRulesForTypes(t *testing.T) {
	for _, c := range []struct{ stages, input, wantType, wantError string }{
		{"bytes a/a>bytes b/b | bytes b/b>bytes c/c", "\xff", "c/c", ""},
		{"bytes a/a>bytes b/b | bytes a/a>bytes", "", "", "takes a/a, but stage gives b/b"},
		{"bytes>bytes | bytes a/a>bytes", "", "", "no declared type"},
		{"bytes a/a>bytes | bytes>bytes | bytes a/a>bytes", "x", "a/a", ""},
		{"utf8>utf8 a/a | utf8>utf8 | bytes a/a>bytes", "é", "a/a", ""},
		{"bytes>bytes a/a | bytes>utf8 | utf8 a/a>utf8", "", "", "no declared type"},
		{"bytes>bytes a/a;x=1;y=2 | bytes a/a;x=1;z=3>bytes b/b", "x", "b/b", ""},
		{"bytes>bytes a/a;x=1 | bytes a/a;x=2>bytes", "", "", "takes a/a;x=2"},
		{"bytes>bytes | utf8>utf8", "é", "", ""},
		{"bytes>bytes | utf8>utf8", "\xff", "", "which its input is not"},
		{"bytes>utf8", "\xff", "", "which its output is not"},
		{">bytes a/a | bytes a/a>bytes", "", "a/a", ""},
		{"bytes>bytes | >bytes", "", "", "can only start"},
	} {
		var stages []Stage
		for ports := range strings.SplitSeq(c.stages, " | ") {
			stages = append(stages, echoStage(t, ports))
		}
		var output []byte
		pipeline, err := NewPipeline(t.Context(), stages...)
		if err == nil {
			output, err = pipeline.Render(t.Context(), []byte(c.input))
		}
		if c.wantError != "" {
			if err == nil || !strings.Contains(err.Error(), c.wantError) {
				t.Errorf("%s: got %v; want %q", c.stages, err, c.wantError)
			}
		} else if err != nil || string(output) != c.input || pipeline.Output.ContentType != c.wantType {
			t.Errorf("%s: got %q from %+v, %v", c.stages, output, pipeline, err)
		}
	}
}
