package size

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"rules_wasm_c/tools/wasmc/internal/cli"
)

// sizes are a module's bytes, with each list largest first. The sections add up to the file.
type sizes struct {
	Path      string   `json:"path"`
	Bytes     int      `json:"bytes"`
	Sections  []part   `json:"sections"`
	Libraries []part   `json:"libraries"`
	Functions []part   `json:"functions"`
	Notes     []string `json:"notes,omitempty"`
}

type part struct {
	Name    string `json:"name"`
	Library string `json:"library,omitempty"`
	Bytes   int    `json:"bytes"`
}

// By ID.
var sectionNames = []string{"custom", "type", "import", "function", "table", "memory", "global", "export", "start", "element", "code", "data", "data count"}

// withLength counts some bytes and the length that stands before them.
func withLength(size int) int { return size + len(binary.AppendUvarint(nil, uint64(size))) }

func (b *build) sizes() sizes {
	s := sizes{Path: b.paths[0], Bytes: b.size, Notes: b.notes}
	rest := b.size
	for _, section := range b.Sections {
		name, content := sectionNames[section.ID], len(section.Data)
		if section.ID == 0 {
			name, content = name+" "+section.Name, content+withLength(len(section.Name))
		}
		size := 1 + withLength(content)
		s.Sections, rest = append(s.Sections, part{Name: name, Bytes: size}), rest-size
	}
	s.Sections = largestFirst(append(s.Sections, part{Name: "header", Bytes: rest}))

	for index, function := range b.Functions {
		if function.Code == nil {
			continue
		}
		name := b.FunctionName(uint32(index))
		p := part{name, b.libraryOf(name), withLength(len(function.Locals) + len(function.Code))}
		s.Functions = append(s.Functions, p)
		if p.Library != "" {
			s.Libraries = append(s.Libraries, part{Name: p.Library, Bytes: p.Bytes})
		}
	}
	s.Functions = largestFirst(s.Functions)
	totals := totalsByName(s.Libraries)
	s.Libraries = nil
	for name, size := range totals {
		s.Libraries = append(s.Libraries, part{Name: name, Bytes: size})
	}
	s.Libraries = largestFirst(s.Libraries)
	return s
}

func totalsByName(parts []part) map[string]int {
	totals := map[string]int{}
	for _, p := range parts {
		totals[p.Name] += p.Bytes
	}
	return totals
}

func largestFirst(parts []part) []part {
	slices.SortFunc(parts, func(a, b part) int { return cmp.Or(b.Bytes-a.Bytes, cmp.Compare(a.Name, b.Name)) })
	return parts
}

func (s sizes) print(out io.Writer, top int) {
	fmt.Fprintf(out, "%s: %s bytes\n", s.Path, cli.Count(s.Bytes))
	table := func(title string, parts []part) {
		if len(parts) > 0 {
			fmt.Fprintf(out, "\n%11s %7s  %s\n", "Bytes", "Share", title)
		}
		for _, p := range parts {
			if p.Library != "" {
				p.Name = fmt.Sprintf("%-36s %s", p.Name, p.Library)
			}
			fmt.Fprintf(out, "%11s %6.1f%%  %s\n", cli.Count(p.Bytes), 100*float64(p.Bytes)/float64(s.Bytes), p.Name)
		}
	}
	table("Section", s.Sections)
	table("Library (code only)", s.Libraries)
	table("Function", firstOf(s.Functions, top, func(name string, rest []part) part { return part{Name: name, Bytes: total(rest)} }))
	printNotes(out, s.Notes)
}

func total(parts []part) (bytes int) {
	for _, p := range parts {
		bytes += p.Bytes
	}
	return bytes
}

// firstOf keeps the top rows, or all for 0, and makes one more of the rest.
func firstOf[Row any](rows []Row, top int, sum func(name string, rest []Row) Row) []Row {
	if top == 0 || len(rows) <= top {
		return rows
	}
	return append(rows[:top:top], sum(fmt.Sprintf("(%d more)", len(rows)-top), rows[top:]))
}

func printNotes(out io.Writer, notes []string) {
	for _, note := range notes {
		fmt.Fprintf(out, "\n%s\n", note)
	}
}
