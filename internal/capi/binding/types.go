package binding

import (
	"cmp"
	"fmt"
	"slices"

	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/capi/header"
	"rules_wasm_c/internal/capi/hint"
)

const pointerSize = 4

func textType(words hint.Words) *capi.Type {
	return &capi.Type{Kind: capi.Text, Nullable: words.Has("nullable"), Size: pointerSize}
}

func arrayOf(element *capi.Type) *capi.Type {
	return &capi.Type{Kind: capi.Array, Element: element, Size: pointerSize}
}

func behindPointer(record *capi.Type) *capi.Type {
	return &capi.Type{Kind: capi.Record, Name: record.Name, Nullable: true, Size: pointerSize}
}

func isByte(t *header.Type) bool {
	return t.Kind == header.Void || t.Kind == header.Number && (t.Scalar == capi.I8 || t.Scalar == capi.U8)
}

func pointsTo(t *header.Type, kind header.Kind) bool {
	return t.Kind == header.Pointer && t.Element.Kind == kind
}

func pointsToBytes(t *header.Type) bool { return t.Kind == header.Pointer && isByte(t.Element) }

func isConstText(t *header.Type) bool {
	return t.Kind == header.Pointer && t.Element.Char && t.Element.Const && t.Count == 0
}

// mayBeLength is false of an enum, a bool and a char.
func mayBeLength(t *header.Type) bool {
	return t.Kind == header.Number && t.Scalar.IsInteger() && !t.Char
}

func pointsToLength(t *header.Type) bool {
	return t.Kind == header.Pointer && mayBeLength(t.Element) && !t.Element.Const && !isByte(t.Element)
}

func (b *binder) number(t *header.Type) *capi.Type {
	number := capi.Scalar(t.Number())
	if enum := t.Enum; enum != nil && enum.Name != "" {
		number.Name = enum.Name
		if !slices.ContainsFunc(b.api.Enums, func(e *capi.Enum) bool { return e.Name == enum.Name }) {
			b.api.Enums = append(b.api.Enums, &capi.Enum{Name: enum.Name, Comment: enum.Comment, Kind: enum.Kind})
		}
	}
	return number
}

// handle returns nil for a pointer whose type has no name.
func (b *binder) handle(pointer *header.Type) *capi.Type {
	handle := &capi.Handle{}
	if record := pointer.Element.Record; record != nil {
		handle.Name, handle.Comment = record.Name, record.Comment
	} else if aliases := slices.Concat(pointer.Aliases, pointer.Element.Aliases); len(aliases) > 0 {
		handle.Name = aliases[0]
	}
	if handle.Name == "" {
		return nil
	}
	if b.api.HandleIndex(handle.Name) < 0 {
		b.api.Handles = append(b.api.Handles, handle)
	}
	return &capi.Type{Kind: capi.Opaque, Name: handle.Name, Size: pointerSize}
}

// recordReading is a plain struct if it has a model, and a handle's if it has no problem either.
type recordReading struct {
	model   *capi.Struct
	problem *Problem // of a struct that a hint would make plain
}

func (b *binder) readRecord(record *header.Record) *recordReading {
	if b.records[record] != nil {
		return b.records[record]
	}
	reading, names := &recordReading{}, []string{record.Name}
	b.records[record] = reading
	if b.hints.Find(names, hint.Whole).Has("handle") || !record.Regular || record.Name == "" {
		return reading
	}
	model := &capi.Struct{Name: record.Name, Comment: record.Comment, Size: record.Size}
	hasLength := slices.ContainsFunc(record.Fields, func(f *header.Member) bool { return mayBeLength(f.Type) })
	var problem *Problem
	for _, field := range record.Fields {
		words := b.hints.Find(names, field.Name, hint.Squeeze(field.Type.Spelling))
		if words.Has("ignored") {
			continue
		}
		if isConstText(field.Type) && hasLength && words == nil {
			why := fmt.Sprintf("the field `%s` of %s stands beside an integer, so it may be text or bytes", field.Name, record.Name)
			problem = &Problem{Why: why, Key: record.Name, Choices: []string{field.Name + ": text", "handle"}}
		}
		t := b.field(field.Type, words)
		if t == nil {
			return reading
		}
		model.Fields = append(model.Fields, &capi.Value{Name: field.Name, Comment: field.Comment, Type: t, Offset: field.Offset})
	}
	if reading.problem = problem; problem == nil {
		reading.model = model
	}
	return reading
}

// field returns nil for a type that no plain struct has.
func (b *binder) field(t *header.Type, words hint.Words) *capi.Type {
	switch {
	case t.Kind == header.Number:
		return b.number(t)
	case t.Kind == header.Pointer && words.Has("address"):
		return capi.Scalar(capi.U32)
	case pointsToBytes(t) && words.Has("text") && words["text"] == "", isConstText(t) && !words.Has("text", "array"):
		return textType(words)
	case t.Kind == header.Structure:
		return b.plain(t)
	case t.Kind == header.Array && t.Count > 0:
		if element := b.element(t.Element, words); element != nil && element.Kind != capi.Opaque {
			return &capi.Type{Kind: capi.Array, Element: element, Count: t.Count, Size: t.Count * element.Size}
		}
	}
	return nil
}

// plain returns nil for any other struct.
func (b *binder) plain(t *header.Type) *capi.Type {
	if t.Kind != header.Structure {
		return nil
	}
	model := b.readRecord(t.Record).model
	if model == nil {
		return nil
	}
	if b.api.Struct(model.Name) == nil {
		b.api.Structs = append(b.api.Structs, model)
	}
	return &capi.Type{Kind: capi.Record, Name: model.Name, Size: model.Size}
}

func (b *binder) isOpaque(t *header.Type) bool {
	return pointsTo(t, header.Structure) && *b.readRecord(t.Element.Record) == recordReading{}
}

// element is the type of an array's, or nil.
func (b *binder) element(t *header.Type, words hint.Words) *capi.Type {
	switch {
	case t.Kind == header.Void || t.Char:
		return capi.Scalar(capi.U8)
	case t.Kind == header.Pointer && t.Element.Char:
		return textType(words)
	case b.isOpaque(t):
		return b.handle(t)
	}
	return b.field(t, nil)
}

// structProblem says why a struct within a type is not plain, if a hint would mend that.
func (b *binder) structProblem(t *header.Type) *Problem {
	for t.Element != nil {
		t = t.Element
	}
	if t.Kind != header.Structure {
		return nil
	}
	problem := b.readRecord(t.Record).problem
	for _, field := range t.Record.Fields {
		if field.Type.Kind != header.Pointer {
			problem = cmp.Or(problem, b.structProblem(field.Type))
		}
	}
	return problem
}
