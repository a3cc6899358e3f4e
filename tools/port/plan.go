package main

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"rules_wasm_c/internal/selection"
)

// plan is what the draft says about the sources.
type plan struct {
	Srcs, Patterns, Hdrs, LocalDefines []string
	Includes, PrivateIncludes          []string
	Deps, ImplementationDeps           []string
	Headers                            []*configHeader
	Rivals                             map[string]string // by selected file: what else defines its symbols
	PublicHeaders                      []string          // as users include them
	Outside                            map[provider][]string
	Broken                             []string // files that may define what nobody does
	Candidates                         int
}

func (p *planner) describe(needed []string, public map[string]string, s search) (*plan, error) {
	result := &plan{
		Srcs: needed, Patterns: p.patterns(needed), Rivals: p.rivals(needed), Candidates: len(p.sources),
		Hdrs:          p.hdrs(slices.Concat(needed, slices.Collect(maps.Keys(public)))),
		PublicHeaders: slices.Sorted(maps.Values(public)), Outside: map[provider][]string{},
	}
	result.addSearch(s, p.headers, p.Name)
	if slices.ContainsFunc(p.withIncluded(needed), func(name string) bool { return strings.Contains(p.tree.read(name), configSwitch) }) {
		result.LocalDefines = p.localDefines
	}
	for _, name := range slices.Sorted(maps.Keys(p.Values)) {
		if !slices.ContainsFunc(result.Headers, func(h *configHeader) bool { _, used := h.Values[name]; return used }) {
			return nil, fmt.Errorf("no template that the selection includes has the variable %s. Correct --value, or use --define for a macro", name)
		}
	}
	// The compiler turns pow and its kin into intrinsics, which have no symbol until the link.
	if err := p.compileAll(needed, s, "-fno-builtin"); err != nil {
		return nil, err
	}
	for _, symbol := range selection.Follow(p.library(needed), needed, p.Roots).Outside {
		from, _, err := p.compiler.providerOf(symbol)
		if err != nil {
			return nil, err
		}
		result.Outside[from] = append(result.Outside[from], symbol)
	}
	result.Broken = p.brokenDefiners(result.Outside[nobody])
	return result, nil
}

func (r *plan) addSearch(s search, headers map[place]*configHeader, library string) {
	taken := map[string]bool{library: true}
	for _, where := range s.sorted() {
		folders, deps := &r.PrivateIncludes, &r.ImplementationDeps
		if s[where] {
			folders, deps = &r.Includes, &r.Deps
		}
		if where.template == "" {
			*folders = append(*folders, where.folder)
			continue
		}
		header := headers[where]
		for header.Target = notInName.ReplaceAllString(path.Base(where.out), "_"); taken[header.Target]; {
			header.Target += "_"
		}
		taken[header.Target] = true
		r.Headers, *deps = append(r.Headers, header), append(*deps, ":"+header.Target)
	}
}

// patterns is the `library` attribute: the selection's folders, unless a program in them would mislead the check.
func (p *planner) patterns(needed []string) (patterns []string) {
	neighbours := beside(needed, p.sources)
	var all []selection.File
	for _, name := range neighbours {
		all, patterns = append(all, p.units[name].File), append(patterns, path.Join(path.Dir(name), "*.c"))
	}
	if len(selection.Follow(all, needed, p.Roots).Problems) > 0 {
		patterns = nil
		for _, file := range p.library(neighbours) {
			patterns = append(patterns, file.Path)
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

func (p *planner) withIncluded(files []string) []string {
	all := slices.Clone(files)
	for _, file := range files {
		all = append(all, p.units[file].included...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// hdrs is empty if wasm_sources' default covers all that some files include.
func (p *planner) hdrs(files []string) []string {
	patterns, unusual := map[string]bool{}, false
	for _, file := range files {
		for _, included := range p.units[file].included {
			if extension := path.Ext(included); extension == ".h" || extension == ".inc" {
				patterns["**/*"+extension] = true
			} else {
				patterns[included], unusual = true, true
			}
		}
	}
	if !unusual {
		return nil
	}
	return slices.Sorted(maps.Keys(patterns))
}

// rivals finds where the selection took one of several definitions.
func (p *planner) rivals(needed []string) map[string]string {
	rivals, library := map[string]string{}, p.library(p.sources)
	for _, name := range needed {
		var others []string
		for _, other := range library {
			if other.Path != name && definesAny(other, p.units[name].Defines...) && len(other.Weak) < len(other.Defines) {
				others = append(others, fmt.Sprintf("%q", other.Path))
			}
		}
		if len(others) > 0 {
			rivals[name] = strings.Join(others, ", ")
		}
	}
	return rivals
}
