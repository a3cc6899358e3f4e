package link

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/linkmap"
)

// MapRequest describes the link to map.
type MapRequest struct {
	Request
	NM     string
	Owners map[string]string // the label of each archive and object
}

type extraction struct{ by, symbol string }

// After the file's path. It names a member only for an archive.
var symbolLine = regexp.MustCompile(`^:(?:([^:]+):)? [-0-9a-f]+ (\w) (.+)$`)

// WriteMap writes a linkmap.Map as JSON.
func WriteMap(request *MapRequest) error {
	extracted, err := request.extractions()
	if err != nil {
		return err
	}
	var files []linkmap.File
	var users []string
	indexes := map[string]int{}
	for _, archive := range slices.Concat(request.Whole, request.Archives) {
		listing, err := exec.Command(request.NM, "--defined-only", "--demangle", "--print-file-name", archive).Output()
		if err != nil {
			return fmt.Errorf("llvm-nm failed on %s: %w", archive, err)
		}
		for line := range strings.SplitSeq(string(listing), "\n") {
			fields := symbolLine.FindStringSubmatch(strings.TrimPrefix(line, archive))
			if fields == nil {
				continue
			}
			member, name := archive+"("+fields[1]+")", fields[1]
			if name == "" {
				member, name = archive, filepath.Base(archive)
			}
			reason, ok := extracted[member]
			if !ok && !slices.Contains(request.Whole, archive) {
				continue
			}
			if _, ok := indexes[member]; !ok {
				indexes[member] = len(files)
				files = append(files, linkmap.File{Library: request.Owners[archive], Name: name, NeededFor: reason.symbol, NeededBy: -1})
				users = append(users, reason.by)
			}
			define(&files[indexes[member]], fields[2], fields[3])
		}
	}
	for i, user := range users {
		if index, ok := indexes[user]; ok {
			files[i].NeededBy = index
		}
	}
	data, err := json.Marshal(linkmap.Map{Files: files})
	if err != nil {
		return err
	}
	return os.WriteFile(request.Output, data, 0o666)
}

// extractions asks the linker why it takes each archive member, which it names ARCHIVE(MEMBER).
func (r *MapRequest) extractions() (map[string]extraction, error) {
	table := r.Output + ".tsv"
	defer os.Remove(table)
	if _, err := r.runWithMarkedExports(append(slices.Clone(unoptimized), "--why-extract="+table)...); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(table)
	extracted := map[string]extraction{}
	for line := range strings.SplitSeq(string(text), "\n") {
		if fields := strings.Split(line, "\t"); len(fields) == 3 {
			extracted[fields[1]] = extraction{by: fields[0], symbol: fields[2]}
		}
	}
	for _, own := range r.overrides {
		extracted[own.archive+"("+own.name+")"] = extraction{symbol: own.symbol}
	}
	return extracted, err
}

// define takes llvm-nm's letter for the kind of symbol.
func define(f *linkmap.File, kind, symbol string) {
	switch {
	case kind == "W" || kind == "V":
		f.Weak = append(f.Weak, symbol)
	case kind == strings.ToUpper(kind):
		f.Global = append(f.Global, symbol)
	default:
		f.Local = append(f.Local, symbol)
	}
}
