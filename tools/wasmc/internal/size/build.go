package size

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"

	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/internal/linkmap"
	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/tools/wasmc/internal/module"
)

// build is a module, with the names and origins that the files beside it give.
type build struct {
	*wasmbin.Module
	paths []string // the module's, and those of the others that were read
	size  int
	files []linkmap.File // empty with no link map
	// definers has the files that may be the origin of each symbol.
	definers map[string][]int
	notes    []string
}

func readBuild(path string) (*build, error) {
	binary, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	b := &build{paths: []string{path}, size: len(binary)}
	if b.Module, err = wasmbin.Parse(binary); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if !b.hasNames() {
		if err := b.readNames(path, binary); err != nil {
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

func (b *build) readNames(shippedPath string, shipped []byte) error {
	named, path, err := module.Named(shippedPath, shipped)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		b.missing(path, "Names")
		return nil
	case errors.Is(err, module.ErrOtherCode):
		b.notes = append(b.notes, fmt.Sprintf("%s %v.", path, err))
	case err != nil:
		return err
	default:
		b.Functions = named.Functions
	}
	b.paths = append(b.paths, path)
	return nil
}

func (b *build) readMap(path string) error {
	linked, err := jsonfile.Read[linkmap.Map](path)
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

func libraryName(file linkmap.File) string {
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
