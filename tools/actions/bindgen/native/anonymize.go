package native

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/tools/actions/bindgen/model"
)

const (
	sectionImport = 2
	sectionMemory = 5
	sectionExport = 7
)

// anonymize numbers a module's imports and exports, and gives it a memory of its own. wasm2c then
// sees no text of the user's, and two modules that import the same name get different symbols.
func anonymize(module *model.Module, b *bindings) ([]byte, error) {
	parsed := b.parsed
	parsed.DropCustomSections(func(string) bool { return true })
	field := func(entry item) []byte { return sized(strings.TrimPrefix(entry.Symbol, b.symbolPrefix())) }

	var imports, exports [][]byte
	for _, function := range b.Imports {
		index := slices.IndexFunc(parsed.Types, func(s wasmbin.Signature) bool { return s.String() == function.Signature.String() })
		imports = append(imports, slices.Concat(sized(b.Unique), field(function), described(wasmbin.KindFunction, uint32(index))))
	}
	exported := slices.Concat(b.Functions, b.Addresses)
	if b.Unwinding != nil {
		exported = append(exported, b.Unwinding.Thrown, b.Unwinding.Stack)
	}
	if b.Overflowed != nil {
		exported = append(exported, *b.Overflowed)
	}
	for _, entry := range exported {
		export, ok := parsed.Export(entry.Name)
		if !ok {
			return nil, fmt.Errorf("%s does not export %s", module.Label, entry.Name)
		}
		exports = append(exports, slices.Concat(field(entry), described(export.Kind, export.Index)))
	}
	exports = append(exports, slices.Concat(sized("memory"), described(wasmbin.KindMemory, 0)))
	const withMaximum = 1
	limits := slices.Concat([]byte{withMaximum}, number(module.Memory.Min), number(uint32(b.MaxMemory/wasmbin.PageSize)))

	setSection(parsed, sectionImport, imports)
	setSection(parsed, sectionMemory, [][]byte{limits})
	setSection(parsed, sectionExport, exports)
	return parsed.Bytes(), nil
}

func number(n uint32) []byte { return binary.AppendUvarint(nil, uint64(n)) }

func sized(text string) []byte { return append(number(uint32(len(text))), text...) }

func described(kind wasmbin.Kind, index uint32) []byte {
	return append([]byte{byte(kind)}, number(index)...)
}

func setSection(module *wasmbin.Module, id byte, entries [][]byte) {
	module.Sections = slices.DeleteFunc(module.Sections, func(s wasmbin.Section) bool { return s.ID == id })
	place := slices.IndexFunc(module.Sections, func(s wasmbin.Section) bool { return s.ID > id })
	if place < 0 {
		place = len(module.Sections)
	}
	data := append(number(uint32(len(entries))), slices.Concat(entries...)...)
	module.Sections = slices.Insert(module.Sections, place, wasmbin.Section{ID: id, Data: data})
}
