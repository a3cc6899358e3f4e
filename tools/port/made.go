package main

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/configheader"
)

// ownFolder of the draft has the files that a build has made from no template.
const ownFolder = "generated"

// addMadeFiles finds a way for Bazel to get each file that the parts use and the tree lacks.
func (p *planner) addMadeFiles(result *plan) error {
	targets := map[string]bool{p.Name + moduleSuffix: true}
	for _, t := range result.Parts {
		targets[t.Target] = true
	}
	addHeader := func(h *configHeader) string {
		if h.Target == "" {
			h.Target, result.Headers = uniqueName(notInName.ReplaceAllString(path.Base(h.Out), "_"), targets), append(result.Headers, h)
		}
		return ":" + h.Target
	}
	if p.guesser != nil {
		for _, t := range result.Parts {
			p.guesser.dependOnHeaders(t, addHeader)
		}
		return p.checkValues(result.Headers)
	}

	labels := map[string]string{}
	for _, t := range result.Parts {
		t.Generated = map[string]string{}
		for _, file := range filter(sortedSet(slices.Concat(t.Srcs, t.Library, t.included)), p.isMade) {
			if labels[file] == "" {
				labels[file] = p.labelOf(file, result, addHeader)
			}
			t.Generated[file] = labels[file]
		}
	}
	return p.checkValues(result.Headers)
}

func (p *planner) isMade(file string) bool {
	return !p.tree.has(file) || p.tree.read(file) != readFrom(p.recipe.Root, file)
}

// labelOf prefers a template with its values, then a file of the tree, and else adds the file to the draft.
func (p *planner) labelOf(file string, result *plan, addHeader func(*configHeader) string) string {
	text := p.scrub(readFrom(p.recipe.Root, file))
	if h := p.templateOf(file, text); h != nil {
		p.probeSizes(h)
		return addHeader(h)
	}
	for _, original := range p.likeliestFirst(p.tree.files, file) {
		if info, err := os.Stat(filepath.Join(p.tree.root, original)); err == nil && text != "" && info.Size() == int64(len(text)) && p.tree.read(original) == text {
			return fmt.Sprintf("@%s//:%s", p.Name, original)
		}
	}
	own := path.Join(ownFolder, strings.TrimPrefix(file, "_build/"))
	if _, taken := result.Files[own]; taken {
		own = path.Join(ownFolder, file)
	}
	result.Files[own] = text
	return own
}

// likeliestFirst starts with the files whose names start as a made file's does.
func (p *planner) likeliestFirst(files []string, made string) []string {
	start, _, _ := strings.Cut(path.Base(made), ".")
	isAlike := func(name string) bool { return strings.HasPrefix(path.Base(name), start) }
	return append(filter(files, isAlike), filter(files, func(name string) bool { return !isAlike(name) })...)
}

func (p *planner) templateOf(file, text string) *configHeader {
	for _, template := range p.likeliestFirst(filter(p.tree.files, templateLike.MatchString), file) {
		if format, values, ok := inferValues(p.tree.read(template), text); ok {
			h := newConfigHeader(template, path.Base(file), format, p.tree.read(template))
			for name, value := range values {
				h.Values[name] = statedValue{Value: value}
			}
			return h
		}
	}
	return nil
}

// probeSizes leaves sizes to the compiler, so that a native build of the draft gets its own.
func (p *planner) probeSizes(h *configHeader) {
	for _, v := range configheader.Variables(p.tree.read(h.Template), h.format) {
		_, isUsers := p.Values[v.Name]
		if probe, ok := typeFor(v); ok && !isUsers {
			if size, err := p.toolchain.Prober().Size(probe); err == nil && size == h.Values[v.Name].Value {
				h.Sizes[v.Name] = probeText(probe)
				delete(h.Values, v.Name)
			}
		}
	}
}

// applyValues fills again each header of the build's that has a variable of --value.
func (p *planner) applyValues() (changed bool, err error) {
	if len(p.Values) == 0 {
		return false, nil
	}
	for _, file := range filter(sortedSet(collect(p.objects, func(o *object) []string { return o.included })), p.isMade) {
		h := p.templateOf(file, p.scrub(readFrom(p.recipe.Root, file)))
		if h == nil {
			continue
		}
		template, values := p.tree.read(h.Template), map[string]configheader.Value{}
		for _, v := range configheader.Variables(template, h.format) {
			values[v.Name] = h.Values[v.Name].Value
			if text, given := p.Values[v.Name]; given {
				values[v.Name], changed = parseValue(text), true
			}
		}
		text, err := configheader.Fill(template, h.format, values)
		if err != nil {
			return false, err
		}
		if err := os.WriteFile(filepath.Join(p.recipe.Root, file), []byte(text), 0o666); err != nil {
			return false, err
		}
	}
	return changed, nil
}

func (p *planner) checkValues(headers []*configHeader) error {
	unused := filter(slices.Sorted(maps.Keys(p.Values)), func(name string) bool {
		return !slices.ContainsFunc(headers, func(h *configHeader) bool { _, used := h.Values[name]; return used })
	})
	if len(unused) > 0 {
		return fmt.Errorf("no template that the selection includes has the variable %s. Correct --value, or use --define for a macro", strings.Join(unused, " or "))
	}
	return nil
}
