package size

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"rules_wasm_c/tools/wasmc/internal/cli"
)

// diff lists what differs between two builds, with the largest change first.
type diff struct {
	Total     change   `json:"total"`
	Sections  []change `json:"sections"`
	Libraries []change `json:"libraries"`
	Functions []change `json:"functions"`
	Notes     []string `json:"notes,omitempty"`
}

type change struct {
	Name string `json:"name"`
	Old  int    `json:"old"`
	New  int    `json:"new"`
}

func (c change) distance() int { return max(c.New-c.Old, c.Old-c.New) }

func compare(old, new sizes) diff {
	d := diff{
		Total:     change{old.Path + " -> " + new.Path, old.Bytes, new.Bytes},
		Sections:  changes(old.Sections, new.Sections),
		Functions: changes(old.Functions, new.Functions),
		Notes:     slices.Compact(slices.Concat(old.Notes, new.Notes)),
	}
	if len(old.Libraries) > 0 && len(new.Libraries) > 0 {
		d.Libraries = changes(old.Libraries, new.Libraries)
	}
	return d
}

func changes(oldParts, newParts []part) (list []change) {
	old, new := totalsByName(oldParts), totalsByName(newParts)
	all := maps.Clone(old)
	maps.Copy(all, new)
	for name := range all {
		if old[name] != new[name] {
			list = append(list, change{name, old[name], new[name]})
		}
	}
	slices.SortFunc(list, func(a, b change) int { return cmp.Or(b.distance()-a.distance(), cmp.Compare(a.Name, b.Name)) })
	return list
}

func (d diff) print(out io.Writer, top int) {
	separator := ""
	table := func(title string, list []change) {
		if len(list) > 0 {
			fmt.Fprintf(out, "%s%11s %11s %11s  %s\n", separator, "Old", "New", "Change", title)
		}
		separator = "\n"
		for _, c := range list {
			growth := cli.Count(c.New - c.Old)
			if c.New > c.Old {
				growth = "+" + growth
			}
			fmt.Fprintf(out, "%11s %11s %11s  %s\n", cli.Count(c.Old), cli.Count(c.New), growth, c.Name)
		}
	}
	table("File", []change{d.Total})
	table("Section", d.Sections)
	table("Library (code only)", d.Libraries)
	table("Function", firstOf(d.Functions, top, func(name string, rest []change) change {
		sum := change{Name: name}
		for _, c := range rest {
			sum.Old, sum.New = sum.Old+c.Old, sum.New+c.New
		}
		return sum
	}))
	printNotes(out, d.Notes)
}
