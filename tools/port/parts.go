package main

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/tools/port/internal/ccargs"
)

// part is one wasm_sources of the draft: the files that share their flags.
type part struct {
	Target                       string
	Roots, Library, Srcs, Hdrs   []string
	Includes, PrivateIncludes    []string
	Defines, LocalDefines, Copts []string
	Deps, ImplementationDeps     []string
	Generated                    map[string]string
	Rivals                       map[string]string // by selected file: what else defines its symbols
	objects                      []*object
	included                     []string
}

// These tell a header that it is being built as part of the library, or are not the library's to set.
var privateMacro = regexp.MustCompile(`(?i)^_|^(HAVE_CONFIG_H|NDEBUG)$|BUILD|COMPILING|COMPILATION|EXPORTS?$|INTERNAL|IMPLEMENTATION|INSIDE`)

// divide makes a part for each set of flags. The first has most of the chief library.
func (p *planner) divide(selected []*object, roots []string, public *publicHeaders) (parts []*part) {
	for _, o := range selected {
		at := slices.IndexFunc(parts, func(t *part) bool { return t.objects[0].Key() == o.Key() })
		if at < 0 {
			at, parts = len(parts), append(parts, &part{})
		}
		parts[at].objects = append(parts[at].objects, o)
	}
	slices.SortStableFunc(parts, func(a, b *part) int { return len(b.objects) - len(a.objects) })

	names := map[string]bool{p.Name + moduleSuffix: true}
	for i, t := range parts {
		t.Srcs = sortedSet(pathsOf(t.objects))
		t.included = collect(t.objects, func(o *object) []string { return o.included })
		if i == 0 {
			t.Target, t.included = uniqueName(p.Name, names), append(t.included, public.files...)
		} else {
			t.Target = uniqueName(p.Name+"_"+strings.TrimSuffix(path.Base(t.Srcs[0]), path.Ext(t.Srcs[0])), names)
			parts[0].ImplementationDeps = append(parts[0].ImplementationDeps, ":"+t.Target)
		}
		t.included = sortedSet(t.included)
		t.Hdrs = p.hdrs(t.included)
		p.setFlags(t, public)
		if len(p.Roots) > 0 {
			p.setCheck(t, selected, roots)
		}
	}
	return parts
}

func pathsOf(objects []*object) []string {
	return collect(objects, func(o *object) []string { return []string{o.Path} })
}

var notInTarget = regexp.MustCompile(`[^\w.-]`)

func uniqueName(name string, taken map[string]bool) string {
	for name = notInTarget.ReplaceAllString(name, "_"); taken[name]; {
		name += "_"
	}
	taken[name] = true
	return name
}

// setFlags makes public the macros that a public header names, since users must see that header as the library does.
func (p *planner) setFlags(t *part, public *publicHeaders) {
	flags := t.objects[0].Flags
	isUsed := func(folder string) bool {
		below := func(file string) bool { return isBelow(file, folder) }
		return slices.ContainsFunc(t.included, below) || slices.ContainsFunc(t.Srcs, below) || slices.ContainsFunc(p.tree.files, below)
	}
	t.Includes = filter(p.recipe.Includes, isUsed)
	t.PrivateIncludes = filter(flags.Includes, func(folder string) bool { return isUsed(folder) && !slices.Contains(t.Includes, folder) })
	t.Defines, t.Copts = slices.Clone(p.Defines), flags.Copts

	named := setOf(collect(public.files, func(file string) []string {
		return word.FindAllString(cComment.ReplaceAllString(readFrom(p.recipe.Root, file), " "), -1)
	}))
	for _, macro := range flags.Defines {
		if name, _, _ := strings.Cut(macro, "="); named[name] && !privateMacro.MatchString(name) && t.Target == p.Name {
			t.Defines = append(t.Defines, macro)
		} else {
			t.LocalDefines = append(t.LocalDefines, macro)
		}
	}
}

// hdrs is empty if wasm_sources' default covers all that is included, and brings back no header that the build has deleted.
func (p *planner) hdrs(included []string) []string {
	included = filter(included, filepath.IsLocal)
	if slices.ContainsFunc(filter(p.tree.files, ccargs.IsHeader), func(name string) bool {
		_, err := os.Stat(filepath.Join(p.recipe.Root, name))
		return err != nil
	}) {
		return included
	}
	patterns := filter(included, func(name string) bool { return !ccargs.IsHeader(name) })
	if len(patterns) == 0 {
		return nil
	}
	for _, header := range filter(included, ccargs.IsHeader) {
		patterns = append(patterns, "**/*"+path.Ext(header))
	}
	return sortedSet(patterns)
}

// setCheck gives a part what NAME.check needs. Its roots are the user's, and what the other parts use of it.
func (p *planner) setCheck(t *part, selected []*object, roots []string) {
	others := filter(selected, func(o *object) bool { return !slices.Contains(t.objects, o) })
	wanted := setOf(append(collect(others, func(o *object) []string { return o.symbols.Uses }), roots...))
	t.Roots = sortedSet(filter(collect(t.objects, func(o *object) []string { return o.symbols.Defines }), func(symbol string) bool { return wanted[symbol] }))
	if p.guesser != nil {
		t.Library, t.Rivals = p.guesser.patterns(t.Srcs), p.guesser.rivals(t.Srcs)
		return
	}
	t.Library = sortedSet(pathsOf(filter(p.objects, func(o *object) bool { return o.Key() == t.objects[0].Key() })))
}
