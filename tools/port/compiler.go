package main

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/configheader"
	"rules_wasm_c/internal/runspec"
	"rules_wasm_c/internal/selection"
)

// treeLink is where the compiler finds the tree.
const treeLink = "tree/"

// toolchain is what toolchain_spec.bzl writes.
type toolchain struct {
	Compile []string
	NM      string
	Files   map[string]runspec.File // by the path that the commands use
}

// compiler runs the wasm32 toolchain in a folder that is laid out like an action's.
type compiler struct {
	configheader.Prober
	nm              string
	standardHeaders []string
}

// unit is the result of compiling one file.
type unit struct {
	selection.File
	included []string // files of the tree, in order
	search   search
}

func newCompiler(scratch, treeRoot string, o *options) (*compiler, error) {
	spec, err := runspec.Read[toolchain]()
	if err != nil {
		return nil, err
	}
	links := map[string]string{treeLink: treeRoot}
	for name, file := range spec.Files {
		if links[name], err = file.Path(); err != nil {
			return nil, err
		}
	}
	for name, target := range links {
		link := filepath.Join(scratch, name)
		if err := os.MkdirAll(filepath.Dir(link), 0o777); err != nil {
			return nil, err
		}
		if err := os.Symlink(target, link); err != nil {
			return nil, err
		}
	}
	for _, macro := range o.Defines {
		spec.Compile = append(spec.Compile, "-D"+macro)
	}
	for _, folder := range o.OtherHeaders {
		spec.Compile = append(spec.Compile, "-isystem", folder)
	}
	c := &compiler{Prober: configheader.Prober{Command: spec.Compile, Dir: scratch, Scratch: scratch}, nm: spec.NM}
	if err := c.Check(); err != nil {
		return nil, err
	}
	return c, c.findStandardHeaders()
}

// compile may be called concurrently. It compiles a header as C.
func (c *compiler) compile(name string, flags []string) (unit, error) {
	folder, err := os.MkdirTemp(c.Scratch, "unit")
	if err != nil {
		return unit{}, err
	}
	defer os.RemoveAll(folder)
	object, listing := filepath.Join(folder, "object"), filepath.Join(folder, "included")
	file, err := selection.ReadSymbols(&selection.SymbolsRequest{
		Path: name,
		Compile: slices.Concat(c.Command, flags, []string{
			// As in wasm_sources' check. With no limit, other errors cannot hide a missing header.
			"-O0", "-UNDEBUG", "-w", "-ferror-limit=0", "-fno-caret-diagnostics",
			"-Xclang", "-header-include-file", "-Xclang", listing, "-Xclang", "-sys-header-deps",
			"-x", "c", "-c", treeLink + name, "-o", object,
		}),
		Object: object,
		NM:     c.nm,
		Dir:    c.Dir,
	})
	if err != nil {
		return unit{}, err
	}
	included, err := os.ReadFile(listing)
	if err != nil && file.Error == "" {
		return unit{}, fmt.Errorf("the compiler did not list the headers of %s: %w", name, err)
	}
	u := unit{File: file}
	for line := range strings.SplitSeq(string(included), "\n") {
		if header, ok := strings.CutPrefix(path.Clean(line), treeLink); ok {
			u.included = append(u.included, header)
		}
	}
	return u, nil
}
