package policy

import (
	"strings"
	"testing"

	"rules_wasm_c/internal/wasmbin/assemble"
)

func renaming(from, to string) func(*module) { return func(m *module) { m.Function(from).Name = to } }

func withCode(name, code string) func(*module) {
	return func(m *module) { m.Function(name).Code = code }
}

func TestEachBreachOfTheContractIsReportedOnce(t *testing.T) {
	for want, change := range map[string]func(*module){
		"imports env.g":                     func(m *module) { m.Imports = []string{"\x03env\x01g\x03\x7f\x00"} },
		"no maximum":                        func(m *module) { m.Memories[0] = "\x00\x01" },
		"shared memory":                     func(m *module) { m.Memories[0] = "\x03\x01\x01" },
		"196608 bytes of memory":            func(m *module) { m.Memories[0] = "\x01\x01\x03" },
		"does not export its memory":        func(m *module) { m.Exports = nil },
		"start function":                    func(m *module) { m.Start = "\x01" },
		"exports _start":                    renaming("uniform_set_level", "_start"),
		"memory.grow":                       withCode("render", "\x40\x00"),
		"ref.is_null":                       withCode("render", "\xd1"),
		"tail calls":                        withCode("render", "\x12\x00"),
		"exports render as (i32) -> (i32)":  func(m *module) { m.Function("render").Results = "\x7f" },
		"computes input_bytes_cap":          withCode("input_bytes_cap", "\x01\x41\x01"),
		"must export input_ptr":             renaming("input_ptr", "other"),
		"must export output_bytes_cap":      renaming("output_bytes_cap", "other"),
		"must export output_content_type_p": renaming("output_content_type_ptr", "other"),
		"both input_bytes_cap and":          renaming("failure_modes_per_input_offset", "input_utf8_cap"),
		"in one data segment":               withCode("output_content_type_size", assemble.I32(4)),
		`content type "A/b"`:                func(m *module) { m.Data[0] = strings.Replace(m.Data[0], "a/b", "A/b", 1) },
		"inside its input region":           withCode("input_ptr", assemble.I32(0)),
		"past its initial memory":           withCode("input_ptr", assemble.I32(65500)),
		"too many for a 32-bit detail":      withCode("failure_modes_per_input_offset", assemble.I32(1<<30)),
		`the uniform "level_"`:              renaming("uniform_set_level", "uniform_set_level_"),
		"the contract needs (i32) -> (i32)": func(m *module) { m.Function("uniform_set_level").Results = "" },
		"two setters for the uniform level": func(m *module) {
			m.Functions = append(m.Functions, assemble.Function{Name: "uniform_set_level__2", Params: "\x7f", Results: "\x7f"})
		},
	} {
		m := assemble.Component()
		change(&m)
		if err := CheckContract(m.Bytes(), 131072); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v; want only %q", err, want)
		}
	}
}

func TestTheContractAllowsWhatOurRulesDoNotWrite(t *testing.T) {
	m := assemble.Component()
	m.Custom, m.Memories[0] = "producers", "\x01\x01\x02"
	m.Functions = append(m.Functions, assemble.Function{Name: "extra"}, assemble.Function{Name: "uniform_set_x__v2", Params: "\x7c", Results: "\x7c"})
	if err := CheckContract(m.Bytes(), 0); err != nil {
		t.Error(err)
	}
}
