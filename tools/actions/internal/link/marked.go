package link

import (
	"slices"

	"rules_wasm_c/internal/wasmbin"
)

// runWithMarkedExports also finds an export that an export_name attribute gives to a function
// of another name, in an archive member that nothing refers to and the linker so leaves out.
func (r *Request) runWithMarkedExports(flags ...string) (*wasmbin.Module, error) {
	module, err := r.run(flags...)
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(slices.Clone(r.Declaration.Exports), func(name string) bool {
		_, ok := module.Export(name)
		return ok
	})
	if len(missing) == 0 {
		return module, nil
	}
	everything := *r
	everything.Whole, everything.Archives = slices.Concat(r.Whole, r.Archives), nil
	probe, err := everything.run(slices.Concat(unoptimized, []string{"--no-fatal-warnings", "--noinhibit-exec", "--no-demangle"})...)
	if err != nil {
		return module, nil // The policy check names what is missing.
	}
	var roots []string
	for _, name := range missing {
		if function := probe.ExportedFunction(name); function != nil {
			roots = append(roots, "--undefined="+function.Name)
		}
	}
	if len(roots) == 0 {
		return module, nil
	}
	return r.run(slices.Concat(flags, roots)...)
}
