// Package api is the action that comes before the link of a module with `api`, or with patterns in `exports`.
package api

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi/binding"
	"rules_wasm_c/internal/capi/header"
	"rules_wasm_c/internal/capi/hint"
	"rules_wasm_c/internal/selection"
)

// Request is what api.bzl writes.
type Request struct {
	Compiler, Headers []string
	NM                string
	Libraries         []string // of srcs and deps
	Hints             []hint.Entry
	Exports, Patterns []string
	Allocator         bool // whether `libs` has one
	Outputs           struct{ Exports, Model, Glue string }
}

// Write writes the linker's flags, the model and the glue.
func Write(request *Request) error {
	defined, err := selection.Functions(request.NM, request.Libraries)
	if err != nil {
		return err
	}
	bound := &binding.Binding{}
	if len(request.Headers) > 0 {
		bound, err = request.bind(defined)
	} else {
		bound.Exports, err = binding.Select(nil, request.Patterns, slices.Sorted(maps.Keys(defined)))
	}
	if err != nil {
		return err
	}
	var flags strings.Builder
	for _, name := range bound.Exports {
		// The policy check says so if one that `exports` names is missing.
		if !slices.Contains(request.Exports, name) {
			flags.WriteString("--export=" + name + "\n")
		}
	}
	model, err := json.MarshalIndent(bound.API, "", " ")
	return errors.Join(err,
		os.WriteFile(request.Outputs.Exports, []byte(flags.String()), 0o666),
		os.WriteFile(request.Outputs.Model, model, 0o666),
		os.WriteFile(request.Outputs.Glue, []byte(bound.Glue), 0o666))
}

func (r *Request) bind(defined map[string]bool) (*binding.Binding, error) {
	scratch, err := os.MkdirTemp(filepath.Dir(r.Outputs.Model), "api")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	return binding.Bind(&binding.Request{
		Reader:   &header.Reader{Compiler: r.Compiler, Headers: r.Headers, Scratch: scratch},
		Hints:    r.Hints,
		Exports:  r.Exports,
		Patterns: r.Patterns,
		Defined:  defined,
		Heap:     r.Allocator || defined["malloc"] && defined["free"],
	})
}
