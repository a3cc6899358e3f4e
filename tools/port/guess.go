package main

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"rules_wasm_c/internal/selection"
	"rules_wasm_c/tools/port/internal/ccargs"
	"rules_wasm_c/tools/port/internal/recipe"
)

// Autoconf's convention: sources include config.h only if this is defined.
const configSwitch = "HAVE_CONFIG_H"

// guesser makes a recipe with no build. It finds the selection and its include folders by compiling.
type guesser struct {
	*porter
	compiler       *compiler
	sources, roots []string
	defines        []string
	remedies       recipe.Flags
	trials         map[string]trial // the latest for each source and public header
	public         []string         // the public headers, if the user has named no roots

	probing         sync.Mutex
	headers         map[place]*guessedHeader
	standardHeaders []string
}

// trial is an object, and the search that it has found for itself.
type trial struct {
	*object
	search search
}

func (p *porter) guess() (*plan, error) {
	g := &guesser{porter: p, compiler: newCompiler(p.toolchain, p.tree.root), trials: map[string]trial{}, headers: map[place]*guessedHeader{}}
	candidates := filter(p.tree.files, func(name string) bool { return p.isChosen(name) && (len(p.Library) > 0 || !recipe.IsAside(name)) })
	// Of two definitions, the first counts.
	g.sources = append(filter(candidates, func(name string) bool { return path.Ext(name) == ".c" }), filter(candidates, ccargs.IsCXX)...)
	if len(g.sources) == 0 {
		return nil, fmt.Errorf("found no .c file in %s, and no C++ one. %s", p.Source, p.whereElse())
	}
	if slices.ContainsFunc(p.tree.files, func(name string) bool { return strings.HasSuffix(headerOf(name), "config.h") }) {
		g.defines = []string{configSwitch}
	}
	if p.WantsModule {
		if err := g.remedy(); err != nil {
			return nil, err
		}
	}
	guessed, err := g.recipe()
	if err != nil {
		return nil, err
	}
	return (&planner{porter: p, recipe: guessed, compiler: g.compiler, guesser: g}).plan()
}

func (g *guesser) remedy() (err error) {
	if err := g.compileAll(g.sources, search{}); err != nil {
		return err
	}
	g.remedies, err = findRemedies(filter(g.objects(g.sources), (*object).isBroken), func(o *object, more recipe.Flags) (*object, error) {
		return g.compiler.compile(recipe.Unit{Path: o.Path, Flags: o.With(more)}, nil, ccargs.IsCXX(o.Path))
	})
	return err
}

// recipe first lets each file find headers for itself, so that a file which is left out adds no
// folder. It then compiles the selection with one search for all, until that no longer grows.
func (g *guesser) recipe() (*recipe.Recipe, error) {
	shared, todo := search{}, g.sources
	var report selection.Report
	for {
		if err := g.compileAll(todo, shared); err != nil {
			return nil, err
		}
		if err := g.findRoots(); err != nil {
			return nil, err
		}
		if report = selection.Follow(g.library(g.sources), report.Needed, g.roots); report.Incomplete {
			return nil, fmt.Errorf("the selected files do not compile with one set of include folders:\n%s\n%s", strings.Join(report.Problems, "\n"), mend)
		}
		grown := maps.Clone(shared)
		for _, name := range report.Needed {
			grown.add(g.trials[name].search, false)
		}
		public, err := g.publish(report.Needed, grown)
		if err != nil {
			return nil, err
		}
		stale := slices.ContainsFunc(report.Needed, func(name string) bool { return !slices.Contains(todo, name) })
		if maps.Equal(grown, shared) && !stale {
			return g.write(report.Needed, public, shared)
		}
		shared, todo = grown, beside(report.Needed, g.sources)
	}
}

// write makes the selection the library. The files that do not compile are a second one, so that the plan can name them.
func (g *guesser) write(needed []string, public map[string]string, s search) (*recipe.Recipe, error) {
	flags, includes, err := g.flags(s)
	usesSwitch := func(name string) bool { return strings.Contains(g.tree.read(name), configSwitch) }
	if !slices.ContainsFunc(append(collect(g.objects(needed), func(o *object) []string { return o.included }), needed...), usesSwitch) {
		flags.Defines = g.remedies.Defines
	}
	selected, broken := recipe.Library{Installed: true}, recipe.Library{}
	for _, name := range needed {
		selected.Units = append(selected.Units, recipe.Unit{Path: name, Flags: flags})
	}
	for _, o := range filter(g.objects(g.sources), (*object).isBroken) {
		broken.Units = append(broken.Units, o.Unit)
	}
	return &recipe.Recipe{Root: g.tree.root, Libraries: []recipe.Library{selected, broken}, Headers: public, Includes: includes}, err
}

