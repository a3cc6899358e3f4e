package wasmbin

import (
	"bytes"
	"errors"
	"fmt"
)

const header = "\x00asm\x01\x00\x00\x00"

const (
	sectionCustom byte = iota
	sectionType
	sectionImport
	sectionFunction
	sectionTable
	sectionMemory
	sectionGlobal
	sectionExport
	sectionStart
	sectionElement
	sectionCode
	sectionData
	sectionDataCount
)

// Parse decodes a module. Every index in the result is in range. Function
// bodies are decoded later, by Walk.
func Parse(binary []byte) (*Module, error) {
	if !bytes.HasPrefix(binary, []byte(header)) {
		return nil, errors.New("not a WebAssembly module: it does not start with \\0asm and version 1")
	}
	p := parser{Module: &Module{}}
	file := reader{data: binary, pos: len(header)}
	for file.more() {
		id := file.byte()
		size := len(file.sized())
		if file.err != nil {
			return nil, file.err
		}
		p.reader = reader{data: binary[:file.pos], pos: file.pos - size}
		p.section(id)
		if p.err != nil {
			return nil, fmt.Errorf("section %d: %w", id, p.err)
		}
	}
	if p.withCode != len(p.Functions) {
		return nil, errors.New("a function has no body")
	}
	return p.Module, nil
}

type parser struct {
	*Module
	reader
	withCode int // functions that are imported, or whose body has been read
}

func (p *parser) section(id byte) {
	section := Section{ID: id}
	if id == sectionCustom {
		section.Name = p.name()
	}
	section.Data = p.data[p.pos:]
	p.Sections = append(p.Sections, section)

	switch id {
	case sectionCustom:
		if section.Name == "name" {
			p.names()
		}
	case sectionType:
		p.each(p.signature)
	case sectionImport:
		p.each(p.importEntry)
	case sectionFunction:
		p.each(p.function)
	case sectionMemory:
		p.each(func() { p.Memories = append(p.Memories, p.limits()) })
	case sectionGlobal:
		p.each(func() {
			global := p.globalType()
			global.Value = p.constant()
			p.Globals = append(p.Globals, global)
		})
	case sectionExport:
		p.each(p.export)
	case sectionStart:
		start := p.index(len(p.Functions))
		p.Start = &start
	case sectionElement:
		p.each(p.element)
	case sectionCode:
		start := p.pos
		p.each(func() { p.body(start) })
	case sectionData:
		p.each(p.segment)
	case sectionTable, sectionDataCount:
		return
	default:
		p.fail("no such section in WebAssembly 2.0")
	}
	if id != sectionCustom && p.more() {
		p.fail("there are bytes after the last entry")
	}
}

func (p *parser) index(count int) uint32 {
	index := p.u32()
	if uint64(index) >= uint64(count) {
		p.fail("index %d is out of range", index)
	}
	return index
}

func (p *parser) signature() {
	if p.byte() != 0x60 {
		p.fail("expected a function type")
	}
	types := func() (list []ValueType) {
		p.each(func() { list = append(list, ValueType(p.byte())) })
		return list
	}
	p.Types = append(p.Types, Signature{Params: types(), Results: types()})
}

func (p *parser) function() {
	if index := p.index(len(p.Types)); p.err == nil {
		p.Functions = append(p.Functions, Function{Signature: p.Types[index]})
	}
}

func (p *parser) limits() Memory {
	flags := p.byte()
	if flags > 3 {
		p.fail("64-bit memory is not supported")
	}
	memory := Memory{Min: p.u32(), HasMax: flags&1 != 0, Shared: flags&2 != 0}
	if memory.HasMax {
		memory.Max = p.u32()
	}
	return memory
}

func (p *parser) globalType() Global {
	p.byte()
	return Global{Mutable: p.byte() != 0}
}

func (p *parser) importEntry() {
	entry := Import{Module: p.name(), Field: p.name(), Kind: Kind(p.byte())}
	switch entry.Kind {
	case KindFunction:
		entry.Index = uint32(len(p.Functions))
		p.function()
		p.withCode++
	case KindTable:
		p.byte()
		p.limits()
	case KindMemory:
		entry.Index = uint32(len(p.Memories))
		memory := p.limits()
		memory.Imported = true
		p.Memories = append(p.Memories, memory)
	case KindGlobal:
		entry.Index = uint32(len(p.Globals))
		p.Globals = append(p.Globals, p.globalType())
	default:
		p.fail("import %s has the unknown kind %d", entry.Name(), entry.Kind)
	}
	p.Imports = append(p.Imports, entry)
}

func (p *parser) export() {
	export := Export{Name: p.name(), Kind: Kind(p.byte())}
	if export.Kind == KindFunction {
		export.Index = p.index(len(p.Functions))
	} else {
		export.Index = p.u32()
	}
	p.Exports = append(p.Exports, export)
}

// constant reads an initializer, and returns its value if it is an i32.const.
func (p *parser) constant() *uint32 {
	first := p.instruction()
	if p.byte() != byte(OpEnd) {
		p.fail("expected an initializer of one instruction")
	}
	if first.Op != OpI32Const {
		return nil
	}
	return &first.Operand
}

func (p *parser) element() {
	const notActive, explicit, expressions = 1, 2, 4
	flags := p.u32()
	if flags > 7 {
		p.fail("there is no element segment of form %d", flags)
	}
	if flags&notActive == 0 {
		if flags&explicit != 0 {
			p.u32()
		}
		p.constant()
	}
	if flags&(notActive|explicit) != 0 {
		p.byte()
	}
	p.each(func() {
		const refFunc = 0xd2
		if flags&expressions == 0 || p.byte() == refFunc {
			p.Addressed = append(p.Addressed, p.index(len(p.Functions)))
		} else {
			p.u32() // Of ref.null or global.get.
		}
		if flags&expressions != 0 && p.byte() != byte(OpEnd) {
			p.fail("expected an element of one instruction")
		}
	})
}

func (p *parser) body(section int) {
	body := reader{data: p.sized()}
	body.each(func() {
		body.u32()
		body.byte()
	})
	if !body.more() || p.withCode >= len(p.Functions) {
		p.fail("a function body is cut short, or belongs to no function")
		return
	}
	function := &p.Functions[p.withCode]
	function.Locals, function.Code = body.data[:body.pos], body.data[body.pos:]
	function.placeAt(p.pos - section)
	p.withCode++
}

func (p *parser) segment() {
	const passive, explicitMemory = 1, 2
	flags := p.u32()
	if flags == passive {
		p.sized()
		return
	}
	if flags == explicitMemory {
		p.u32()
	}
	address := p.constant()
	if address == nil {
		p.fail("a data segment's address is not a constant")
		return
	}
	p.Segments = append(p.Segments, Segment{Address: *address, Data: p.sized()})
}

// names reads what it can: a damaged custom section does not make a module invalid.
func (p *parser) names() {
	const functionNames, globalNames = 1, 7
	section := p.reader
	for section.more() {
		id := section.byte()
		list := reader{data: section.sized()}
		list.each(func() {
			index, name := uint64(list.u32()), list.name()
			if id == functionNames && index < uint64(len(p.Functions)) {
				p.Functions[index].Name = name
			} else if id == globalNames && index < uint64(len(p.Globals)) {
				p.Globals[index].Name = name
			}
		})
	}
}
