// Package runspec reads what a rule has written for its executable; see go_runner.bzl.
package runspec

import (
	"errors"
	"os"

	"github.com/bazelbuild/rules_go/go/runfiles"

	"rules_wasm_c/internal/jsonfile"
)

const variable = "RULES_WASM_C_SPEC"

// Read decodes the spec of the running target.
func Read[T any]() (*T, error) {
	name := os.Getenv(variable)
	if name == "" {
		return nil, errors.New("this program is part of a rule; run that rule's target with bazel test or bazel run")
	}
	path, err := File(name).Path()
	if err != nil {
		return nil, err
	}
	return jsonfile.Read[T](path)
}

// File names a runfile.
type File string

// Path finds the file.
func (f File) Path() (string, error) { return runfiles.Rlocation(string(f)) }

// Read returns its content.
func (f File) Read() ([]byte, error) {
	path, err := f.Path()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
