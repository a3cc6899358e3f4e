package main

import (
	"regexp"
	"slices"

	"rules_wasm_c/tools/port/internal/ccargs"
	"rules_wasm_c/tools/port/internal/toolchain"
)

// needs is what a module must have for some roots to link.
type needs struct {
	Libs       map[toolchain.Lib][]string // with the symbols of each
	Undefined  []string
	Exceptions bool
}

var throwOrCatch = regexp.MustCompile(`^__cxa_(throw|rethrow|begin_catch)$`)

func filesOf(objects []*object) []string {
	return collect(objects, func(o *object) []string { return []string{o.file} })
}

func (p *porter) needsOf(objects []*object, roots []string) (needs, error) {
	n := needs{Libs: map[toolchain.Lib][]string{}}
	reached, err := p.toolchain.Undefined(filesOf(objects), roots)
	if err != nil {
		return n, err
	}
	providers, err := inParallel(reached, p.toolchain.Provider)
	if err != nil {
		return n, err
	}
	var linkable []string
	for i, symbol := range reached {
		if providers[i] == toolchain.None {
			n.Undefined = append(n.Undefined, symbol)
		} else {
			n.Libs[providers[i]], linkable = append(n.Libs[providers[i]], symbol), append(linkable, symbol)
		}
	}
	// Every file must compile, whether or not the roots reach its throw.
	n.Exceptions = slices.ContainsFunc(objects, func(o *object) bool { return slices.ContainsFunc(o.symbols.Uses, throwOrCatch.MatchString) })
	base := toolchain.C
	if slices.ContainsFunc(objects, func(o *object) bool { return ccargs.IsCXX(o.Path) }) {
		base, n.Libs[toolchain.CXX] = toolchain.CXX, nil
	}
	if builtins := n.Libs[toolchain.Builtins]; n.Libs[toolchain.C] != nil || base == toolchain.CXX {
		n.Libs[toolchain.C] = sortedSet(append(n.Libs[toolchain.C], builtins...))
		delete(n.Libs, toolchain.Builtins)
	}
	if base == toolchain.CXX {
		delete(n.Libs, toolchain.C)
	}
	return n, p.addIndirect(n, linkable, base)
}

// addIndirect adds what the system libraries themselves call.
func (p *porter) addIndirect(n needs, symbols []string, base toolchain.Lib) error {
	isAllocation := func(symbol string) bool { return p.toolchain.Definers[symbol] == toolchain.Arena }
	lacking, err := p.toolchain.Undefined(nil, symbols, base)
	if err != nil {
		return err
	}
	if hosted := filter(lacking, func(symbol string) bool { return !isAllocation(symbol) }); len(hosted) > 0 {
		if n.Libs[toolchain.NoHost] == nil {
			n.Libs[toolchain.NoHost] = hosted
		}
		if lacking, err = p.toolchain.Undefined(nil, symbols, base, toolchain.NoHost); err != nil {
			return err
		}
	}
	if allocation := filter(lacking, isAllocation); len(allocation) > 0 {
		n.Libs[toolchain.Arena] = allocation
	}
	return nil
}

// reaching returns the roots that lead to one of some symbols. It halves the list, since the linker does not say which.
func (p *porter) reaching(objects []*object, roots, symbols []string) ([]string, error) {
	if len(symbols) == 0 {
		return nil, nil
	}
	reached, err := p.toolchain.Undefined(filesOf(objects), roots)
	if err != nil || !slices.ContainsFunc(reached, func(symbol string) bool { return slices.Contains(symbols, symbol) }) {
		return nil, err
	}
	if len(roots) == 1 {
		return roots, nil
	}
	halves, err := inParallel([][]string{roots[:len(roots)/2], roots[len(roots)/2:]}, func(half []string) ([]string, error) { return p.reaching(objects, half, symbols) })
	return slices.Concat(halves...), err
}