func (g *guesser) findRoots() (err error) {
	if g.roots != nil {
		return nil
	}
	objects := g.objects(g.sources)
	if len(g.Roots) > 0 {
		g.roots, _, err = g.resolveRoots(objects, func(root string) []string { return g.expandInSources(g.compiler, objects, nil, root) })
		return err
	}
	objects = filter(objects, func(o *object) bool { return !g.isProgram(o) })
	if g.roots, err = g.publicFunctions(objects); err == nil && len(g.roots) == 0 {
		err = errors.Join(brokenError(objects), errors.New("no header declares a function that the library defines. Name some with --exports"))
	}
	return err
}

func (g *guesser) compileAll(names []string, shared search) error {
	trials, err := inParallel(names, func(name string) (trial, error) { return g.compile(name, shared, ccargs.IsCXX(name)) })
	for i, name := range names {
		g.trials[name] = trials[i]
	}
	return err
}

// compile adds to a copy of the search for as long as the tree has a header that the file misses.
func (g *guesser) compile(name string, shared search, cxx bool) (trial, error) {
	own := maps.Clone(shared)
	for {
		flags, public, err := g.flags(own)
		if err != nil {
			return trial{}, err
		}
		o, err := g.compiler.compile(recipe.Unit{Path: name, Flags: flags}, public, cxx)
		if err != nil {
			return trial{}, err
		}
		where, found := locate(g.tree.files, o.symbols.Error)
		if _, tried := own[where]; !found || tried {
			return trial{o, own}, nil
		}
		own[where] = false
	}
}

// flags also returns the public folders.
func (g *guesser) flags(s search) (flags recipe.Flags, public []string, err error) {
	flags = recipe.Flags{Defines: g.defines}.With(g.remedies)
	for _, where := range s.sorted() {
		folder := where.folder
		if where.template != "" {
			header, err := g.header(where)
			if err != nil {
				return flags, nil, err
			}
			folder = header.folder
		}
		if flags.Includes = append(flags.Includes, folder); s[where] {
			public = append(public, folder)
		}
	}
	return flags, public, nil
}

func (g *guesser) objects(names []string) []*object {
	return collect(names, func(name string) []*object { return []*object{g.trials[name].object} })
}

// isProgram matters because a program's own functions may have the names of a library's.
func (g *guesser) isProgram(o *object) bool {
	return o.defines("main", "__main_argc_argv", "__main_void") && !(len(g.Roots) > 0 && o.defines(g.roots...))
}

func (g *guesser) library(names []string) (files []selection.File) {
	for _, o := range g.objects(names) {
		if !g.isProgram(o) {
			files = append(files, o.symbols)
		}
	}
	return files
}

// patterns is the `library` attribute: the selection's folders, unless a program in them would mislead the check.
func (g *guesser) patterns(needed []string) (patterns []string) {
	neighbours := filter(beside(needed, g.sources), func(name string) bool { return !ccargs.IsCXX(name) || slices.ContainsFunc(needed, ccargs.IsCXX) })
	var all []selection.File
	for _, o := range g.objects(neighbours) {
		all, patterns = append(all, o.symbols), append(patterns, path.Join(path.Dir(o.Path), "*"+path.Ext(o.Path)))
	}
	if len(selection.Follow(all, needed, g.roots).Problems) > 0 {
		patterns = collect(g.library(neighbours), func(file selection.File) []string { return []string{file.Path} })
	}
	return sortedSet(patterns)
}

// rivals finds where the selection took one of several definitions.
func (g *guesser) rivals(needed []string) map[string]string {
	rivals := map[string]string{}
	for _, name := range needed {
		var others []string
		own := setOf(g.trials[name].strongSymbols())
		for _, other := range g.objects(g.sources) {
			if other.Path != name && !g.isProgram(other) && slices.ContainsFunc(other.strongSymbols(), func(symbol string) bool { return own[symbol] }) {
				others = append(others, fmt.Sprintf("%q", other.Path))
			}
		}
		if len(others) > 0 {
			rivals[name] = strings.Join(others, ", ")
		}
	}
	return rivals
}

// beside lists the files that share a folder with one of some others.
func beside(others, files []string) []string {
	return filter(files, func(file string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return path.Dir(other) == path.Dir(file) })
	})
}
