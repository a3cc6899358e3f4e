package main

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/tools/port/internal/ccargs"
	"rules_wasm_c/tools/port/internal/recipe"
)

// publicFunctions takes the headers that look public, and returns what they declare of some objects.
func (g *guesser) publicFunctions(objects []*object) ([]string, error) {
	all := search{}
	for _, o := range objects {
		all.add(g.trials[o.Path].search, false)
	}
	flags, _, err := g.flags(all)
	if err != nil {
		return nil, err
	}
	filled := filter(sortedSet(collect(objects, func(o *object) []string { return o.included })), filepath.IsAbs)
	g.public = likelyPublic(append(filter(g.tree.files, g.isChosenHeader), filled...), g.Name)
	headers := collect(g.public, func(name string) []*object { return []*object{{Unit: recipe.Unit{Path: name, Flags: flags}}} })
	public, err := g.compiler.readHeaders(headers, nil, slices.ContainsFunc(pathsOf(objects), ccargs.IsCXX))
	g.public = public.files
	return public.functions(objects), err
}

func (g *guesser) isChosenHeader(name string) bool {
	return g.isChosen(name) || publicFolder.MatchString(name)
}

// declaringHeaders are those that the definitions of the user's roots include, and that name them.
func (g *guesser) declaringHeaders(needed []string) (headers []string) {
	for _, definer := range g.objects(needed) {
		for _, root := range filter(g.roots, func(root string) bool { return definer.defines(root) }) {
			// A root may have been given by the name of its macro, or by what that makes.
			names := append(filter(g.Roots, func(given string) bool { return strings.Contains(root, given) }), root)
			at := slices.IndexFunc(definer.included, func(name string) bool {
				return strings.HasPrefix(path.Ext(name), ".h") && slices.ContainsFunc(names, func(symbol string) bool { return g.mentions(name, symbol) })
			})
			if at < 0 {
				at = slices.IndexFunc(definer.included, func(name string) bool { return g.declaresByMacro(name, definer, root) })
			}
			if at >= 0 {
				headers = append(headers, definer.included[at])
			}
		}
	}
	return sortedSet(headers)
}

// declaresByMacro is only asked of the likely headers, since any that includes such a header would do.
func (g *guesser) declaresByMacro(header string, definer *object, root string) bool {
	if !strings.EqualFold(strings.TrimSuffix(path.Base(header), path.Ext(header)), strings.TrimPrefix(g.Name, "lib")) && !publicFolder.MatchString(header) {
		return false
	}
	text, _ := g.compiler.preprocess(recipe.Unit{Path: header, Flags: definer.Flags}, nil, ccargs.IsCXX(definer.Path), "")
	return parseDeclarations(text).declares(root)
}

// publish marks in the search what the users of the public headers need. It returns how to include each.
func (g *guesser) publish(needed []string, s search) (map[string]string, error) {
	headers := g.public
	if len(g.Roots) > 0 {
		headers = g.declaringHeaders(needed)
	}
	public := map[string]string{}
	for _, header := range headers {
		home, name := g.homeOf(header, s)
		t, err := g.compile(header, search{home: true}, slices.ContainsFunc(needed, ccargs.IsCXX))
		if err != nil {
			return nil, err
		}
		s.add(t.search, true)
		public[header] = name
	}
	return public, nil
}

// homeOf returns the place in which users find a header, and its name there. It prefers the deepest of the search.
func (g *guesser) homeOf(header string, s search) (home place, name string) {
	for where, filled := range g.headers {
		if isBelow(header, filled.folder) {
			return where, where.out
		}
	}
	for where := range s {
		if where.template == "" && isBelow(header, where.folder) && (home.folder == "" || home.folder == "." || isBelow(where.folder, home.folder)) {
			home = where
		}
	}
	if home.folder == "" {
		home.folder = homeOf(header)
	}
	return home, strings.TrimPrefix(header, home.folder+"/")
}
