package main

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/capi/binding"
	"rules_wasm_c/internal/capi/header"
	"rules_wasm_c/internal/capi/hint"
	"rules_wasm_c/tools/port/internal/recipe"
)

// typing is the `api` of the draft's module. It states only what is certain, and offers the rest in comments.
type typing struct {
	Headers     []string
	Raw         []untyped
	Destructors []string // functions that look like one
	Typed       int
	Allocates   bool
}

// untyped is a function that needs hints.
type untyped struct {
	Function string
	Choices  []string // a line for each open question
}

var destructorName = regexp.MustCompile(`(?i)free|destroy|delete|close|finalize|release`)

// findTyping returns nil if the headers are not C, or give no function a type.
func (p *planner) findTyping(result *plan) (*typing, error) {
	if !p.WantsModule || slices.ContainsFunc(result.Exports, isMangled) {
		return nil, nil
	}
	scratch, err := os.MkdirTemp(p.toolchain.Scratch, "api")
	if err != nil {
		return nil, err
	}
	command := p.compiler.command(recipe.Flags{Defines: result.Parts[0].Defines}, p.recipe.Includes, false)
	reader := &header.Reader{Compiler: command, Scratch: scratch, Dir: p.recipe.Root}
	if reader.Headers = headersThatCompile(*reader, result.PublicHeaders); len(reader.Headers) == 0 {
		return nil, nil
	}
	request := &binding.Request{Reader: reader, Exports: result.Exports, Defined: setOf(result.Exports), Heap: true}
	found := &typing{Headers: reader.Headers}
	bound, err := binding.Bind(request)
	if problems := (binding.Problems{}); errors.As(err, &problems) {
		found.Raw = leaveRaw(problems)
		for _, raw := range found.Raw {
			request.Hints = append(request.Hints, hint.Entry{Key: raw.Function, Text: "raw"})
		}
		bound, err = binding.Bind(request)
	}
	if err != nil || len(bound.API.Functions)+len(found.Raw) == 0 {
		return nil, err
	}
	found.Typed, found.Allocates = len(bound.API.Functions), bound.API.Allocates
	for _, f := range bound.API.Functions {
		if len(f.Parameters) == 1 && f.Parameters[0].Type.Kind == capi.Opaque && destructorName.MatchString(f.Name) {
			found.Destructors = append(found.Destructors, f.Name)
		}
	}
	return found, nil
}

// headersThatCompile leaves out any that is C++, or not for users to include. One that needs another goes after it.
func headersThatCompile(reader header.Reader, headers []string) (good []string) {
	compiles := func(names []string) bool {
		reader.Headers = names
		return reader.Check() == nil
	}
	if compiles(headers) {
		return headers
	}
	for _, name := range slices.Concat(headers, headers) {
		if more := append(slices.Clone(good), name); !slices.Contains(good, name) && compiles(more) {
			good = more
		}
	}
	return good
}

func leaveRaw(problems binding.Problems) (raw []untyped) {
	for _, problem := range problems {
		if len(raw) == 0 || raw[len(raw)-1].Function != problem.Function {
			raw = append(raw, untyped{Function: problem.Function})
		}
		line := strings.Join(problem.Choices, " | ")
		if line == "" {
			line = problem.Why
		} else if problem.Key != problem.Function {
			line = "For " + problem.Key + ", " + line
		}
		last := &raw[len(raw)-1]
		if line = strings.Join(strings.Fields(line), " "); !slices.Contains(last.Choices, line) {
			last.Choices = append(last.Choices, line)
		}
	}
	return raw
}
