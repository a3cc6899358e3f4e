package main

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rules_wasm_c/tools/port/internal/ccargs"
	"rules_wasm_c/tools/port/internal/recipe"
)

// publicHeaders is what a library shows its users.
type publicHeaders struct {
	files                 []string        // with those that they include
	names, called, scopes map[string]bool // all words, those before a parenthesis, and the namespaces and classes that have a body
}

var (
	word         = regexp.MustCompile(`[A-Za-z_]\w*`)
	calledWord   = regexp.MustCompile(`([A-Za-z_]\w*)\s*\)?\s*\(`)
	scopeHead    = regexp.MustCompile(`\b(?:namespace|class|struct|union)\b((?:[\w\s]|::|\(\([^;{}]*?\)\)+|\[\[.*?\]\])*)(?::[^:;{}][^;{}]*)?\{`)
	nestedName   = regexp.MustCompile(`^_Z(N[rVK]*[RO]?)?`)
	namePart     = regexp.MustCompile(`^\d{1,4}`)
	publicFolder = regexp.MustCompile(`(^|/)(include|inc|public)/`)
	nameStem     = regexp.MustCompile(`^(?:lib)?([a-z]{2,})`)
)

// stem is how the names of a library's files are likely to start.
func stem(name string) string {
	name = strings.ToLower(name)
	if match := nameStem.FindStringSubmatch(name); match != nil {
		return match[1]
	}
	return name
}

// likelyPublic is for a library that installs no header. It takes those of an include folder, or else those that have its name, or else all.
func likelyPublic(headers []string, library string) []string {
	headers = filter(headers, func(name string) bool { return strings.HasPrefix(path.Ext(name), ".h") && !recipe.IsAside(name) })
	for _, fits := range []func(string) bool{
		publicFolder.MatchString,
		func(name string) bool {
			return strings.HasPrefix(strings.TrimPrefix(strings.ToLower(path.Base(name)), "lib"), stem(library))
		},
	} {
		if found := filter(headers, fits); len(found) > 0 {
			return found
		}
	}
	return headers
}

// homeOf is the folder from which users are likely to include a header.
func homeOf(header string) string {
	if at := publicFolder.FindStringIndex(header); at != nil {
		return header[:at[1]-1]
	}
	return path.Dir(header)
}

// publicUnits gives each public header the flags of the chief library, without which some declare nothing.
func (p *planner) publicUnits() (units []*object, cxx bool) {
	chief := p.objects[max(0, slices.IndexFunc(p.objects, func(o *object) bool { return ccargs.IsCXX(o.Path) && slices.Contains(p.whole, o) }))]
	for _, header := range slices.Sorted(maps.Keys(p.recipe.Headers)) {
		units = append(units, &object{Unit: recipe.Unit{Path: header, Flags: chief.Flags}})
	}
	return units, ccargs.IsCXX(chief.Path)
}

func (p *planner) readPublicHeaders() (*publicHeaders, error) {
	if len(p.recipe.Headers) == 0 && p.guesser == nil {
		for _, header := range likelyPublic(sortedSet(collect(p.whole, func(o *object) []string { return o.included })), p.Name) {
			p.recipe.Headers[header] = strings.TrimPrefix(header, homeOf(header)+"/")
			p.recipe.Includes = sortedSet(append(p.recipe.Includes, homeOf(header)))
		}
	}
	headers, cxx := p.publicUnits()
	return p.compiler.readHeaders(headers, p.recipe.Includes, cxx)
}

func (c *compiler) readHeaders(headers []*object, includes []string, cxx bool) (*publicHeaders, error) {
	texts, err := inParallel(headers, func(o *object) (text string, _ error) {
		text, o.included = c.preprocess(o.Unit, includes, cxx, "")
		return text, nil
	})
	public := parseDeclarations(strings.Join(texts, "\n"))
	public.files = sortedSet(collect(headers, func(o *object) []string { return o.included }))
	return public, err
}

func parseDeclarations(text string) *publicHeaders {
	h := &publicHeaders{names: setOf(word.FindAllString(text, -1)), called: map[string]bool{}, scopes: map[string]bool{}}
	for _, match := range calledWord.FindAllStringSubmatch(text, -1) {
		h.called[match[1]] = true
	}
	for _, match := range scopeHead.FindAllStringSubmatch(text, -1) {
		maps.Copy(h.scopes, setOf(word.FindAllString(match[1], -1)))
	}
	return h
}

// functions lists those of some objects that the headers declare.
func (h *publicHeaders) functions(objects []*object) []string {
	return sortedSet(collect(objects, func(o *object) []string {
		data := setOf(o.symbols.Data)
		return filter(o.strongSymbols(), func(symbol string) bool { return !data[symbol] && symbol != "main" && h.declares(symbol) })
	}))
}

func isMangled(symbol string) bool { return strings.HasPrefix(symbol, "_Z") }

// declares is true of a C++ function if the headers have its name, and the bodies of all its scopes.
func (h *publicHeaders) declares(symbol string) bool {
	if !isMangled(symbol) {
		return h.names[symbol]
	}
	start := nestedName.FindString(symbol)
	rest, isNested := symbol[len(start):], start != "_Z"
	var parts []string
	for digits := namePart.FindString(rest); digits != "" && (isNested || parts == nil); digits = namePart.FindString(rest) {
		length, _ := strconv.Atoi(digits)
		end := min(len(digits)+length, len(rest))
		parts, rest = append(parts, rest[len(digits):end]), rest[end:]
	}
	// A constructor, a destructor or an operator has no name of its own.
	if last := len(parts) - 1; last >= 0 && (!isNested || strings.HasPrefix(rest, "E")) {
		return h.called[parts[last]] && h.hasScopes(parts[:last])
	}
	return len(parts) > 0 && h.hasScopes(parts)
}

func (h *publicHeaders) hasScopes(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !h.scopes[name] })
}

// The definition of a function starts a line, or follows only its type.
var definedFunction = regexp.MustCompile(`(?m)^(?:[A-Za-z_][\w \t*&:]*[ \t*&:])?([A-Za-z_]\w*)[ \t]*\([^;{}]*\)\s*\{`)

// lostFunctions are the public ones that some files seem to define, but do not compile.
func (p *planner) lostFunctions(broken []*object, public *publicHeaders) (lost []string) {
	defined := setOf(collect(p.objects, func(o *object) []string { return o.symbols.Defines }))
	for _, o := range broken {
		for _, match := range definedFunction.FindAllStringSubmatch(readFrom(p.recipe.Root, o.Path), -1) {
			if public.called[match[1]] && !defined[match[1]] {
				lost = append(lost, match[1])
			}
		}
	}
	return sortedSet(lost)
}
