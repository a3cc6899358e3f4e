package main

import (
	"slices"
	"strings"

	"rules_wasm_c/tools/port/internal/recipe"
)

// remedies are for code that a build adapts only to the systems that it knows by name, or that was written for a laxer compiler.
var remedies = []recipe.Flags{
	{Defines: []string{"_GNU_SOURCE"}},
	{Defines: []string{"__unix__"}},
	{Copts: []string{"-include", "stdint.h"}},
	{Copts: []string{"-include", "stdlib.h"}},
	{Copts: []string{"-include", "unistd.h"}},
	{Copts: []string{"-Wno-incompatible-pointer-types", "-Wno-int-conversion"}},
	{Defines: []string{"NDEBUG"}},
}

// findRemedies takes each one that lessens the errors of some files, if in the end one of those compiles.
func findRemedies(broken []*object, compile func(*object, recipe.Flags) (*object, error)) (recipe.Flags, error) {
	errorsOf := func(objects []*object) (count int) {
		for _, o := range objects {
			count += strings.Count(o.symbols.Error, "error: ")
		}
		return count
	}
	// None brings a header, and the compiler stops at a missing one, which would hide other errors.
	lacksHeader := func(o *object) bool { return notFound.MatchString(o.symbols.Error) }
	broken = filter(broken, func(o *object) bool { return !lacksHeader(o) })
	var taken, useful recipe.Flags
	left := broken
	for _, remedy := range remedies {
		flags := taken.With(remedy)
		tried, err := inParallel(broken, func(o *object) (*object, error) { return compile(o, flags) })
		if err != nil {
			return useful, err
		}
		if errorsOf(tried) < errorsOf(left) && !slices.ContainsFunc(tried, lacksHeader) {
			taken, left = flags, tried
			if still := filter(tried, (*object).isBroken); len(still) < len(broken) {
				useful, broken, left = flags, filter(broken, func(o *object) bool { return slices.Contains(pathsOf(still), o.Path) }), still
			}
		}
	}
	return useful, nil
}
