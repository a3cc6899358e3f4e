package header

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// node is a part of clang's JSON dump.
type node struct {
	ID, Kind, Name        string
	Loc                   place
	Range                 struct{ Begin, End place }
	Type                  struct{ QualType string }
	Decl                  struct{ ID string }
	PreviousDecl          string
	StorageClass, TagUsed string
	Qualifiers, Init      string
	Size                  uint32
	Inner                 []*node

	CompleteDefinition, IsBitfield, IsImplicit, Variadic, Inline bool
}

type place struct {
	File                      string
	Offset, TokLen            int
	SpellingLoc, ExpansionLoc *place
}

// unit is one dump.
type unit struct {
	root    node
	dir     string
	sources map[string]string

	first      map[string]string // of each declaration, the one that it repeats
	records    map[string]*Record
	recordList []*Record
	enums      map[string]*Enum
}

func (r *Reader) dump(source string) (*unit, error) {
	text, err := r.run(source, "-fsyntax-only", "-fparse-all-comments", "-fretain-comments-from-system-headers", "-Xclang", "-ast-dump=json")
	if err != nil {
		return nil, err
	}
	u := &unit{dir: r.Dir, sources: map[string]string{}, first: map[string]string{}, records: map[string]*Record{}, enums: map[string]*Enum{}}
	if err := json.Unmarshal(text, &u.root); err != nil {
		return nil, fmt.Errorf("cannot read clang's description of the headers: %w", err)
	}
	u.root.nameFiles(new(string))
	u.findTags(&u.root)
	u.nameTags()
	return u, nil
}

// nameFiles fills in the file of each place. The dump has it only where it changes.
func (n *node) nameFiles(last *string) {
	n.Loc.nameFile(last)
	n.Range.Begin.nameFile(last)
	n.Range.End.nameFile(last)
	for _, child := range n.Inner {
		child.nameFiles(last)
	}
}

func (p *place) nameFile(last *string) {
	if p.SpellingLoc != nil && p.ExpansionLoc != nil {
		p.SpellingLoc.nameFile(last)
		p.ExpansionLoc.nameFile(last)
	}
	*last = cmp.Or(p.File, *last)
	p.File = *last
}

func (n *node) children(kind string) (found []*node) {
	for _, child := range n.Inner {
		if child.Kind == kind {
			found = append(found, child)
		}
	}
	return found
}

var commentMargin = regexp.MustCompile(`(?m)^[ \t]*(/[/*]+[!<]*|\*+/?) ?|[ \t]*\*+/[ \t]*$`)

// comment is the text above or after a declaration, as the header has it.
func (u *unit) comment(n *node) string {
	for _, comment := range n.children("FullComment") {
		begin, end, source := comment.Range.Begin, comment.Range.End, u.source(comment.Range.Begin.File)
		if stop := end.Offset + max(end.TokLen, 1); begin.Offset < stop && stop <= len(source) {
			return cleanComment(source[begin.Offset:stop])
		}
	}
	return ""
}

func cleanComment(text string) string {
	text = commentMargin.ReplaceAllString(strings.ReplaceAll(text, "\r", ""), "")
	lines := strings.Split(strings.ToValidUTF8(text, "\uFFFD"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (u *unit) source(file string) string {
	if _, ok := u.sources[file]; !ok {
		path := file
		if !filepath.IsAbs(path) {
			path = filepath.Join(u.dir, path)
		}
		content, _ := os.ReadFile(path) // Clang's own buffers are no files.
		u.sources[file] = string(content)
	}
	return u.sources[file]
}
