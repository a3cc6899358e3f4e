// Package binding decides how each C function looks to a host, and writes the glue that makes it so.
// It never guesses: where neither the header nor a hint is certain, it reports a Problem.
package binding

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/capi/header"
	"rules_wasm_c/internal/capi/hint"
	"rules_wasm_c/internal/policy"
)

// Request is what a module states, and what its libraries define.
type Request struct {
	Reader            *header.Reader
	Hints             []hint.Entry
	Exports, Patterns []string
	Defined           map[string]bool // the functions of srcs and deps
	Heap              bool            // whether the module has malloc
}

// Binding is the outcome.
type Binding struct {
	API     *capi.API
	Glue    string   // C
	Exports []string // symbols
}

// Problem is a part of a function that has no certain reading.
type Problem struct {
	Function, Why string
	Key           string   // of the hints
	Choices       []string // their texts
}

func (p *Problem) Error() string {
	text := p.Function + ": " + p.Why + ". Add to `api_hints` the one that is true:\n"
	if len(p.Choices) == 0 {
		text = p.Function + ": " + p.Why + ". Change that, or add to `api_hints`:\n"
	}
	for _, choice := range p.Choices {
		text += fmt.Sprintf("    %q: %q,\n", p.Key, choice)
	}
	return text + fmt.Sprintf("    %q: \"raw\",  # To leave it untyped.", p.Function)
}

// Problems are all those of a module.
type Problems []*Problem

func (p Problems) Error() string {
	texts := make([]string, len(p))
	for i, problem := range p {
		texts[i] = problem.Error()
	}
	return "the headers do not say all that a typed call needs.\n" + strings.Join(texts, "\n")
}

type binder struct {
	*Request
	hints *hint.Hints
	api   *capi.API

	records     map[*header.Record]*recordReading
	destructors map[string]string // by handle
	glue        glue
	problems    Problems
}

// Bind reads the headers. If they leave something open, the error is Problems.
func Bind(request *Request) (*Binding, error) {
	hints, err := hint.Parse(request.Hints)
	if err != nil {
		return nil, err
	}
	declared, err := request.Reader.Read()
	if err != nil {
		return nil, err
	}
	b := &binder{Request: request, hints: hints, api: &capi.API{}, records: map[*header.Record]*recordReading{}, destructors: map[string]string{}}
	functions, err := b.exported(declared.Functions)
	if err != nil {
		return nil, err
	}
	calls := b.readAll(functions)
	b.freeMadeStructs(calls)
	if len(b.problems) > 0 {
		return nil, b.problems
	}
	if err := hints.Unused(); err != nil {
		return nil, err
	}
	for _, c := range calls {
		c.write()
	}
	b.addConstants(declared, functions)
	// The library has these too, since it includes the same headers.
	for _, symbol := range declared.Symbols {
		fmt.Fprintf(&b.glue.preamble, "#pragma weak %s\n", symbol)
	}
	return b.finish(functions)
}

// Select returns the names that `exports` has. A pattern that matches none is an error.
func Select(exports, patterns, names []string) (selected []string, err error) {
	for _, pattern := range patterns {
		if !slices.ContainsFunc(names, func(name string) bool { return policy.Matches([]string{strings.TrimPrefix(pattern, "-")}, name) }) {
			err = errors.Join(err, fmt.Errorf("`exports` has %q, which matches no function that `srcs` or `deps` defines and, with `api`, a header declares. Correct it, or take it out", pattern))
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(exports, name) && !policy.Matches(patterns, name) }), err
}

func (b *binder) exported(declared []*header.Function) ([]*header.Function, error) {
	var names []string
	for _, f := range declared {
		if slices.Contains(b.Exports, f.Name) || f.Static && b.Reader.IsListed(f.File) || !f.Static && b.Defined[f.Name] {
			names = append(names, f.Name)
		}
	}
	selected, err := Select(b.Exports, b.Patterns, names)
	return slices.DeleteFunc(slices.Clone(declared), func(f *header.Function) bool { return !slices.Contains(selected, f.Name) }), err
}

