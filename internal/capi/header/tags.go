package header

import (
	"cmp"
	"slices"
	"strings"
)

// findTags notes each struct, union and enum.
func (u *unit) findTags(parent *node) {
	for _, n := range parent.Inner {
		if n.Kind != "RecordDecl" && n.Kind != "EnumDecl" {
			continue
		}
		id := cmp.Or(u.first[n.PreviousDecl], n.ID)
		u.first[n.ID] = id
		if n.Kind == "EnumDecl" {
			u.addEnum(id, n)
		} else {
			u.addRecord(id, n)
			u.findTags(n)
		}
	}
}

func (u *unit) addEnum(id string, n *node) {
	enum := cmp.Or(u.enums[id], &Enum{Name: n.Name, File: n.Loc.File, spelling: tagged("enum", n.Name)})
	u.enums[id], enum.Comment = enum, cmp.Or(enum.Comment, u.comment(n))
	for _, member := range n.children("EnumConstantDecl") {
		enum.Members = append(enum.Members, &Constant{Name: member.Name, Comment: u.comment(member), File: n.Loc.File})
	}
}

func (u *unit) addRecord(id string, n *node) {
	if u.records[id] == nil {
		u.records[id] = &Record{Name: n.Name, spelling: tagged(n.TagUsed, n.Name)}
		u.recordList = append(u.recordList, u.records[id])
	}
	record, fields := u.records[id], n.children("FieldDecl")
	record.Comment = cmp.Or(record.Comment, u.comment(n))
	if n.CompleteDefinition && n.TagUsed == "struct" && len(fields) > 0 && !slices.ContainsFunc(fields, func(f *node) bool { return f.IsBitfield || f.Name == "" }) {
		record.Regular = true
		for _, field := range fields {
			record.Fields = append(record.Fields, &Member{Name: field.Name, Comment: u.comment(field)})
		}
	}
}

func tagged(keyword, tag string) string {
	if tag == "" {
		return ""
	}
	return keyword + " " + tag
}

// nameTags gives each the name that its users write: its first typedef, or else the first of a pointer to it, or else its tag.
func (u *unit) nameTags() {
	named := map[any]bool{}
	name := func(tag any, name, comment *string, alias *node) {
		if !named[tag] {
			named[tag], *name, *comment = true, alias.Name, cmp.Or(u.comment(alias), *comment)
		}
	}
	aliases := slices.DeleteFunc(u.root.children("TypedefDecl"), func(n *node) bool { return n.IsImplicit || strings.HasPrefix(n.Name, probePrefix) })
	for _, alias := range aliases {
		if t := u.aliased(alias); t.Record != nil {
			t.Record.spelling = cmp.Or(t.Record.spelling, alias.Name)
			name(t.Record, &t.Record.Name, &t.Record.Comment, alias)
		} else if t.Enum != nil {
			t.Enum.spelling = cmp.Or(t.Enum.spelling, alias.Name)
			name(t.Enum, &t.Enum.Name, &t.Enum.Comment, alias)
		}
	}
	for _, alias := range aliases {
		if t := u.aliased(alias); t.Kind == Pointer && t.Element.Record != nil {
			name(t.Element.Record, &t.Element.Record.Name, &t.Element.Record.Comment, alias)
		}
	}
	for _, record := range u.recordList {
		if record.spelling == "" {
			record.Regular, record.Fields = false, nil
		}
	}
}
