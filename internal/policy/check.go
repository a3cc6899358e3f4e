package policy

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/wasmbin"
)

// Check returns every way in which a module breaks its declaration.
func Check(binary []byte, declared *Declaration) error {
	module, err := wasmbin.Parse(binary)
	if err != nil {
		return err
	}
	c := checker{Module: module, declared: declared}
	c.imports()
	c.exports()
	c.memory()
	c.instructions(c.undeclaredInstruction)
	if declared.Component != nil {
		c.component(declared.Component)
	}
	if !declared.Debug {
		for _, section := range module.CustomSections() {
			c.report("has the custom section %q; a release module has none", section.Name)
		}
		if size := uint64(len(binary)); declared.MaxSize > 0 && size > declared.MaxSize {
			c.report("is %d bytes, %d over its budget of %d. Make it smaller, or raise `max_size`", size, size-declared.MaxSize, declared.MaxSize)
		}
	}
	return errors.Join(c.problems...)
}

type checker struct {
	*wasmbin.Module
	declared *Declaration
	problems []error
}

func (c *checker) report(format string, args ...any) {
	c.problems = append(c.problems, fmt.Errorf("the module "+format, args...))
}

// Allows reports whether the declaration permits an import.
func (d *Declaration) Allows(entry wasmbin.Import) bool {
	if entry.Kind == wasmbin.KindMemory {
		return d.ImportMemory && entry.Name() == "env.memory"
	}
	return slices.Contains(d.Imports, entry.Name()) || (d.WASI && entry.IsWASI()) || (d.API && entry.Name() == capi.ImportModule+"."+capi.CallbackImport)
}

func (c *checker) imports() {
	for _, entry := range c.Imports {
		if !c.declared.Allows(entry) {
			c.report("imports %s. Define it, or add it to `imports`", entry.Name())
		}
	}
}

func (c *checker) exports() {
	for _, name := range c.declared.Exports {
		if _, ok := c.Export(name); !ok {
			c.report("does not export %s. Define it (in C++, as extern \"C\"), or take it out of `exports`", name)
		}
	}
	implied := []string{"memory", wasmbin.ThrownExport, wasmbin.StackExport}
	for _, export := range c.Exports {
		if !slices.Contains(implied, export.Name) && !c.declared.MayExport(export.Name) {
			c.report("exports %s. Add it to `exports`, or remove its export_name attribute", export.Name)
		}
	}
}

// soleMemory checks what holds for every module's memory, and returns it if there is just one.
func (c *checker) soleMemory() (memory wasmbin.Memory, ok bool) {
	if export, ok := c.Export("memory"); !ok || export.Kind != wasmbin.KindMemory {
		c.report("does not export its memory as `memory`")
	}
	if len(c.Memories) != 1 {
		c.report("has %d memories; it must have one", len(c.Memories))
		return memory, false
	}
	memory = c.Memories[0]
	if memory.Shared {
		c.report("has a shared memory")
	}
	if !memory.HasMax {
		c.report("has a memory with no maximum")
	}
	return memory, true
}

func (c *checker) memory() {
	memory, ok := c.soleMemory()
	if !ok {
		return
	}
	initial, maximum := uint64(memory.Min)*wasmbin.PageSize, uint64(memory.Max)*wasmbin.PageSize
	if c.declared.ImportMemory && !memory.Imported {
		c.report("defines its own memory, but `import_memory` is set")
	}
	if want := c.declared.Memory; want > 0 && initial != want {
		c.report("starts with %d bytes of memory, but `memory` is %d", initial, want)
	}
	want := c.declared.MaxMemory
	if want == 0 {
		want = initial
	}
	if memory.HasMax && maximum != want {
		c.report("has a memory maximum of %d bytes, but `max_memory` is %d", maximum, want)
	}
}

func (c *checker) undeclaredInstruction(in wasmbin.Instruction) string {
	if in.Feature != "" && !slices.Contains(c.declared.Features, in.Feature) {
		return fmt.Sprintf("uses the feature %s, which `simd` and `wasm_features` do not allow", in.Feature)
	}
	if in.Op == wasmbin.OpMemoryGrow && c.declared.MaxMemory == 0 {
		return "uses memory.grow, which needs a `max_memory` above `memory`"
	}
	return ""
}

// instructions reports what is outside WebAssembly 2.0, and what problemWith objects to.
func (c *checker) instructions(problemWith func(wasmbin.Instruction) string) {
	// One report a kind, with the first function that has it.
	found := map[string]string{}
	for index := range c.Functions {
		note := func(problem string) {
			if _, ok := found[problem]; !ok && problem != "" {
				found[problem] = c.FunctionName(uint32(index))
			}
		}
		err := c.Functions[index].Walk(func(in wasmbin.Instruction) { note(problemWith(in)) })
		if err != nil {
			note("has a banned instruction: " + err.Error())
		}
	}
	for _, problem := range slices.Sorted(maps.Keys(found)) {
		c.report("%s (in %s)", problem, found[problem])
	}
}
