package policy

import (
	"strings"
	"testing"

	"rules_wasm_c/internal/wasmbin/assemble"
)

type module = assemble.Module

func declarationOf(m module) *Declaration {
	declared := &Declaration{Memory: 65536, MaxSize: 400, Component: &Component{
		Input:      &Port{Capacity: 100},
		Output:     Port{Capacity: 200, ContentType: "a/b"},
		Uniforms:   []Uniform{{Key: "level", Type: "i32"}},
		Rejections: make([]Mode, 2),
	}}
	for _, function := range m.Functions {
		declared.Exports = append(declared.Exports, function.Name)
	}
	return declared
}

func inRender(code string) func(*module, *Declaration) {
	return func(m *module, _ *Declaration) { m.Function("render").Code = code + "\x42\x00" }
}

func body(name, code string) func(*module, *Declaration) {
	return func(m *module, _ *Declaration) { m.Function(name).Code = code }
}

func TestEachCheckCatchesAModuleThatBreaksIt(t *testing.T) {
	sized, i32 := assemble.Sized, assemble.I32
	for want, breakIt := range map[string]func(*module, *Declaration){
		"imports env.g": func(m *module, _ *Declaration) { m.Imports = []string{sized("env") + sized("g") + "\x03\x7f\x00"} },
		"imports env.memory": func(m *module, _ *Declaration) {
			m.Imports, m.Memories = []string{sized("env") + sized("memory") + "\x02\x01\x01\x01"}, nil
		},
		"`import_memory` is set":          func(_ *module, d *Declaration) { d.ImportMemory = true },
		"exports extra":                   func(m *module, _ *Declaration) { m.Functions = append(m.Functions, assemble.Function{Name: "extra"}) },
		"does not export absent":          func(_ *module, d *Declaration) { d.Exports = append(d.Exports, "absent") },
		"does not export its memory":      func(m *module, _ *Declaration) { m.Exports = nil },
		"exports render as (i32) -> (i32": func(m *module, _ *Declaration) { m.Function("render").Results = "\x7f" },
		"exports uniform_set_level as":    func(m *module, _ *Declaration) { m.Function("uniform_set_level").Params = "\x7d" },
		"exports input_ptr as":            func(m *module, _ *Declaration) { m.Function("input_ptr").Results = "\x7e" },
		"must export input_ptr as a function": func(m *module, _ *Declaration) {
			m.Function("input_ptr").Name, m.Globals = "other", []string{"\x7f\x00" + i32(1024) + "\x0b"}
			m.Exports = append(m.Exports, sized("input_ptr")+"\x03\x00")
		},
		"has 2 memories":           func(m *module, _ *Declaration) { m.Memories = append(m.Memories, "\x01\x01\x01") },
		"no maximum":               func(m *module, _ *Declaration) { m.Memories[0] = "\x00\x01" },
		"maximum of 131072":        func(m *module, _ *Declaration) { m.Memories[0] = "\x01\x01\x02" },
		"starts with 131072":       func(m *module, _ *Declaration) { m.Memories[0] = "\x01\x02\x02" },
		"shared memory":            func(m *module, _ *Declaration) { m.Memories[0] = "\x03\x01\x01" },
		"start function":           func(m *module, _ *Declaration) { m.Start = "\x00" },
		"computes input_bytes_cap": body("input_bytes_cap", i32(50)+i32(50)+"\x6a"),
		"output_bytes_cap = 201":   body("output_bytes_cap", i32(201)),
		"per_input_offset = 3":     body("failure_modes_per_input_offset", i32(3)),
		"in one data segment":      body("output_content_type_ptr", i32(17)),
		"past its initial memory":  body("input_ptr", i32(65500)),
		"inside its input region":  body("input_ptr", i32(18)),
		"too many for a 32-bit":    func(_ *module, d *Declaration) { d.Component.Input.Capacity = 1 << 31 },
		"memory.grow":              inRender("\x00\x40\x00"),
		"feature simd128":          inRender("\xfd\x0c" + strings.Repeat("\x06", 16) + "\x1a"),
		"feature bulk-memory":      inRender("\x00\xfc\x0b\x00"),
		"feature sign-ext":         inRender("\x00\xc0"),
		"feature nontrapping":      inRender("\x00\xfc\x00"),
		"feature reference-types":  inRender("\x00\xd1"),
		"(atomics)":                inRender("\xfe\x03\x00"),
		"(exception handling)":     inRender("\x06\x40\x0b"),
		"(tail calls)":             inRender("\x12\x00"),
		"(typed function":          inRender("\x14\x00"),
		"(relaxed SIMD)":           inRender("\xfd\x80\x02"),
		"over its budget of 400":   inRender(strings.Repeat("\x01", 200)),
		`section "producers"`:      func(m *module, _ *Declaration) { m.Custom = "producers" },
		`section ".debug_info"`:    func(m *module, _ *Declaration) { m.Custom = ".debug_info" },
		`section "name"`:           func(m *module, _ *Declaration) { m.Custom = "name" },
		"computes output_bytes_cap": func(m *module, _ *Declaration) {
			m.Globals, m.Function("output_bytes_cap").Code = []string{"\x7f\x01" + i32(200) + "\x0b"}, "\x23\x00"
		},
	} {
		m := assemble.Component()
		declared := declarationOf(m)
		breakIt(&m, declared)
		if err := Check(m.Bytes(), declared); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want an error with %q", err, want)
		}
	}
}

func TestWhatIsDeclaredPasses(t *testing.T) {
	for name, change := range map[string]func(*module, *Declaration){
		"as it is": func(*module, *Declaration) {},
		"a getter that reads a constant": func(m *module, _ *Declaration) {
			m.Globals, m.Function("output_bytes_cap").Code = []string{"\x7f\x00" + assemble.I32(200) + "\x0b"}, "\x23\x00"
		},
		"growth": func(m *module, d *Declaration) {
			inRender("\x00\x40\x00")(m, d)
			m.Memories[0], d.MaxMemory = "\x01\x01\x02", 131072
		},
		"banned bytes inside an immediate": func(m *module, d *Declaration) {
			inRender("\xfd\x0c"+strings.Repeat("\x40\xfe", 8)+"\x1a")(m, d)
			d.Features = []string{"simd128"}
		},
		"names in a debug build": func(m *module, d *Declaration) { m.Custom, d.Debug, d.MaxSize = "name", true, 1 },
	} {
		m := assemble.Component()
		declared := declarationOf(m)
		change(&m, declared)
		if err := Check(m.Bytes(), declared); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// FuzzCheck covers the whole of wasmbin's parser too.
func FuzzCheck(f *testing.F) {
	m := assemble.Component()
	f.Add(m.Bytes())
	m.Custom, m.Start, m.Globals = "name", "\x01", []string{"\x7f\x00\x41\x01\x0b"}
	m.Function("render").Code = "\x02\x40\x0e\x01\x00\x00\x0b\x10\x01\x11\x00\x00\xfd\x54\x00\x00\x01\xfc\x0a\x00\x00"
	f.Add(m.Bytes())
	f.Fuzz(func(t *testing.T, binary []byte) {
		if Check(binary, declarationOf(m)) == nil && !strings.Contains(string(binary), "a/b") {
			t.Error("a module without its content type passed")
		}
		if CheckContract(binary, 0) == nil && !strings.Contains(string(binary), "render") {
			t.Error("a module without render keeps the contract")
		}
	})
}
