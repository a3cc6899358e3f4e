// Package standin is the compiler that a library's own build sees. It works in two phases.
//
// While the build is configured, it compiles each probe, and fails a link unless each symbol links in a module.
// After Defer, an object file only records its command, so the build takes no time and its
// libraries say what they are made of. In both phases a program is a script, which is linked
// with libs:wasi and run in wazero only if the build runs it.
package standin

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/tools/port/internal/toolchain"
)

// verb is the first argument with which the scripts call this program again.
const verb = "--stand-in"

// Standin is the tools for one run of a build.
type Standin struct {
	Toolchain *toolchain.Toolchain
	Folder    string
	Hosted    bool // whether a probe finds the functions that only libs:no_host has
	Extended  bool // whether the headers declare POSIX to a probe that asks for ISO C alone
}

// The programs, as Tool takes them.
const (
	CC     = "wasm-cc"
	CXX    = "wasm-c++"
	LD     = "wasm-ld"
	AR     = "wasm-ar"
	Ranlib = "wasm-ranlib"
	NM     = "wasm-nm"
	Strip  = "wasm-strip"
	runner = "wasm-run"
)

// Tool returns the path of a program.
func (s *Standin) Tool(name string) string { return filepath.Join(s.Folder, "bin", name) }

// Sysroot has the C library's headers and, as musl does, an empty archive for each of the names that it answers to.
func (s *Standin) Sysroot() string { return filepath.Join(s.Folder, "sysroot") }

var systemLibraries = strings.Fields("c m dl rt pthread util resolv atomic c++ c++abi stdc++")

// Install writes the programs into the folder.
func (s *Standin) Install() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	spec, err := json.Marshal(s)
	if err != nil {
		return err
	}
	specFile, lib := filepath.Join(s.Folder, "standin.json"), filepath.Join(s.Sysroot(), "lib")
	problems := []error{
		os.MkdirAll(s.Tool(""), 0o777),
		os.MkdirAll(s.objects(), 0o777),
		os.MkdirAll(lib, 0o777),
		os.Symlink(s.Toolchain.HeaderFolder(), filepath.Join(s.Sysroot(), "include")),
		os.WriteFile(specFile, spec, 0o666),
	}
	for name, command := range map[string][]string{
		CC:     {self, verb, specFile, CC},
		CXX:    {self, verb, specFile, CXX},
		runner: {self, verb, specFile, runner},
		LD:     {s.Toolchain.Linker},
		AR:     {s.Toolchain.Archiver},
		NM:     {s.Toolchain.NM},
		Ranlib: {"true"},
		Strip:  {"true"},
		// A makefile would run this machine's when it installs.
		"ldconfig": {"true"},
	} {
		script := "#!/bin/sh\nexec"
		for _, word := range command {
			script += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		problems = append(problems, os.WriteFile(s.Tool(name), []byte(script+" \"$@\"\n"), 0o777))
	}
	for _, name := range systemLibraries {
		problems = append(problems, os.WriteFile(filepath.Join(lib, "lib"+name+".a"), []byte(archiveMagic), 0o666))
	}
	return errors.Join(problems...)
}

func (s *Standin) objects() string { return filepath.Join(s.Folder, "objects") }

func (s *Standin) mark(name string) error {
	return os.WriteFile(filepath.Join(s.Folder, name), nil, 0o666)
}

func (s *Standin) isMarked(name string) bool {
	_, err := os.Stat(filepath.Join(s.Folder, name))
	return err == nil
}

// Defer starts the second phase.
func (s *Standin) Defer() error { return s.mark("deferring") }

// HidAFunction reports whether a probe would have had another answer if Hosted were set.
func (s *Standin) HidAFunction() bool { return s.isMarked("hid") }

// HidPOSIX reports whether a probe might have had another answer if Extended were set.
func (s *Standin) HidPOSIX() bool { return s.isMarked("strict") }

// MainIfCalled does not return if one of the scripts has started this process.
func MainIfCalled() {
	if len(os.Args) < 4 || os.Args[1] != verb {
		return
	}
	tool, arguments := os.Args[3], os.Args[4:]
	s, err := jsonfile.Read[Standin](os.Args[2])
	code := 0
	if err == nil && tool == runner {
		code, err = s.run(arguments)
	} else if err == nil {
		err = s.compileAndLink(tool == CXX, arguments)
	}
	if exit, printed := err.(*exec.ExitError); printed {
		code = exit.ExitCode()
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "%s: error: %v\n", tool, err)
		code = 1
	}
	os.Exit(code)
}

// passThrough runs a command with this process's streams.
func passThrough(folder string, command []string) error {
	call := exec.Command(command[0], command[1:]...)
	call.Dir, call.Stdin, call.Stdout, call.Stderr = folder, os.Stdin, os.Stdout, os.Stderr
	return call.Run()
}
