package size

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"

	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/tools/internal/link"
	"rules_wasm_c/tools/wasmc/internal/module"
)

// build is a module, with the names and origins that the files beside it give.
type build struct {
	*wasmbin.Module
	paths []string // the module's, and those of the others that were read
	size  int
	files []link.File // empty with no link map
	// definers has the files that may be the origin of each symbol.
	definers map[string][]int
	notes    []string
}

func parse(path string) (*wasmbin.Module, int, error) {
	binary, err := os.ReadFile(path)
	if err != nil {
		return nil, 0, err
	}
	parsed, err := wasmbin.Parse(binary)
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", path, err)
	}
	return parsed, len(binary), nil
}

func readBuild(path string) (b *build, err error) {
	b = &build{paths: []string{path}}
	if b.Module, b.size, err = parse(path); err != nil {
		return nil, err
	}
	if !b.hasNames() {
		if err := b.readNames(module.Beside(path, ".named.wasm")); err != nil {
			return nil, err
		}
	}
	if !b.hasNames() {
		return b, nil
	}
	return b, b.readMap(module.Beside(path, ".map.json"))
}

func (b *build) hasNames() bool {
	return slices.ContainsFunc(b.Functions, func(f wasmbin.Function) bool { return f.Name != "" })
}

func (b *build) missing(path, what string) {
	b.notes = append(b.notes, fmt.Sprintf("%s come from %s, which is not there. For a wasm_module, build with --output_groups=+link_map.", what, path))
}

func (b *build) readNames(path string) error {
	named, _, err := parse(path)
	if errors.Is(err, fs.ErrNotExist) {
		b.missing(path, "Names")
		return nil
	} else if err != nil {
		return err
	}
	b.paths = append(b.paths, path)
	if !slices.EqualFunc(b.Functions, named.Functions, func(a, b wasmbin.Function) bool { return bytes.Equal(a.Code, b.Code) }) {
		b.notes = append(b.notes, path+" has other code, so its names are not used. Build both again.")
		return nil
	}
	b.Functions = named.Functions
	return nil
}

func (b *build) readMap(path string) error {
	linked, err := jsonfile.Read[link.Map](path)
	if errors.Is(err, fs.ErrNotExist) {
		b.missing(path, "Libraries")
		return nil
	} else if err != nil {
		return err
	}
	b.paths, b.files, b.definers = append(b.paths, path), linked.Files, map[string][]int{}
	// As in the link: a strong definition beats a weak one, and then the first counts.
	for _, weak := range []bool{false, true} {
		for index, file := range b.files {
			symbols := file.Global
			if weak {
				symbols = file.Weak
			}
			for _, symbol := range symbols {
				if b.definers[symbol] == nil {
					b.definers[symbol] = []int{index}
				}
			}
		}
	}
	for index, file := range b.files {
		for _, symbol := range file.Local {
			b.definers[symbol] = append(b.definers[symbol], index)
		}
	}
	return nil
}

// LTO and wasm-opt add these to tell apart functions of one name, and the copies that they make.
var addedSuffix = regexp.MustCompile(`([._]\d+|\.specialized|\.llvm)$`)

// originsOf gives the files that define a function of the module.
func (b *build) originsOf(name string) []int {
	for b.definers[name] == nil && addedSuffix.MatchString(name) {
		name = addedSuffix.ReplaceAllString(name, "")
	}
	return b.definers[name]
}

// A label of another repository starts with its canonical name, of which people know the last part.
var canonicalPrefix = regexp.MustCompile(`^@@(?:[^/]*\+)?([^/+]+)\+?//`)

func libraryName(file link.File) string {
	return canonicalPrefix.ReplaceAllString(file.Library, "@$1//")
}

// libraryOf is empty with no link map.
func (b *build) libraryOf(function string) string {
	origins := b.originsOf(function)
	switch {
	case len(b.files) == 0:
		return ""
	case len(origins) == 0:
		return "(made by the tools, or not in the map)"
	case slices.ContainsFunc(origins, func(index int) bool { return b.files[index].Library != b.files[origins[0]].Library }):
		return "(a name that several libraries have)"
	}
	return libraryName(b.files[origins[0]])
}
