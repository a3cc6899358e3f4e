package link

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/wasmbin"
)

// importsOverLibraries writes an object for each function in `imports` that the user's code calls and a system
// library has too. The object defines it as a call of the import, and so wins as a user's definition does.
func (r *Request) importsOverLibraries(scratch string) (objects []string, err error) {
	contested, err := r.importsInSystem()
	if err != nil || len(contested) == 0 {
		return nil, err
	}
	// With no system library, the calls become imports, of the types that the user has declared.
	bare, output := *r, filepath.Join(scratch, "bare")
	bare.Archives = slices.DeleteFunc(slices.Clone(r.Archives), func(archive string) bool { return slices.Contains(r.System, archive) })
	if slices.Contains(r.Declaration.Exports, "_start") {
		bare.Declaration.Exports = append([]string{"main", "__main_void"}, r.Declaration.Exports...)
	}
	flags := slices.Concat(unoptimized, []string{"--allow-undefined", "--no-fatal-warnings", "--noinhibit-exec", "-o", output})
	if message, err := bare.runLinker(scratch, nil, flags); err != nil {
		return nil, r.explainFailure(message, err)
	}
	module, err := readModule(output)
	if err != nil {
		return nil, err
	}
	for _, name := range contested {
		// If an attribute gives the import to a function of another name, the library's keeps this one.
		uses := slices.DeleteFunc(slices.Clone(module.Imports), func(entry wasmbin.Import) bool {
			return entry.Kind != wasmbin.KindFunction || entry.Name() != "env."+name
		})
		if len(uses) != 1 || module.Functions[uses[0].Index].Name != name {
			continue
		}
		objects = append(objects, filepath.Join(scratch, "import-"+name+".o"))
		if err := os.WriteFile(objects[len(objects)-1], wasmbin.ForwardingObject(name, module.Functions[uses[0].Index].Signature), 0o666); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

func (r *Request) importsInSystem() (names []string, err error) {
	if len(r.Declaration.Imports) == 0 {
		return nil, nil
	}
	for _, archive := range r.System {
		content, err := os.ReadFile(archive)
		if err != nil {
			return nil, err
		}
		defined := definers(content)
		for _, declared := range r.Declaration.Imports {
			name, inEnv := strings.CutPrefix(declared, "env.")
			if _, ok := defined[name]; ok && inEnv && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names, nil
}
