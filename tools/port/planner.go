package main

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"rules_wasm_c/internal/selection"
)

// Autoconf's convention: sources include config.h only if this is defined.
const configSwitch = "HAVE_CONFIG_H"

var cComment = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)

// planner finds the selection and its include folders, by compiling.
type planner struct {
	*options
	tree         *tree
	compiler     *compiler
	sources      []string
	localDefines []string
	units        map[string]unit // the latest result for each source and public header

	probing sync.Mutex
	headers map[place]*configHeader
}

func newPlanner(o *options, t *tree, c *compiler) *planner {
	p := &planner{options: o, tree: t, compiler: c, sources: t.sources(o.Library), units: map[string]unit{}, headers: map[place]*configHeader{}}
	isConfig := func(name string) bool { return strings.HasSuffix(headerOf(name), "config.h") }
	if slices.ContainsFunc(t.files, isConfig) {
		p.localDefines = []string{configSwitch}
	}
	return p
}

// plan first lets each file find headers for itself, so that a file which is left out adds no
// folder. It then compiles the selection with one search for all, until that no longer grows.
func (p *planner) plan() (*plan, error) {
	if len(p.sources) == 0 {
		return nil, fmt.Errorf("found no .c file in %s. %s", p.Source, p.whereElse())
	}
	shared, todo := search{}, p.sources
	var report selection.Report
	for {
		if err := p.compileAll(todo, shared); err != nil {
			return nil, err
		}
		if report = selection.Follow(p.library(p.sources), report.Needed, p.Roots); report.Incomplete {
			return nil, p.explain(report)
		}
		grown := maps.Clone(shared)
		for _, name := range report.Needed {
			grown.add(p.units[name].search, false)
		}
		public, err := p.publish(report.Needed, grown)
		if err != nil {
			return nil, err
		}
		stale := slices.ContainsFunc(report.Needed, func(name string) bool { return !slices.Contains(todo, name) })
		if maps.Equal(grown, shared) && !stale {
			return p.describe(report.Needed, public, shared)
		}
		shared, todo = grown, beside(report.Needed, p.sources)
	}
}

func (p *planner) compileAll(names []string, shared search, more ...string) error {
	units, problems := make([]unit, len(names)), make([]error, len(names))
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for i, name := range names {
		slots <- struct{}{}
		running.Go(func() {
			units[i], problems[i] = p.compile(name, shared, more...)
			<-slots
		})
	}
	running.Wait()
	for i, name := range names {
		if problems[i] != nil {
			return problems[i]
		}
		p.units[name] = units[i]
	}
	return nil
}

// compile adds to a copy of the search for as long as the tree has a header that the file misses.
func (p *planner) compile(name string, shared search, more ...string) (unit, error) {
	own := maps.Clone(shared)
	for {
		flags, err := p.flags(own)
		if err != nil {
			return unit{}, err
		}
		u, err := p.compiler.compile(name, append(flags, more...))
		where, found := locate(p.tree.files, u.Error)
		if _, tried := own[where]; err != nil || !found || tried {
			u.search, u.Error = own, strings.ReplaceAll("\n"+u.Error, "\n"+treeLink, "\n")[1:]
			return u, err
		}
		own[where] = false
	}
}

func (p *planner) flags(s search) (flags []string, err error) {
	for _, macro := range p.localDefines {
		flags = append(flags, "-D"+macro)
	}
	for _, where := range s.sorted() {
		switch {
		case where.template != "":
			header, err := p.header(where)
			if err != nil {
				return nil, err
			}
			flags = append(flags, "-I"+header.folder)
		case s[where]:
			flags = append(flags, "-isystem", treeLink+where.folder)
		default:
			flags = append(flags, "-I"+treeLink+where.folder)
		}
	}
	return flags, nil
}

