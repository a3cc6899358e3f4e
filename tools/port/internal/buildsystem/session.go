package buildsystem

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/tools/port/internal/recipe"
	"rules_wasm_c/tools/port/internal/standin"
)

// buildFolder is in the copy of the tree, so that what a build makes has a path there like any other file.
const buildFolder = "_build"

// Session is one run of a build.
type Session struct {
	Build
	Standin *standin.Standin // its folder takes all that the build writes
	Options []string         // the user's
	Log     io.Writer

	TurnedOff []string // the options that it has added to those, to get past a failure

	tools  string // the folder of the build's own programs
	recipe recipe.Recipe
}

// Run copies a tree and builds it there.
func (s *Session) Run(tree string) (*recipe.Recipe, error) {
	s.recipe = recipe.Recipe{Root: filepath.Join(s.Standin.Folder, "tree"), Headers: map[string]string{}}
	if err := errors.Join(s.Standin.Install(), copyTree(tree, s.recipe.Root)); err != nil {
		return nil, err
	}
	run := map[string]func() error{"cmake": s.cmake, "meson": s.meson, "configure": s.configure}[s.Kind]
	if err := run(); err != nil {
		return nil, err
	}
	if len(s.recipe.Libraries) == 0 {
		return nil, errors.New("it builds no library")
	}
	return &s.recipe, s.publish()
}

func (s *Session) source() string { return filepath.Join(s.recipe.Root, filepath.Dir(s.File)) }

func (s *Session) binary(names ...string) string {
	return filepath.Join(s.recipe.Root, buildFolder, filepath.Join(names...))
}

func (s *Session) prefix() string { return filepath.Join(s.Standin.Folder, "installed", "prefix") }

// Scrub takes this machine's paths out of a text that the build has made.
func (s *Session) Scrub(text string) string {
	return strings.NewReplacer(s.recipe.Root, ".", s.prefix(), "/usr/local", s.Standin.Tool("")+"/", "", s.Standin.Toolchain.Scratch, "").Replace(text)
}

// environment has nothing that would lead a build to this machine's own compiler or libraries.
func (s *Session) environment() []string {
	variables := []string{
		"PATH=" + s.Standin.Tool("") + ":" + filepath.Join(s.tools, "bin") + ":" + os.Getenv("PATH"),
		"HOME=" + os.Getenv("HOME"),
		"TMPDIR=" + s.Standin.Folder,
		"LC_ALL=C",
		"PYTHONUTF8=1",
		"SOURCE_DATE_EPOCH=0",
		"GIT_CEILING_DIRECTORIES=" + s.Standin.Folder,
		"PKG_CONFIG_LIBDIR=" + s.Standin.Sysroot(),
	}
	for name, tool := range map[string]string{
		"CC": standin.CC, "CXX": standin.CXX, "CC_FOR_BUILD": standin.CC, "AR": standin.AR, "RANLIB": standin.Ranlib, "NM": standin.NM, "STRIP": standin.Strip,
	} {
		variables = append(variables, name+"="+s.Standin.Tool(tool))
	}
	return variables
}

// command runs a script of the tree, or one of the build's programs, and returns what it printed.
func (s *Session) command(folder, program string, arguments ...string) (string, error) {
	var printed bytes.Buffer
	fmt.Fprintf(s.Log, "$ %s %s\n", program, strings.Join(arguments, " "))
	call := exec.Command("/usr/bin/env", append([]string{program}, arguments...)...)
	call.Dir, call.Env, call.Stdout = folder, s.environment(), io.MultiWriter(&printed, s.Log)
	call.Stderr = call.Stdout
	if err := call.Run(); err != nil {
		return printed.String(), fmt.Errorf("%s failed (%w):\n%s", program, err, s.Scrub(gist(printed.String())))
	}
	return printed.String(), nil
}

// A message of CMake's goes on for as long as its lines are indented.
var errorMessage = regexp.MustCompile(`(?m)^CMake Error.*(\n+  .*)*|^.*(\bERROR:|\berror:|\*\*\* ).*|^FAILED: .*\n.*(\n.*)?`)

// gist is the errors in a build's output, or else its end.
func gist(printed string) string {
	const most = 12
	var messages []string
	for _, message := range errorMessage.FindAllString(printed, -1) {
		if !slices.Contains(messages, message) && len(messages) < most {
			messages = append(messages, message)
		}
	}
	if len(messages) == 0 {
		lines := strings.Split(strings.TrimSpace(printed), "\n")
		messages = lines[max(0, len(lines)-most):]
	}
	return strings.ReplaceAll(strings.Join(messages, "\n"), "\n\n", "\n")
}

// The options that add programs or documents to a library. Those often need other libraries.
var extra = regexp.MustCompile(`(?i)(^|[-_])(test(s|ing)?|examples?|samples?|demos?|bench\w*|fuzz\w*|docs?|documentation|man(pages)?|` +
	`programs?|tools?|utils?|utilities|apps?|cli|binar(y|ies)|executables?)($|[-_])`)

var negative = regexp.MustCompile(`(?i)(^|[-_])(no|skip|disable|without|only)($|[-_])`)

// withoutExtras configures as the user asks. For as long as that fails, it turns off the extras that it finds to be on.
func (s *Session) withoutExtras(configure func(options []string) error, switches func() map[string]string) error {
	for {
		err := configure(slices.Concat(s.TurnedOff, s.Options))
		if err == nil {
			return nil
		}
		known := len(s.TurnedOff)
		for name, option := range switches() {
			isUsers := slices.ContainsFunc(s.Options, func(given string) bool { return strings.Contains(given, name) })
			if extra.MatchString(name) && !negative.MatchString(name) && !isUsers && !slices.Contains(s.TurnedOff, option) {
				s.TurnedOff = append(s.TurnedOff, option)
			}
		}
		if slices.Sort(s.TurnedOff); len(s.TurnedOff) == known {
			return err
		}
	}
}

// nameOf returns A for -DA:BOOL=ON, and --with-a for --with-a=1.
func nameOf(option string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(option, "-D"), "=")
	name, _, _ = strings.Cut(name, ":")
	return name
}

// refuseUnknown fails if a build's warning names one of the user's options, which it would otherwise ignore.
func (s *Session) refuseUnknown(warning string) error {
	named := strings.Fields(strings.ReplaceAll(warning, ",", " "))
	var problems []error
	for _, option := range s.Options {
		if name := nameOf(option); slices.Contains(named, name) {
			problems = append(problems, fmt.Errorf("it has no option %s. Correct --option", name))
		}
	}
	return errors.Join(problems...)
}
