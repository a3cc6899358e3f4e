package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/tools/port/internal/ccargs"
)

var expansion = regexp.MustCompile(`(?m)^__root\s+(\w+)\s*$`)

// expand returns what a name has become at the end of a file, if that is a name too.
func (c *compiler) expand(name string, o *object, public []string, cxx bool) []string {
	text, _ := c.preprocess(o.Unit, public, cxx, "__root "+name+"\n")
	if match := expansion.FindStringSubmatch(text); match != nil {
		return match[1:]
	}
	return nil
}

func (p *planner) expandInPublicHeaders(root string) []string {
	headers, cxx := p.publicUnits()
	return append(collect(headers, func(o *object) []string { return p.compiler.expand(root, o, p.recipe.Includes, cxx) }),
		p.expandInSources(p.compiler, p.objects, p.recipe.Includes, root)...)
}

func (p *porter) expandInSources(c *compiler, objects []*object, public []string, root string) []string {
	sources := filter(objects, func(o *object) bool { return !o.isBroken() && p.mentions(o.Path, root) })
	return collect(sources, func(o *object) []string { return c.expand(root, o, public, ccargs.IsCXX(o.Path)) })
}

// resolveRoots returns the symbols of the user's roots. A macro may have renamed some.
func (p *porter) resolveRoots(objects []*object, expand func(root string) []string) (symbols []string, renamed map[string]string, err error) {
	defined := setOf(collect(objects, func(o *object) []string { return o.symbols.Defines }))
	renamed = map[string]string{}
	var undefined []string
	for _, root := range p.Roots {
		if defined[root] {
			symbols = append(symbols, root)
		} else if names := filter(expand(root), func(name string) bool { return defined[name] }); len(names) > 0 {
			symbols, renamed[root] = append(symbols, names[0]), names[0]
		} else {
			undefined = append(undefined, root)
		}
	}
	if len(undefined) > 0 {
		return nil, nil, p.explainUndefined(objects, undefined)
	}
	return sortedSet(symbols), renamed, nil
}

// explainUndefined puts the files that do not compile first, if they are the likely cause.
func (p *porter) explainUndefined(objects []*object, roots []string) error {
	cause := "no file that compiles for wasm32 defines " + strings.Join(roots, ", ")
	broken := filter(objects, (*object).isBroken)
	suspects := p.brokenDefiners(objects, roots)
	if len(suspects) > 0 || 2*len(broken) > len(objects) {
		others := filter(broken, func(o *object) bool { return !slices.Contains(suspects, o) })
		return errors.Join(brokenError(append(suspects, others...)), errors.New("so "+cause))
	}
	// A macro may have made the name of its definition, in a file that does not compile.
	return errors.Join(fmt.Errorf("%s. Correct %s: a static function cannot be one. %s", cause, p.RootsOption(), p.whereElse()), brokenError(broken))
}

func (p *porter) whereElse() string {
	advice := "--library chooses the folders to search; without it, those of tests, examples and the like are skipped."
	if len(p.tree.hidden) > 0 {
		advice += fmt.Sprintf(" A BUILD file hides %q: remove it, or give --source an archive.", p.tree.hidden)
	}
	return advice
}
