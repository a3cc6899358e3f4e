package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/internal/configheader"
	"rules_wasm_c/tools/port/internal/toolchain"
)

// guessedHeader is a template that has been filled by convention.
type guessedHeader struct {
	*configHeader
	folder string // holds the result
}

// guessedHeaders is how the path of each such folder starts.
func guessedHeaders(t *toolchain.Toolchain) string { return filepath.Join(t.Scratch, "guessed") }

// header fills a template, once. It may be called concurrently.
func (g *guesser) header(where place) (*guessedHeader, error) {
	g.probing.Lock()
	defer g.probing.Unlock()
	if h := g.headers[where]; h != nil {
		return h, nil
	}
	template := g.tree.read(where.template)
	h := newConfigHeader(where.template, where.out, g.formatOf(template), template)
	values := map[string]configheader.Value{}
	for _, v := range configheader.Variables(template, h.format) {
		value, err := g.answer(h, v, template)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", where.template, err)
		}
		values[v.Name] = value
	}
	text, err := configheader.Fill(template, h.format, values)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", where.template, err)
	}
	folder, err := os.MkdirTemp(filepath.Split(guessedHeaders(g.toolchain)))
	g.headers[where] = &guessedHeader{h, folder}
	if err != nil {
		return nil, err
	}
	return g.headers[where], atomicfile.Replace(filepath.Join(folder, h.Out), []byte(text))
}

// formatOf knows that Autoconf fills either the #undef lines of a template or its @VAR@, and never both.
func (g *guesser) formatOf(template string) string {
	format := configheader.FormatOf(template)
	isUsers := func(v *configheader.Variable) bool { _, given := g.Values[v.Name]; return given && v.Switch }
	hasVariables := len(configheader.Variables(cComment.ReplaceAllString(template, ""), "variables")) > 0
	if format == "autoconf" && hasVariables && !slices.ContainsFunc(configheader.Variables(template, format), func(v *configheader.Variable) bool {
		_, isProbe := symbolFor(v.Name)
		return isUsers(v) || v.Switch && isProbe
	}) {
		return "variables"
	}
	return format
}

// answer puts a variable in one of the header's attributes, and returns the value that the build will give it.
func (g *guesser) answer(h *configHeader, v *configheader.Variable, template string) (configheader.Value, error) {
	prober := g.toolchain.Prober()
	state := func(value statedValue) (configheader.Value, error) {
		h.Values[v.Name] = value
		return value.Value, nil
	}
	if text, given := g.Values[v.Name]; given {
		return state(statedValue{Value: parseValue(text)})
	}
	if probe, ok := typeFor(v); ok {
		if size, err := prober.Size(probe); err == nil {
			h.Sizes[v.Name] = probeText(probe)
			return size, nil
		}
	}
	// A probe's "no" is empty text, which would break `#if HAVE_X` after `#define HAVE_X @HAVE_X@`.
	usable := func(found configheader.Value, err error) bool { return err != nil || found.On || v.Switch }
	if header, ok := headerFor(v.Name, template); ok {
		if found, err := prober.Header(header); usable(found, err) {
			h.HaveHeaders[v.Name] = header
			return found, err
		}
	} else if symbol, ok := symbolFor(v.Name); ok && strings.HasPrefix(symbol, "__builtin_") {
		if found, err := prober.Symbol(configheader.Probe{Name: symbol}); usable(found, err) {
			h.Symbols[v.Name] = symbol
			return found, err
		}
	} else if ok {
		header, err := g.declaring(symbol)
		if err != nil {
			return configheader.Value{}, err
		}
		if header != "" {
			probe := configheader.Probe{Name: symbol, Headers: []string{header}}
			if found, err := prober.Symbol(probe); err != nil || found.On {
				h.Symbols[v.Name] = probeText(probe)
				return found, err
			}
			return state(statedValue{Value: placeholder(v, h.format, ""), NeedsHost: true})
		}
	}
	return state(statedValue{Value: placeholder(v, h.format, g.Version), Undecided: true})
}

var standardHeaders = strings.Fields(`stdint.h string.h strings.h stdlib.h math.h ctype.h inttypes.h wchar.h wctype.h locale.h regex.h errno.h assert.h
	stdio.h time.h unistd.h fcntl.h signal.h pthread.h dirent.h dlfcn.h sys/mman.h sys/resource.h sys/stat.h sys/time.h malloc.h setjmp.h`)

// declaring returns the first standard header that declares a symbol, in few compilations.
func (g *guesser) declaring(symbol string) (string, error) {
	prober := g.toolchain.Prober()
	if g.standardHeaders == nil {
		// One that the user's own sysroot lacks or refuses would fail every probe.
		g.standardHeaders = filter(standardHeaders, func(header string) bool {
			found, _ := prober.Header(header)
			return found.On
		})
	}
	headers := g.standardHeaders
	declared, err := prober.Declared(configheader.Probe{Name: symbol, Headers: headers})
	if err != nil || !declared.On {
		return "", err
	}
	for len(headers) > 1 {
		half := len(headers) / 2
		if declared, err = prober.Declared(configheader.Probe{Name: symbol, Headers: headers[:half]}); err != nil {
			return "", err
		} else if declared.On {
			headers = headers[:half]
		} else {
			headers = headers[half:]
		}
	}
	return headers[0], nil
}

// dependOnHeaders turns the folder of each filled template into a dependency on its target.
func (g *guesser) dependOnHeaders(t *part, labelOf func(*configHeader) string) {
	replace := func(folders, deps *[]string) {
		for _, folder := range filter(*folders, filepath.IsAbs) {
			for _, h := range g.headers {
				if h.folder == folder {
					*deps = append(*deps, labelOf(h.configHeader))
				}
			}
		}
		*folders = filter(*folders, filepath.IsLocal)
	}
	replace(&t.PrivateIncludes, &t.ImplementationDeps)
	replace(&t.Includes, &t.Deps)
}
