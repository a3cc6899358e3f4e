package selection

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Report compares a selection with what its roots need.
type Report struct {
	Needed   []string // the right selection
	Problems []string // each missing, needless or broken file, and each undefined root
	LeftOut  []string // the files of upstream's library that the roots do not need
	Unknown  []string // files that do not compile, and so may define some of Outside
	Outside  []string // symbols that `deps` or `libs` must define
	// Incomplete means that Needed cannot be trusted, because a root or a selected file is at fault.
	Incomplete bool
}

// Follow follows symbols from the roots through the files of a library, as a
// linker does through an archive. Of two definitions it takes the selected
// one, and if both or neither are, the strong one.
func Follow(library []File, selected, roots []string) Report {
	var report Report
	fault := func(format string, args ...any) {
		report.Problems = append(report.Problems, fmt.Sprintf(format, args...))
	}
	rank := func(file *File, symbol string) (points int) {
		if slices.Contains(selected, file.Path) {
			points += 2
		}
		if !slices.Contains(file.Weak, symbol) {
			points++
		}
		return points
	}
	definer := map[string]*File{}
	for i := range library {
		file := &library[i]
		if file.Error != "" && slices.Contains(selected, file.Path) {
			fault("broken: %s does not compile:\n%s", file.Path, file.Error)
		}
		for _, symbol := range file.Defines {
			if definer[symbol] == nil || rank(file, symbol) > rank(definer[symbol], symbol) {
				definer[symbol] = file
			}
		}
	}
	for _, root := range roots {
		if definer[root] == nil {
			fault("undefined: no file that compiles defines the root %s. Correct `roots`, or widen `library`", root)
		}
	}
	report.Incomplete = len(report.Problems) > 0

	needed, outside := map[string]bool{}, map[string]bool{}
	for queue := []File{{Path: "`roots`", Uses: roots}}; len(queue) > 0; queue = queue[1:] {
		for _, symbol := range queue[0].Uses {
			file := definer[symbol]
			if file == nil {
				outside[symbol] = true
			} else if !needed[file.Path] {
				needed[file.Path] = true
				queue = append(queue, *file)
				if !slices.Contains(selected, file.Path) {
					fault("missing: %s defines %s, which %s uses", file.Path, symbol, queue[0].Path)
				}
			}
		}
	}

	for _, file := range library {
		switch isSelected := slices.Contains(selected, file.Path); {
		case needed[file.Path]:
		case isSelected && file.Error == "":
			fault("needless: %s defines nothing that the roots reach", file.Path)
		case file.Error != "":
			report.Unknown = append(report.Unknown, file.Path+": "+file.FirstError())
		default:
			report.LeftOut = append(report.LeftOut, file.Path)
		}
	}
	report.Needed, report.Outside = slices.Sorted(maps.Keys(needed)), slices.Sorted(maps.Keys(outside))
	return report
}

// Summary describes the right selection, for people.
func (r Report) Summary() string {
	summary := fmt.Sprintf("The roots need %d files.\nLeft out of upstream's library (%d):\n  %s\nUsed from outside (%d):\n  %s\n",
		len(r.Needed), len(r.LeftOut), strings.Join(r.LeftOut, "\n  "), len(r.Outside), strings.Join(r.Outside, " "))
	if len(r.Unknown) > 0 {
		summary += "These do not compile, so what they define is unknown:\n  " + strings.Join(r.Unknown, "\n  ") + "\n"
	}
	return summary
}
