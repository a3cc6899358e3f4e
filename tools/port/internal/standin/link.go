package standin

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/linkprobe"
	"rules_wasm_c/tools/port/internal/ccargs"
	"rules_wasm_c/tools/port/internal/toolchain"
)

// Code takes what ISO C has for granted, and so do probes for other things.
var isoFunction = regexp.MustCompile(`^(std(in|out|err)|v?f?w?(printf|scanf)|f(open|reopen|close|flush|read|write|seek|tell|[gs]etpos|eof|error)|` +
	`f?(get|put)w?(c|s|char)|ungetw?c|clearerr|rewind|perror|setv?buf|remove|rename|tmpfile|tmpnam|` +
	`_?exit|_Exit|getenv|system|time|clock|signal|raise)$`)

var library = regexp.MustCompile(`\.(a|so(\.\d+)*)$`)

// link writes a program or a shared library: a script of records.
func (s *Standin) link(c *call) error {
	deferred := s.defers(c)
	var records []record
	for _, command := range c.commands {
		r := record{Command: &command}
		if !deferred {
			object, err := s.compile(&command)
			if err != nil {
				return err
			}
			r = record{Object: object}
		}
		records = append(records, r)
	}
	inputs, err := s.inputsOf(c, deferred)
	if err != nil {
		return err
	}
	records = append(records, inputs...)

	program := append([]byte("#!/bin/sh\nexec '"+s.Tool(runner)+"' \"$0\" \"$@\"\n"), encode(records...)...)
	if !deferred {
		if err := s.checkSymbols(records); err != nil {
			return err
		}
		// CMake reads its answers from the strings of a program.
		for _, r := range records {
			if content, err := os.ReadFile(r.Object); err == nil {
				program = append(program, content...)
			}
		}
	}
	output := cmp.Or(c.output, "a.out")
	if output == os.DevNull {
		return nil
	}
	os.Remove(output) // An old file would keep its mode.
	return os.WriteFile(output, program, 0o777)
}

// inputsOf has a record for each object and library of a link.
func (s *Standin) inputsOf(c *call, deferred bool) (records []record, err error) {
	for _, option := range c.link {
		path := option.Value
		switch {
		case strings.Contains(option.Flag+option.Value, "-version-script") && !deferred:
			return nil, errors.New("a module has no symbol versions")
		case option.Flag == "-l" && !slices.Contains(systemLibraries, option.Value):
			if path = findLibrary(c.link, option.Value); path == "" && !deferred {
				return nil, fmt.Errorf("unable to find library -l%s", option.Value)
			}
		case option.Flag != "":
			continue
		}
		if path == "" {
			continue
		}
		more, err := s.recordsOf(path)
		if err != nil {
			return nil, err
		}
		records = append(records, more...)
	}
	return records, nil
}

func findLibrary(options []ccargs.Option, name string) string {
	for _, option := range options {
		for _, suffix := range []string{".a", ".so"} {
			path := filepath.Join(option.Value, "lib"+name+suffix)
			if _, err := os.Stat(path); err == nil && option.Flag == "-L" {
				return path
			}
		}
	}
	return ""
}

func (s *Standin) recordsOf(path string) ([]record, error) {
	content, err := os.ReadFile(path)
	switch {
	case err != nil || string(content) == archiveMagic:
		return nil, err
	case library.MatchString(path):
		path, err = filepath.Abs(path)
		return []record{{Library: path}}, err
	case bytes.Contains(content, []byte(recordMark)):
		return s.read(path)
	}
	// The build may delete its object before it runs the program.
	kept, err := os.CreateTemp(s.objects(), "*.o")
	if err != nil {
		return nil, err
	}
	_, err = kept.Write(content)
	return []record{{Object: kept.Name()}}, errors.Join(err, kept.Close())
}

// checkSymbols fails unless all that a probe refers to links in a module. To link each symbol by itself
// also finds what it reaches when the probe has declared it with a wrong type, as Autoconf's do.
func (s *Standin) checkSymbols(records []record) error {
	var files []string
	for _, r := range records {
		if file := cmp.Or(r.Object, r.Library); file != "" {
			files = append(files, file)
		}
	}
	used, err := s.Toolchain.Symbols("--undefined-only", files)
	if err != nil {
		return err
	}
	if len(files) > 1 {
		own, err := s.Toolchain.Symbols("--defined-only", files)
		if err != nil {
			return err
		}
		used = slices.DeleteFunc(used, func(symbol string) bool { return slices.Contains(own, symbol) })
	}
	var problems []error
	for _, symbol := range slices.DeleteFunc(used, linkprobe.IsMadeByTheLink) {
		switch provider, err := s.Toolchain.Provider(symbol); {
		case err != nil:
			return err
		case isoFunction.MatchString(symbol):
		case provider == toolchain.None:
			problems = append(problems, fmt.Errorf("undefined symbol: %s", symbol))
		case provider == toolchain.NoHost && !s.Hosted:
			problems = append(problems, fmt.Errorf("undefined symbol: %s, which needs a host", symbol), s.mark("hid"))
		}
	}
	return errors.Join(problems...)
}
