package gocode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/wasmbin"
)

const (
	sectionImport    = 2
	sectionMemory    = 5
	sectionExport    = 7
	sectionStart     = 8
	sectionElement   = 9
	sectionData      = 11
	sectionDataCount = 12
)

// program is what the templates need of a module.
type program struct {
	Data      []wasmbin.Segment
	Reach     uint64 // of an access, beyond its address
	Functions []function
	HasNames  bool
	Exports   []entry
	Imports   []entry // in the order of their numbers
	WASI      []string
	Table     []string         // of Go names, with "nil" for a gap and at the end
	Globals   []wasmbin.Export // that may change

	source *source
}

type function struct {
	wasmbin.Signature
	Name, GoName string
	imported     bool
}

// entry is an import or an export.
type entry struct {
	Name string
	function
}

// StackSize is that of a call to or from the host.
func (f function) StackSize() int { return max(len(f.Params), len(f.Results)) }

// Traced is the signature as wazero writes it in a stack trace.
func (f function) Traced() string {
	params, results, _ := strings.Cut(strings.ReplaceAll(f.Signature.String(), ", ", ","), " -> ")
	return strings.TrimSpace(params + " " + strings.Trim(results, "()"))
}

var notInName = regexp.MustCompile(`\W+`)

func describe(module *wasmbin.Module, hasWASI bool) (*program, error) {
	p := &program{Data: module.Segments}
	for index, f := range module.Functions {
		// host/translated reads the index. The name is for Go's profiler.
		goName := fmt.Sprint("fn", index)
		if f.Name != "" {
			goName, p.HasNames = fmt.Sprintf("%s_%.60s", goName, notInName.ReplaceAllString(f.Name, "_")), true
		}
		p.Functions = append(p.Functions, function{f.Signature, f.Name, goName, f.Code == nil})
		if err := p.scan(&f); err != nil {
			return nil, fmt.Errorf("%s %w", module.FunctionName(uint32(index)), err)
		}
	}

	var system []entry
	for _, item := range module.Imports {
		switch {
		case item.Kind == wasmbin.KindMemory:
		case item.Kind != wasmbin.KindFunction:
			return nil, fmt.Errorf("the import %s is no function, and no Go package can give it", item.Name())
		case hasWASI && item.IsWASI():
			system, p.WASI = append(system, entry{item.Name(), p.Functions[item.Index]}), append(p.WASI, item.Field)
		default:
			p.Imports = append(p.Imports, entry{item.Name(), p.Functions[item.Index]})
		}
	}
	p.Imports = append(p.Imports, system...)

	for _, export := range module.Exports {
		if export.Kind == wasmbin.KindFunction {
			p.Exports = append(p.Exports, entry{export.Name, p.Functions[export.Index]})
		} else if export.Kind == wasmbin.KindGlobal && module.Globals[export.Index].Mutable && module.Globals[export.Index].Value != nil {
			p.Globals = append(p.Globals, export)
		}
	}
	if module.Start != nil {
		p.Exports = append(p.Exports, entry{wasmbin.StartExport, p.Functions[*module.Start]})
	}
	return p, p.fillTable(module)
}

func maxPages(memory wasmbin.Memory) uint32 {
	if memory.HasMax {
		return memory.Max
	}
	return 1 << 32 / wasmbin.PageSize
}

// scan finds how far a function's accesses reach, and refuses what cannot be translated.
func (p *program) scan(f *wasmbin.Function) (refusal error) {
	const firstAccess, lastAccess, widestAccess = 0x28, 0x3e, 8
	err := f.Walk(func(in wasmbin.Instruction) {
		switch {
		case in.Op >= firstAccess && in.Op <= lastAccess:
			p.Reach = max(p.Reach, uint64(in.Operand)+widestAccess)
		case in.Feature == "simd128":
			refusal = errors.New("uses SIMD, which the Go engine lacks. Put that code under `#ifdef __wasm_simd128__`, or use engine = \"wazero\"")
		case in.Feature == "reference-types", in.Feature == "bulk-memory" && in.Op != wasmbin.OpMemoryCopy && in.Op != wasmbin.OpMemoryFill:
			refusal = fmt.Errorf("uses the instruction %v, which the Go engine lacks. Use engine = \"wazero\"", in.Op)
		}
	})
	return errors.Join(refusal, err)
}

// fillTable takes the one segment that wasm-ld writes.
func (p *program) fillTable(module *wasmbin.Module) error {
	if len(module.Addressed) > 0 {
		section := module.Sections[slices.IndexFunc(module.Sections, func(s wasmbin.Section) bool { return s.ID == sectionElement })]
		offset, ok := strings.CutPrefix(string(section.Data), "\x01\x00\x41")
		start, _ := binary.Uvarint([]byte(offset))
		if !ok {
			return errors.New("the module's table is not one segment at a constant place")
		}
		p.Table = slices.Repeat([]string{"nil"}, int(start))
	}
	for _, index := range module.Addressed {
		p.Table = append(p.Table, p.Functions[index].GoName)
	}
	p.Table = append(p.Table, "nil")
	return nil
}

// anonymize gives wasm2go the code alone, with a memory of its own. It then sees no text of the user's, and numbers all names.
func anonymize(module *wasmbin.Module) []byte {
	number := func(n int) []byte { return binary.AppendUvarint(nil, uint64(n)) }
	var imports []byte
	count := 0
	for index, f := range module.Functions {
		if f.Code == nil {
			name := fmt.Sprint("f", index)
			kind := slices.IndexFunc(module.Types, func(s wasmbin.Signature) bool { return s.String() == f.Signature.String() })
			imports = slices.Concat(imports, []byte("\x04host"), number(len(name)), []byte(name), []byte{byte(wasmbin.KindFunction)}, number(kind))
			count++
		}
	}
	const oneWithMaximum = "\x01\x01"
	memory := module.Memories[0]
	bare := wasmbin.Module{Sections: []wasmbin.Section{
		{ID: sectionImport, Data: append(number(count), imports...)},
		{ID: sectionMemory, Data: slices.Concat([]byte(oneWithMaximum), number(int(memory.Min)), number(int(maxPages(memory))))},
	}}
	dropped := []byte{0, sectionImport, sectionMemory, sectionExport, sectionStart, sectionElement, sectionData, sectionDataCount}
	for _, section := range module.Sections {
		if !slices.Contains(dropped, section.ID) {
			bare.Sections = append(bare.Sections, section)
		}
	}
	slices.SortFunc(bare.Sections, func(a, b wasmbin.Section) int { return int(a.ID) - int(b.ID) })
	return bare.Bytes()
}
