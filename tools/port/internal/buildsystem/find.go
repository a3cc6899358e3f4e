// Package buildsystem runs a library's own CMake, Meson or configure, and reads what that decides.
package buildsystem

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/tools/port/internal/recipe"
)

// Kinds are in order of preference.
var Kinds = []string{"cmake", "meson", "configure"}

// Build is one way to build a library.
type Build struct {
	Kind string
	File string // in the library's tree
}

const deepest = 3

var (
	kindOfFile = map[string]string{"CMakeLists.txt": "cmake", "meson.build": "meson", "configure": "configure", "configure.ac": "configure", "configure.in": "configure"}
	// The file of a subfolder has no project.
	project     = regexp.MustCompile(`(?im)^(\x{feff})?\s*(project|cmake_minimum_required)\s*\(`)
	ownFolder   = regexp.MustCompile(`(?i)(^|/)\w*(cmake|meson)\w*/[^/]+$`)
	otherFolder = regexp.MustCompile(`(?i)(^|/)(third[-_]?party|3rd[-_]?party|deps|extern(al)?s?|vendor(ed)?|subprojects|bindings|tools|utils?)/`)
)

// Find lists a tree's builds, the likeliest first: the highest of each kind.
func Find(files []string, read func(string) string) (builds []Build) {
	for _, file := range files {
		kind := kindOfFile[path.Base(file)]
		isOther := otherFolder.MatchString(file) || recipe.IsAside(file) && !(strings.HasPrefix(file, "contrib/") && ownFolder.MatchString(file))
		if kind != "" && depth(file) <= deepest && !isOther && (kind == "configure" || project.MatchString(read(file))) {
			builds = append(builds, Build{kind, file})
		}
	}
	slices.SortFunc(builds, func(a, b Build) int {
		return cmp.Or(depth(a.File)-depth(b.File), slices.Index(Kinds, a.Kind)-slices.Index(Kinds, b.Kind), cmp.Compare(a.File, b.File))
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(builds, func(b Build) bool {
		again := seen[b.Kind]
		seen[b.Kind] = true
		return again
	})
}

// Named returns the build that a file is, if it is one.
func Named(file string) (Build, bool) {
	kind, ok := kindOfFile[path.Base(file)]
	return Build{kind, file}, ok
}

func depth(file string) int { return strings.Count(file, "/") }
