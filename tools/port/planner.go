package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rules_wasm_c/internal/selection"
	"rules_wasm_c/tools/port/internal/ccargs"
	"rules_wasm_c/tools/port/internal/recipe"
)

// planner turns a recipe into a plan.
type planner struct {
	*porter
	recipe   *recipe.Recipe
	compiler *compiler
	scrub    func(string) string // of a build
	guesser  *guesser            // or of a guess

	remedies recipe.Flags
	objects  []*object // all that may be linked
	whole    []*object // those of the libraries that users are meant to link
}

// plan is what the draft says about the sources.
type plan struct {
	BuildFile, FoundVersion string
	BuildArguments          []string
	Hosted                  bool
	Parts                   []*part // the first is the target that users name
	Headers                 []*configHeader
	Files                   map[string]string // the draft's own, beyond the usual three
	Licences                []string
	PublicHeaders           []string // as users include them
	Remedies                recipe.Flags
	Exports, Omitted        []string          // of the module; the second cannot be linked
	Renamed                 map[string]string // by root: what a macro makes of it
	Broken                  []string          // the errors of files that may matter
	Selected, Candidates    int
	API                     *typing
	needs
}

func (p *plan) flaws() int { return len(p.Broken) + len(p.Omitted) }

func (p *planner) plan() (*plan, error) {
	if err := p.compileLibraries(); err != nil {
		return nil, err
	}
	public, err := p.readPublicHeaders()
	if err != nil {
		return nil, err
	}
	result := &plan{FoundVersion: p.recipe.Version, Files: map[string]string{}, Remedies: p.remedies, Candidates: len(p.objects)}
	if p.guesser != nil {
		result.Candidates, result.Remedies = len(p.guesser.sources), p.guesser.remedies
	}
	var roots []string
	if len(p.Roots) > 0 {
		if roots, result.Renamed, err = p.resolveRoots(p.objects, p.expandInPublicHeaders); err != nil {
			return nil, err
		}
	} else if roots = public.functions(p.whole); len(roots) == 0 {
		return nil, errors.Join(brokenError(p.whole), errors.New("no public header declares a function that the library defines. Name some with --exports"))
	}

	selected := p.selectFor(roots)
	if err := p.link(result, selected, roots, public); err != nil {
		return nil, err
	}
	result.Selected = len(selected)
	for _, name := range p.recipe.Headers {
		result.PublicHeaders = append(result.PublicHeaders, name)
	}
	result.PublicHeaders = sortedSet(result.PublicHeaders)
	result.Parts = p.divide(selected, roots, public)
	if result.API, err = p.findTyping(result); err != nil {
		return nil, err
	}
	p.addLicences(result, selected, public)
	return result, p.addMadeFiles(result)
}

func (p *planner) compileLibraries() error {
	libraries := p.chooseLibraries()
	if err := p.compileAll(libraries); err != nil || p.guesser != nil {
		return err
	}
	if changed, err := p.applyValues(); err != nil {
		return err
	} else if changed {
		p.compiler = newCompiler(p.toolchain, p.recipe.Root)
		if err := p.compileAll(libraries); err != nil {
			return err
		}
	}
	var err error
	if p.remedies, err = findRemedies(filter(p.whole, (*object).isBroken), func(o *object, flags recipe.Flags) (*object, error) { return p.compile(o.Unit, flags) }); err != nil {
		return err
	}
	return p.compileAll(libraries)
}

func (p *planner) compile(unit recipe.Unit, more recipe.Flags) (*object, error) {
	unit.Flags = unit.With(more)
	return p.compiler.compile(unit, p.recipe.Includes, ccargs.IsCXX(unit.Path))
}

// chooseLibraries leaves out tests' libraries and shared twins, and puts the chief one first.
func (p *planner) chooseLibraries() (chosen []recipe.Library) {
	rank := func(l recipe.Library) (points int) {
		for _, merit := range []bool{l.Installed, !l.Shared, strings.Contains(strings.ToLower(l.Name), stem(p.Name))} {
			if points *= 2; merit {
				points++
			}
		}
		return points
	}
	paths := func(l recipe.Library) []string {
		return sortedSet(collect(l.Units, func(u recipe.Unit) []string { return []string{u.Path} }))
	}
	all := slices.Clone(p.recipe.Libraries)
	slices.SortStableFunc(all, func(a, b recipe.Library) int {
		return cmp.Or(rank(b)-rank(a), len(b.Units)-len(a.Units), cmp.Compare(a.Name, b.Name))
	})
	for _, library := range all {
		isAside := len(p.Library) == 0 && len(chosen) > 0 && !slices.ContainsFunc(paths(library), func(name string) bool { return !recipe.IsAside(name) })
		library.Units = filter(library.Units, func(u recipe.Unit) bool { return p.isChosen(u.Path) })
		isTwin := library.Shared && slices.ContainsFunc(chosen, func(l recipe.Library) bool { return !l.Shared && slices.Equal(paths(l), paths(library)) })
		if len(library.Units) > 0 && !isAside && !isTwin {
			chosen = append(chosen, library)
		}
	}
	return chosen
}

