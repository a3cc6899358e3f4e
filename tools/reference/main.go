// Command reference writes docs/reference.md from the docstrings of the public rules.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"rules_wasm_c/internal/atomicfile"
)

const (
	pagePath = "docs/reference.md"
	refresh  = "bazel run //tools/reference"
)

var publicFiles = []string{"wasm_rules/defs.bzl", "wasm_rules/extensions.bzl"}

func main() {
	if err := run(os.Getenv("BUILD_WORKSPACE_DIRECTORY")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(workspace string) error {
	if workspace == "" {
		return errors.New("the checkout is unknown. Start this with " + refresh)
	}
	page, err := render(os.DirFS(workspace), publicFiles)
	if err != nil {
		return err
	}
	return atomicfile.Replace(filepath.Join(workspace, pagePath), []byte(page))
}
