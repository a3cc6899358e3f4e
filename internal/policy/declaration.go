// Package policy holds a module to what its BUILD target declares.
package policy

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
)

// Declaration is what a target states about its module. The rules write it as
// JSON, and the link, the check and the tests all read that one file.
type Declaration struct {
	Label        string     `json:"label"`
	Exports      []string   `json:"exports"`
	Patterns     []string   `json:"patterns"` // the other entries of `exports`
	API          bool       `json:"api"`      // may also export and import what the glue of typed calls does
	Imports      []string   `json:"imports"`
	WASI         bool       `json:"wasi"` // may import any of WASI preview 1
	Features     []string   `json:"features"`
	Memory       uint64     `json:"memory"`     // bytes; 0 for what data and stack need
	MaxMemory    uint64     `json:"max_memory"` // bytes; 0 for no growth
	ImportMemory bool       `json:"import_memory"`
	Stack        uint64     `json:"stack"`
	MaxSize      uint64     `json:"max_size"` // 0 for no budget
	Debug        bool       `json:"debug"`    // keeps names and DWARF, and has no budget
	Component    *Component `json:"component"`
}

// Matches reports whether the patterns take a name. One that starts with - takes out what an earlier one has matched.
func Matches(patterns []string, name string) (taken bool) {
	for _, entry := range patterns {
		pattern, negative := strings.CutPrefix(entry, "-")
		if ok, _ := path.Match(pattern, name); ok {
			taken = !negative
		}
	}
	return taken
}

// MayExport reports whether the declaration permits a function or a variable.
func (d *Declaration) MayExport(name string) bool {
	return slices.Contains(d.Exports, name) || Matches(d.Patterns, name) || d.API && (name == "malloc" || name == "free" || strings.HasPrefix(name, capi.Prefix))
}

// Component is the part of a declaration that qip_component adds.
type Component struct {
	Input      *Port     `json:"input"` // nil for a generator
	Output     Port      `json:"output"`
	Uniforms   []Uniform `json:"uniforms"`
	Rejections []Mode    `json:"rejections"` // by number
	// BuffersSize is that of the input and the output together, if they lie in front of the heap and not in static data.
	BuffersSize uint32 `json:"buffers_size"`
	// Growing is set if the host grows memory for the input, and the component for the rest.
	Growing bool `json:"growing"`
}

// Mode is a reason for a rejection.
type Mode struct {
	Name    string `json:"name"`
	Meaning string `json:"meaning"`
	// More exact meanings, if it has them, by the offset in the input.
	AtStart string `json:"at_start"`
	Within  string `json:"within"`
	AtEnd   string `json:"at_end"`
}

// At returns the meaning for an offset in an input of a size.
func (m Mode) At(offset, size uint32) string {
	switch offset {
	case size:
		return cmp.Or(m.AtEnd, m.Meaning)
	case 0:
		return cmp.Or(m.AtStart, m.Meaning)
	}
	return cmp.Or(m.Within, m.Meaning)
}

// Port describes a component's input or output.
type Port struct {
	Capacity    uint32 `json:"capacity"`
	ContentType string `json:"content_type"`
	UTF8        bool   `json:"utf8"`
}

// Uniform is a numeric setting.
type Uniform struct {
	Key  string `json:"key"`
	Type string `json:"type"` // i32, i64, f32 or f64
	Kind string `json:"kind"` // range, flag or bits
	// As decimal text, since no one number type holds them all.
	Default string `json:"default"`
	Min     string `json:"min"`
	Max     string `json:"max"`
}

// CapacityGetter names the export that gives the capacity of side, "input" or "output".
func (p Port) CapacityGetter(side string) string {
	if p.UTF8 {
		return side + "_utf8_cap"
	}
	return side + "_bytes_cap"
}
