// Package recipe is what a library's build has decided, whichever kind of build that is.
package recipe

import (
	"fmt"
	"regexp"
	"slices"
)

// Recipe has paths that start at Root.
type Recipe struct {
	Root      string // holds the library's files, with those that the build has made
	Libraries []Library
	Headers   map[string]string // the public ones, each with the name by which users include it
	Includes  []string          // the folders that those names start from
	Version   string
}

// Library is one archive or shared library.
type Library struct {
	Name              string
	Installed, Shared bool
	Units             []Unit
}

// Unit is one compilation. A source may have several.
type Unit struct {
	Path string
	Flags
}

// Flags are those that change what a source means. The toolchain chooses the rest.
type Flags struct {
	Includes, Defines, Copts []string
}

// Key is equal for equal flags.
func (f Flags) Key() string { return fmt.Sprintf("%q", [][]string{f.Includes, f.Defines, f.Copts}) }

// With adds other flags after these.
func (f Flags) With(more Flags) Flags {
	defines := slices.Concat(f.Defines, more.Defines)
	slices.Sort(defines)
	return Flags{slices.Concat(f.Includes, more.Includes), slices.Compact(defines), slices.Concat(f.Copts, more.Copts)}
}

var sideFolder = regexp.MustCompile(`(?i)(^|/)(tests?|testing|testsuite|examples?|samples?|demos?|docs?|contrib|fuzz\w*|g(oogle)?(test|mock)|bench\w*)/`)

// IsAside reports whether a path is in a folder of tests, examples or the like.
func IsAside(path string) bool { return sideFolder.MatchString(path) }
