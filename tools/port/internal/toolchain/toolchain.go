// Package toolchain runs the wasm32 compiler and linker outside Bazel, from any folder.
package toolchain

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/configheader"
	"rules_wasm_c/internal/runspec"
)

// Toolchain has only absolute paths, so that it can be passed to another process as JSON.
type Toolchain struct {
	C, CXX                       []string // commands that lack only their input and output
	NM, Archiver, Linker, Helper string
	Libs                         map[Lib]*Files
	Definers                     map[string]Lib // by symbol
	Scratch                      string
}

// Files are a system library's part in a link, with those of the libraries that it adds to.
type Files struct{ Whole, Archives []string }

// spec is what toolchain_spec.bzl writes.
type spec struct {
	Toolchain
	Files map[string]runspec.File // by the path that the commands use
}

var flagWithPath = regexp.MustCompile(`^(-idirafter|-isystem|-I|)([^-].*)$`)

// Open lays the toolchain out in a scratch folder. Each compilation gets the flags.
func Open(scratch string, flags []string) (*Toolchain, error) {
	s, err := runspec.Read[spec]()
	if err != nil {
		return nil, err
	}
	t := &s.Toolchain
	t.Scratch = scratch
	if err := linkFiles(t.Home(), s.Files); err != nil {
		return nil, err
	}
	for _, program := range []*string{&t.NM, &t.Archiver, &t.Linker, &t.Helper} {
		*program = t.anchor(*program)
	}
	lists := [][]string{t.C, t.CXX}
	for _, files := range t.Libs {
		lists = append(lists, files.Whole, files.Archives)
	}
	for _, list := range lists {
		for i := range list {
			list[i] = t.anchor(list[i])
		}
	}
	// Objects link sooner than bitcode, and show the calls that only the code generator adds.
	quick := []string{"-O0", "-fno-lto"}
	t.C = slices.DeleteFunc(t.C, func(flag string) bool { return strings.HasSuffix(flag, "exceptions") })
	t.C, t.CXX = slices.Concat(t.C, quick, flags), slices.Concat(t.CXX, quick, flags)
	if err := t.Prober().Check(); err != nil {
		return nil, err
	}
	return t, t.readDefiners()
}

func linkFiles(folder string, files map[string]runspec.File) error {
	for name, file := range files {
		target, err := file.Path()
		if err != nil {
			return err
		}
		link := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(link), 0o777); err != nil {
			return err
		}
		if err := os.Symlink(target, link); err != nil {
			return err
		}
	}
	return nil
}

// Home is the folder that holds the programs and the system's headers.
func (t *Toolchain) Home() string { return filepath.Join(t.Scratch, "toolchain") }

// anchor makes the path in an argument absolute.
func (t *Toolchain) anchor(argument string) string {
	if match := flagWithPath.FindStringSubmatch(argument); match != nil {
		path := filepath.Join(t.Home(), match[2])
		if _, err := os.Stat(path); err == nil {
			return match[1] + path
		}
	}
	return argument
}

// Compiler returns the command for C or for C++.
func (t *Toolchain) Compiler(cxx bool) []string {
	if cxx {
		return slices.Clone(t.CXX)
	}
	return slices.Clone(t.C)
}

// HeaderFolder is the one that has the C library's headers.
func (t *Toolchain) HeaderFolder() (last string) {
	for _, flag := range t.C {
		if folder, ok := strings.CutPrefix(flag, "-idirafter"); ok {
			last = folder
		}
	}
	return last
}

// Prober answers as wasm_config_header will. Only one may be in use at a time.
func (t *Toolchain) Prober() configheader.Prober {
	return configheader.Prober{Command: t.C, Scratch: t.Scratch, Link: configheader.Link{Linker: t.Linker, Libraries: t.inputs(Arena, C)}}
}
