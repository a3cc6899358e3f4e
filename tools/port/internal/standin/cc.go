package standin

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/tools/port/internal/ccargs"
)

var (
	// The toolchain decides these, or they mean nothing to a module.
	ignored = regexp.MustCompile(`^-(O\w*|g\w*|pthreads?|m32|m64|f(no-)?(pic|PIC|pie|PIE|lto(=.*)?))$`)
	// These choose a job other than to compile and link.
	otherJob   = regexp.MustCompile(`^-(E|S|M|MM|fsyntax-only|###)$`)
	linkOption = regexp.MustCompile(`^-(Wl,.*|Xlinker|L|l|u|z|T|r|s|rpath|shared|static(-lib.*)?|rdynamic|(no-)?pie|nostdlib|nostartfiles|nodefaultlibs|fuse-ld=.*)$`)
	strict     = regexp.MustCompile(`^-(ansi|std=(c|iso).*)$`)
	dependency = regexp.MustCompile(`^-(MM?D|MP|MF|MT|MQ|Wp,-MM?D,.*)$`)
)

// call is one command line.
type call struct {
	commands []Command       // one for each source
	link     []ccargs.Option // the other inputs, and the options of the link
	all      []ccargs.Option // less those of the link
	output   string
}

func parseCall(cxx bool, arguments []string) (*call, error) {
	folder, err := os.Getwd()
	c := &call{}
	var options []ccargs.Option
	language := "none"
	for _, option := range ccargs.Parse(ccargs.Expand(arguments)) {
		switch isInput := option.Flag == ""; {
		case ignored.MatchString(option.Flag):
			continue
		case linkOption.MatchString(option.Flag):
			c.link = append(c.link, option)
			continue
		case isInput && (language != "none" || ccargs.IsSource(option.Value)):
			isCXX := strings.HasPrefix(language, "c++") || language == "none" && (cxx && filepath.Ext(option.Value) == ".c" || ccargs.IsCXX(option.Value))
			command := Command{Folder: folder, Source: option.Value, CXX: isCXX}
			if language != "none" {
				command.Options = []ccargs.Option{{Flag: "-x", Value: language}}
			}
			c.commands = append(c.commands, command)
		case isInput:
			c.link = append(c.link, option)
		case option.Flag == "-x":
			language = option.Value
		case option.Flag == "-o":
			c.output = option.Value
		case option.Flag != "-c" && !dependency.MatchString(option.Flag):
			options = append(options, option)
		}
		c.all = append(c.all, option)
	}
	for i := range c.commands {
		c.commands[i].Options = append(c.commands[i].Options, options...)
	}
	return c, err
}

func (c *call) has(flag *regexp.Regexp) bool {
	return slices.ContainsFunc(c.all, func(o ccargs.Option) bool { return flag.MatchString(o.Flag) })
}

func (s *Standin) compileAndLink(cxx bool, arguments []string) error {
	c, err := parseCall(cxx, arguments)
	if err != nil {
		return err
	}
	if c.has(strict) {
		if err := s.mark("strict"); err != nil {
			return err
		}
	}
	hasInput := slices.ContainsFunc(c.all, func(o ccargs.Option) bool { return o.Flag == "" })
	compileOnly := slices.Contains(c.all, ccargs.Option{Flag: "-c"})
	switch {
	case slices.Contains(arguments, "-Wl,--version"):
		return passThrough("", []string{s.Toolchain.Linker, "--version"})
	case !hasInput || c.has(otherJob) || compileOnly && !s.defers(c):
		if len(c.commands) > 0 {
			cxx = c.commands[0].CXX
		}
		return passThrough("", slices.Concat(s.compiler(cxx), ccargs.Arguments(c.all)))
	case compileOnly:
		return c.writeRecords()
	}
	return s.link(c)
}

func (s *Standin) compiler(cxx bool) []string {
	switch {
	case cxx:
		return slices.Insert(s.Toolchain.Compiler(true), 1, "--driver-mode=g++", "-Wno-deprecated")
	case s.Extended:
		return slices.Insert(s.Toolchain.Compiler(false), 1, "-D_GNU_SOURCE")
	}
	return s.Toolchain.Compiler(false)
}

// defers is false for a probe, which a makefile too may make.
func (s *Standin) defers(c *call) bool {
	return s.isMarked("deferring") && c.output != os.DevNull && !slices.ContainsFunc(c.commands, func(command Command) bool {
		info, err := os.Stat(command.Source)
		return err != nil || !info.Mode().IsRegular() || strings.HasPrefix(filepath.Base(command.Source), "conftest")
	})
}

// writeRecords writes each object, and the list of dependencies that the build expects with it.
func (c *call) writeRecords() error {
	var problems []error
	for _, command := range c.commands {
		object := cmp.Or(c.output, withSuffix(filepath.Base(command.Source), ".o"))
		listing := ""
		for _, option := range c.all {
			if name, ok := strings.CutPrefix(strings.Replace(option.Flag, "-MMD", "-MD", 1), "-Wp,-MD,"); ok {
				listing = name
			} else if option.Flag == "-MF" {
				listing = option.Value
			} else if option.Flag == "-MD" || option.Flag == "-MMD" {
				listing = cmp.Or(listing, withSuffix(object, ".d"))
			}
		}
		problems = append(problems, os.WriteFile(object, encode(record{Command: &command}), 0o666))
		if listing != "" {
			problems = append(problems, os.WriteFile(listing, fmt.Appendf(nil, "%s:\n", strings.ReplaceAll(object, " ", `\ `)), 0o666))
		}
	}
	return errors.Join(problems...)
}

func withSuffix(name, suffix string) string {
	return strings.TrimSuffix(name, filepath.Ext(name)) + suffix
}

// compile makes a true object in the stand-in's folder.
func (s *Standin) compile(command *Command, more ...string) (string, error) {
	object, err := os.CreateTemp(s.objects(), "*.o")
	if err != nil {
		return "", err
	}
	object.Close()
	arguments := slices.Concat(s.compiler(command.CXX), ccargs.Arguments(command.Options), more, []string{"-c", command.Source, "-o", object.Name()})
	return object.Name(), passThrough(command.Folder, arguments)
}
