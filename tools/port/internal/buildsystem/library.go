package buildsystem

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
	"rules_wasm_c/tools/port/internal/recipe"
	"rules_wasm_c/tools/port/internal/standin"
)

// target is a library that a build can make.
type target struct {
	recipe.Library
	file, folder string // absolute; the folder is that which declares it
}

// buildWithNinja builds the installed libraries, or if there is none, all but those of tests and the like.
func (s *Session) buildWithNinja(targets []target) error {
	anyInstalled := slices.ContainsFunc(targets, func(t target) bool { return t.Installed })
	var wanted []string
	for _, t := range targets {
		if t.Installed || !anyInstalled && !recipe.IsAside(strings.TrimPrefix(t.folder, s.source())+"/") {
			wanted = append(wanted, strings.TrimPrefix(t.file, s.binary()+"/"))
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	if err := s.Standin.Defer(); err != nil {
		return err
	}
	_, failure := s.command(s.binary(), "ninja", append([]string{"-k", "0"}, wanted...)...)
	for _, file := range wanted {
		if _, err := os.Stat(s.binary(file)); err != nil {
			return cmp.Or(failure, err)
		}
	}
	return s.addLibraries(targets)
}

// addLibraries reads those that have been built.
func (s *Session) addLibraries(targets []target) error {
	for _, t := range targets {
		commands, err := s.Standin.Commands(t.file)
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
		for _, command := range commands {
			unit, err := s.unit(command)
			if err != nil {
				return err
			}
			t.Units = append(t.Units, unit)
		}
		if len(t.Units) > 0 {
			s.recipe.Libraries = append(s.recipe.Libraries, t.Library)
		}
	}
	return nil
}

// inTree returns a path from the root of the tree, if it lies there.
func (s *Session) inTree(folder, path string) (string, bool) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	path, err := filepath.Rel(s.recipe.Root, path)
	return path, err == nil && filepath.IsLocal(path)
}

var (
	// The module's own mode decides these.
	modeMacro = regexp.MustCompile(`^(NDEBUG|_FORTIFY_SOURCE|_GLIBCXX_ASSERTIONS|_LIBCPP_HARDENING_MODE|PIC)(=|$)`)
	// The flags that change the meaning of a source, or let an old one compile.
	meaningful = regexp.MustCompile(`^(-ansi|-std=.*|-f(no-)?(wrapv|strict-overflow|(un)?signed-char|short-enums|gnu89-inline|ms-extensions|rtti|char8_t|` +
		`delete-null-pointer-checks|operator-names|fp-contract=.*|template-depth=.*|constexpr-\w+=.*|bracket-depth=.*)|-fno-exceptions|` +
		`-Wno-(error=)?(implicit(-int|-function-declaration)?|int-conversion|incompatible-(function-)?pointer-types|(c\+\+11-)?narrowing|register|return-(type|mismatch)))$`)
)

func (s *Session) unit(command standin.Command) (u recipe.Unit, err error) {
	var inside bool
	if u.Path, inside = s.inTree(command.Folder, command.Source); !inside {
		return u, fmt.Errorf("it compiles %s, which is not in the library's tree", command.Source)
	}
	// wasm_sources tells the language by the suffix.
	if !ccargs.IsSource(u.Path) || ccargs.IsCXX(u.Path) != command.CXX {
		renamed := u.Path + map[bool]string{false: ".c", true: ".cc"}[command.CXX]
		if err := s.copyWithin(u.Path, renamed); err != nil {
			return u, err
		}
		u.Path = renamed
	}
	add := func(list *[]string, item string) {
		if !slices.Contains(*list, item) {
			*list = append(*list, item)
		}
	}
	for _, option := range command.Options {
		path, inside := s.inTree(command.Folder, option.Value)
		switch option.Flag {
		case "-I", "-isystem", "-iquote", "-idirafter":
			if inside {
				add(&u.Includes, path)
			}
		case "-D", "-U":
			name, _, _ := strings.Cut(option.Value, "=")
			u.Defines = slices.DeleteFunc(u.Defines, func(macro string) bool { return macro == name || strings.HasPrefix(macro, name+"=") })
			if option.Flag == "-D" && !modeMacro.MatchString(name) {
				add(&u.Defines, s.Scrub(option.Value))
			}
		case "-include", "-imacros":
			if _, err := os.Stat(filepath.Join(s.recipe.Root, path)); err == nil && inside {
				add(&u.Includes, filepath.Dir(path))
				option.Value = filepath.Base(path)
			}
			u.Copts = append(u.Copts, option.Flag, option.Value)
		default:
			if meaningful.MatchString(option.Flag) {
				add(&u.Copts, option.Flag)
			}
		}
	}
	slices.Sort(u.Defines)
	return u, nil
}