// compileAll sets the objects. A library that defines what an earlier one does is another form of it, and is not taken whole.
func (p *planner) compileAll(libraries []recipe.Library) error {
	p.objects, p.whole = nil, nil
	anyInstalled := slices.ContainsFunc(libraries, func(l recipe.Library) bool { return l.Installed })
	seen, defined := map[string]bool{}, map[string]bool{}
	for _, library := range libraries {
		units := filter(library.Units, func(u recipe.Unit) bool {
			key := u.Path + u.Key()
			defer func() { seen[key] = true }()
			return !seen[key]
		})
		objects, err := inParallel(units, func(u recipe.Unit) (*object, error) { return p.compile(u, p.remedies) })
		if err != nil {
			return err
		}
		strong := collect(objects, func(o *object) []string { return o.strongSymbols() })
		isRival := slices.ContainsFunc(strong, func(symbol string) bool { return defined[symbol] })
		if p.objects = append(p.objects, objects...); (library.Installed || !anyInstalled) && !isRival {
			p.whole = append(p.whole, objects...)
			for _, symbol := range strong {
				defined[symbol] = true
			}
		}
	}
	if len(p.objects) == 0 {
		return errors.New("no source of its libraries is below --library")
	}
	return nil
}

func (o *object) strongSymbols() []string {
	weak := setOf(o.symbols.Weak)
	return filter(o.symbols.Defines, func(symbol string) bool { return !weak[symbol] })
}

// selectFor returns what the roots need. If the user has named none, that includes the whole libraries.
func (p *planner) selectFor(roots []string) []*object {
	var files []selection.File
	var preferred, followed []string
	for i, o := range p.objects {
		// A source may have several objects, so its path is no key.
		files = append(files, o.symbols)
		if files[i].Path = fmt.Sprint(i); slices.Contains(p.whole, o) && !o.isBroken() {
			preferred = append(preferred, files[i].Path)
			if len(p.Roots) == 0 {
				followed = append(followed, o.strongSymbols()...)
			}
		}
	}
	needed := setOf(selection.Follow(files, preferred, append(followed, roots...)).Needed)
	var selected []*object
	for i, o := range p.objects {
		if needed[files[i].Path] {
			selected = append(selected, o)
		}
	}
	return selected
}

// link finds the system libraries, and the module's exports.
func (p *planner) link(result *plan, selected []*object, roots []string, public *publicHeaders) (err error) {
	if result.needs, err = p.needsOf(selected, roots); err != nil {
		return err
	}
	undefined := result.Undefined
	if len(p.Roots) > 0 {
		suspects := p.brokenDefiners(p.objects, undefined)
		if result.Exports, result.Broken = roots, describeBroken(suspects); p.WantsModule && len(undefined) > 0 {
			return errors.Join(brokenError(suspects), fmt.Errorf("the exports reach %s, which nothing defines. Export less, or use --roots and define those in a module of your own", some(undefined)))
		}
		return nil
	}

	// A host has little use for C++ functions if there are C ones.
	exports := filter(roots, func(symbol string) bool { return !isMangled(symbol) })
	if len(exports) == 0 {
		exports = roots
	}
	if result.Omitted, err = p.reaching(selected, exports, undefined); err != nil {
		return err
	}
	omitted := setOf(result.Omitted)
	result.Exports = filter(exports, func(symbol string) bool { return !omitted[symbol] })
	broken := filter(p.objects, func(o *object) bool { return o.isBroken() && (p.guesser != nil || slices.Contains(p.whole, o)) })
	lost := p.lostFunctions(broken, public)
	if p.guesser != nil {
		broken = p.brokenDefiners(broken, slices.Concat(lost, undefined))
	}
	if result.Broken = describeBroken(broken); len(lost)+len(omitted) > len(result.Exports) {
		var lacking error
		if len(undefined) > 0 {
			lacking = fmt.Errorf("nothing defines %s", some(undefined))
		}
		return errors.Join(brokenError(broken), lacking, errors.New("so most of the library's functions cannot be linked. Name those that you need with --exports or --roots"))
	}
	if len(result.Exports) < len(roots) {
		result.needs, err = p.needsOf(selected, result.Exports)
		if result.Undefined = undefined; len(omitted) == 0 {
			result.Undefined = nil
		}
	}
	return err
}
