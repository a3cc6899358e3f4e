package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/internal/configheader"
)

// configHeader is one wasm_config_header of the draft.
type configHeader struct {
	Target, Template, Out       string
	HaveHeaders, Symbols, Sizes map[string]string
	Values                      map[string]statedValue
	folder                      string // holds the filled header
}

type statedValue struct {
	configheader.Value
	Undecided bool
	NeedsHost bool
}

// Undecided lists the variables that have only a placeholder.
func (h *configHeader) Undecided() (names []string) {
	for name, value := range h.Values {
		if value.Undecided {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// header fills a template, once. It may be called concurrently.
func (p *planner) header(where place) (*configHeader, error) {
	p.probing.Lock()
	defer p.probing.Unlock()
	if h := p.headers[where]; h != nil {
		return h, nil
	}
	h := &configHeader{
		Template: where.template, Out: where.out, folder: fmt.Sprint("config/", len(p.headers)),
		HaveHeaders: map[string]string{}, Symbols: map[string]string{}, Sizes: map[string]string{}, Values: map[string]statedValue{},
	}
	template := p.tree.read(where.template)
	variables, format := configheader.Variables(template)
	values := map[string]configheader.Value{}
	for _, v := range variables {
		value, err := p.answer(h, v, template, format)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", where.template, err)
		}
		values[v.Name] = value
	}
	text, err := configheader.Fill(template, format, values)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", where.template, err)
	}
	p.headers[where] = h
	return h, atomicfile.Replace(filepath.Join(p.compiler.Dir, h.folder, h.Out), []byte(text))
}

// answer puts a variable in one of the header's attributes, and returns the value that the build will give it.
func (p *planner) answer(h *configHeader, v *configheader.Variable, template, format string) (configheader.Value, error) {
	state := func(value statedValue) (configheader.Value, error) {
		h.Values[v.Name] = value
		return value.Value, nil
	}
	if text, given := p.Values[v.Name]; given {
		switch text {
		case "False":
			return state(statedValue{})
		case "True":
			text = "1"
		}
		return state(statedValue{Value: configheader.Value{Text: text, On: true}})
	}
	if probe, ok := typeFor(v); ok {
		if size, err := p.compiler.Size(probe); err == nil {
			h.Sizes[v.Name] = probeText(probe)
			return size, nil
		}
	}
	// A probe's "no" is empty text, which would break `#if HAVE_X` after `#define HAVE_X @HAVE_X@`.
	usable := func(found configheader.Value, err error) bool { return err != nil || found.On || v.Switch }
	if header, ok := headerFor(v.Name, template); ok {
		if found, err := p.compiler.Header(header); usable(found, err) {
			h.HaveHeaders[v.Name] = header
			return found, err
		}
	} else if symbol, ok := symbolFor(v.Name); ok && strings.HasPrefix(symbol, "__builtin_") {
		if found, err := p.compiler.Symbol(configheader.Probe{Name: symbol}); usable(found, err) {
			h.Symbols[v.Name] = symbol
			return found, err
		}
	} else if ok {
		switch from, header, err := p.compiler.providerOf(symbol); {
		case err != nil:
			return configheader.Value{}, err
		case from == host || from == guard:
			return state(statedValue{Value: placeholder(v, format, ""), NeedsHost: true})
		case from != nobody:
			probe := configheader.Probe{Name: symbol, Headers: []string{header}}
			h.Symbols[v.Name] = probeText(probe)
			return p.compiler.Symbol(probe)
		}
	}
	return state(statedValue{Value: placeholder(v, format, p.Version), Undecided: true})
}

func probeText(probe configheader.Probe) string {
	return strings.Join(append(slices.Clone(probe.Headers), probe.Name), ":")
}
