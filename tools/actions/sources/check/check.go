// Package check compares the selection of a wasm_sources with what its roots need.
package check

import (
	"fmt"
	"strings"

	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/internal/runspec"
	"rules_wasm_c/internal/selection"
)

// Spec is what wasm_sources.bzl writes.
type Spec struct {
	Label    string
	Roots    []string
	Selected []string
	Symbols  []runspec.File
}

// Follow prints a summary. It is an error if the right selection cannot be known.
func (s *Spec) Follow() (*selection.Report, error) {
	var library []selection.File
	for _, symbols := range s.Symbols {
		path, err := symbols.Path()
		if err != nil {
			return nil, err
		}
		file, err := jsonfile.Read[selection.File](path)
		if err != nil {
			return nil, err
		}
		library = append(library, *file)
	}
	report := selection.Follow(library, s.Selected, s.Roots)
	fmt.Print(report.Summary())
	if report.Incomplete {
		return nil, fmt.Errorf("%s:\n%s", s.Label, strings.Join(report.Problems, "\n"))
	}
	return &report, nil
}