// library leaves out programs, whose own functions may have the names of a library's.
func (p *planner) library(names []string) (files []selection.File) {
	for _, name := range names {
		file := p.units[name].File
		if !definesAny(file, "main", "__main_argc_argv", "__main_void") || definesAny(file, p.Roots...) {
			files = append(files, file)
		}
	}
	return files
}

func definesAny(file selection.File, symbols ...string) bool {
	return slices.ContainsFunc(symbols, func(symbol string) bool { return slices.Contains(file.Defines, symbol) })
}

// publish finds the headers that declare the roots, and marks what their users need in the search.
// It returns how to include each, by its path in the tree.
func (p *planner) publish(needed []string, s search) (map[string]string, error) {
	public := map[string]string{}
	for _, root := range p.Roots {
		definer := needed[slices.IndexFunc(needed, func(name string) bool { return definesAny(p.units[name].File, root) })]
		for where := range p.units[definer].search {
			if where.template != "" && p.mentions(where.template, root) {
				public[where.template], s[where] = where.out, true
			}
		}
		included := p.units[definer].included
		at := slices.IndexFunc(included, func(name string) bool { return path.Ext(name) == ".h" && p.mentions(name, root) })
		if at < 0 || public[included[at]] != "" {
			continue
		}
		header, home := included[at], place{}
		for where := range s {
			if where.template == "" && isBelow(header, where.folder) && (home.folder == "" || home.folder == "." || isBelow(where.folder, home.folder)) {
				home = where
			}
		}
		if home.folder == "" {
			home.folder = path.Dir(header)
		}
		u, err := p.compile(header, search{home: true})
		if err != nil {
			return nil, err
		}
		s.add(u.search, true)
		p.units[header], public[header] = u, strings.TrimPrefix(header, home.folder+"/")
	}
	return public, nil
}

// mentions is whether a file has a name outside its comments.
func (p *planner) mentions(file, symbol string) bool {
	text := p.tree.read(file)
	return strings.Contains(text, symbol) &&
		regexp.MustCompile(`(?m)(^|[\s*(])`+regexp.QuoteMeta(symbol)+`\b\s*([()\[;=,]|\w+\s*\()`).MatchString(cComment.ReplaceAllString(text, " "))
}

// brokenDefiners gives the first error of each file that does not compile and may define one of some symbols.
func (p *planner) brokenDefiners(symbols []string) (lines []string) {
	for _, name := range p.sources {
		if u := p.units[name]; u.Error != "" && slices.ContainsFunc(symbols, func(symbol string) bool { return p.mentions(name, symbol) }) {
			lines = append(lines, name+": "+u.FirstError())
		}
	}
	return lines
}

func (p *planner) explain(report selection.Report) error {
	const mend = "Mend that with --define or --value, give --headers for a library that this one includes, or leave the file out with --library."
	undefined := slices.DeleteFunc(slices.Clone(p.Roots), func(root string) bool { return !slices.Contains(report.Outside, root) })
	if len(undefined) == 0 {
		return errors.New("the selected files do not compile with one set of include folders:\n" + strings.Join(report.Problems, "\n") + "\n" + mend)
	}
	cause := "no file that compiles for wasm32 defines " + strings.Join(undefined, ", ")
	if broken := p.brokenDefiners(undefined); len(broken) > 0 {
		return fmt.Errorf("%s. These may, but do not compile:\n  %s\n%s", cause, strings.Join(broken, "\n  "), mend)
	}
	return fmt.Errorf("%s. Correct --roots: a macro or a static function cannot be one. %s", cause, p.whereElse())
}

func (p *planner) whereElse() string {
	advice := "--library chooses the folders to search; without it, those of tests, examples and the like are skipped."
	if len(p.tree.hidden) > 0 {
		advice += fmt.Sprintf(" A BUILD file hides %q: remove it, or give --source an archive.", p.tree.hidden)
	}
	return advice
}

// beside lists the files that share a folder with one of some others.
func beside(others, files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return !slices.ContainsFunc(others, func(other string) bool { return path.Dir(other) == path.Dir(file) })
	})
}
