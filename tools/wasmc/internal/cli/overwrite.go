package cli

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"rules_wasm_c/internal/atomicfile"
)

func stat(path string, standard *os.File) (fs.FileInfo, error) {
	if path == Standard {
		return standard.Stat()
	}
	return os.Stat(path)
}

// CheckOutputs refuses an output that is a folder, or one of the inputs by any name, link or redirection.
func CheckOutputs(inputs []string, outputs ...string) error {
	type input struct {
		path string
		fs.FileInfo
	}
	// os.SameFile has no key for a map, so this keeps the search short.
	type likeness struct {
		size     int64
		modified time.Time
	}
	alike := map[likeness][]input{}
	for _, path := range inputs {
		if info, err := stat(path, os.Stdin); err == nil && info.Mode().IsRegular() {
			key := likeness{info.Size(), info.ModTime()}
			alike[key] = append(alike[key], input{path, info})
		}
	}
	for _, path := range outputs {
		if path == "" {
			return Usage("the output has an empty name")
		}
		name, target := "standard output", Standard
		if path != Standard {
			name, target = "the output "+path, atomicfile.Target(path)
		}
		info, err := stat(target, os.Stdout)
		if strings.HasSuffix(path, "/") || (err == nil && info.IsDir()) {
			return Usage("%s is a folder. Name a file", name)
		}
		if err != nil {
			continue
		}
		candidates := alike[likeness{info.Size(), info.ModTime()}]
		if index := slices.IndexFunc(candidates, func(in input) bool { return os.SameFile(in.FileInfo, info) }); index >= 0 {
			return Usage("%s is the same file as %s, which would be lost. Choose another output", name, InputName(candidates[index].path))
		}
	}
	return nil
}