func (b *binder) readAll(functions []*header.Function) (calls []*call) {
	for _, f := range functions {
		// The allocator is the host's to call, though stdlib.h declares it.
		if b.hints.Find([]string{f.Name}, hint.Whole).Has("raw") || f.Name == "malloc" || f.Name == "free" {
			continue
		}
		if f.Type.Variadic {
			if slices.Contains(b.Exports, f.Name) {
				b.problems = append(b.problems, &Problem{Function: f.Name, Why: "it is variadic, so only a C function of your own can give it fixed types"})
			}
			continue
		}
		calls = append(calls, b.readCall(f))
	}
	return calls
}

func (b *binder) addConstants(declared *header.Declarations, functions []*header.Function) {
	// A library's constants often stand in a header beside those of its functions. The system's headers lie elsewhere.
	folders := map[string]bool{}
	for _, f := range functions {
		folders[filepath.Dir(f.File)] = folders[filepath.Dir(f.File)] || f.Static || b.Defined[f.Name]
	}
	isPublic := func(file string) bool { return b.Reader.IsListed(file) || folders[filepath.Dir(file)] }
	add := func(c *header.Constant, t *capi.Type) {
		// A macro often repeats a member of an enum, for #ifdef.
		if c.Kind != "" && !slices.ContainsFunc(b.api.Constants, func(other capi.Constant) bool { return other.Name == c.Name }) {
			b.api.Constants = append(b.api.Constants, capi.Constant{Name: c.Name, Comment: c.Comment, Type: cmp.Or(t, &capi.Type{Kind: c.Kind}), Value: c.Value})
		}
	}
	for _, enum := range declared.Enums {
		if isPublic(enum.File) || slices.ContainsFunc(b.api.Enums, func(used *capi.Enum) bool { return used.Name == enum.Name }) {
			var t *capi.Type
			if enum.Name != "" {
				t = b.number(&header.Type{Enum: enum})
			}
			for _, member := range enum.Members {
				add(member, t)
			}
		}
	}
	for _, macro := range declared.Macros {
		if isPublic(macro.File) {
			add(macro, nil)
		}
	}
}

func (b *binder) finish(functions []*header.Function) (*Binding, error) {
	result := &Binding{API: b.api}
	for _, f := range functions {
		if !f.Static {
			result.Exports = append(result.Exports, f.Name)
		} else if !f.Type.Variadic {
			b.glue.exportStatic(f)
		}
	}
	for _, f := range b.api.Functions {
		if f.Wrapped {
			result.Exports, b.api.HasArea = append(result.Exports, f.Export), true
		}
		if index := slices.IndexFunc(f.Parameters, needsMemory); index >= 0 {
			if b.api.Allocates, b.api.HasArea = true, true; !b.Heap {
				return nil, fmt.Errorf("%s takes `%s`, for which a host needs malloc. Add @rules_wasm_c//wasm_rules/libs:arena to `libs`, and set `max_memory`", f.Name, f.Parameters[index].Name)
			}
		}
	}
	if b.api.Allocates {
		result.Exports = append(result.Exports, "malloc", "free")
	}
	if b.api.HasArea {
		result.Exports = append(result.Exports, capi.AreaExport, capi.ReleaseExport)
	}
	for _, handle := range b.api.Handles {
		if handle.Destructor = b.destructors[handle.Name]; handle.Destructor != "" {
			b.glue.addDestroyer(handle.Name, b.api.Function(handle.Destructor))
		}
	}
	b.api.Scratch = align(max(b.glue.valuesEnd, capi.ValuesOffset), 16)
	result.Glue = b.glue.source(b.Reader.Includes(), b.api.Scratch+capi.ScratchSize)
	return result, nil
}

// needsMemory is true of what may be too long for the scratch room.
func needsMemory(p *capi.Parameter) bool {
	return p.Type.Kind == capi.Text || p.Type.Kind == capi.Array || p.Type.Kind == capi.Record
}

func align(offset, unit uint32) uint32 { return (offset + unit - 1) / unit * unit }
