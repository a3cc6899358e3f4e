package toolchain

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/internal/linkprobe"
)

// Lib is a target of //wasm_rules/libs.
type Lib string

// The system libraries.
const (
	None         Lib = ""
	Arena        Lib = "arena"
	Builtins     Lib = "builtins"
	C            Lib = "c"
	CXX          Lib = "cxx"
	GrowableHeap Lib = "growable_heap"
	NoHost       Lib = "no_host"
	WASI         Lib = "wasi" // with what libs:no_host adds to it
)

// Files lists what some libraries bring to a link, each file once.
func (t *Toolchain) Files(libs ...Lib) (all Files) {
	add := func(list *[]string, files []string) {
		for _, file := range files {
			if !slices.Contains(*list, file) {
				*list = append(*list, file)
			}
		}
	}
	for _, lib := range libs {
		if files := t.Libs[lib]; files != nil {
			add(&all.Whole, files.Whole)
			add(&all.Archives, files.Archives)
		}
	}
	return all
}

func (t *Toolchain) inputs(libs ...Lib) []string {
	files := t.Files(libs...)
	return append(files.Whole, files.Archives...)
}

// readDefiners gives each symbol to the least library that has it.
func (t *Toolchain) readDefiners() error {
	t.Definers = map[string]Lib{}
	var seen []string
	for _, lib := range []Lib{Builtins, Arena, C, CXX, NoHost} {
		files := slices.DeleteFunc(t.inputs(lib), func(file string) bool { return slices.Contains(seen, file) })
		if seen = append(seen, files...); len(files) == 0 {
			continue
		}
		symbols, err := t.Symbols("--defined-only", files)
		if err != nil {
			return err
		}
		for _, symbol := range symbols {
			if t.Definers[symbol] == None {
				t.Definers[symbol] = lib
			}
		}
	}
	return nil
}

// Symbols lists the global symbols of some files that a flag of llvm-nm chooses.
func (t *Toolchain) Symbols(flag string, files []string) ([]string, error) {
	listing, err := exec.Command(t.NM, append([]string{"--extern-only", "--format=just-symbols", flag}, files...)...).Output()
	if err != nil {
		return nil, fmt.Errorf("llvm-nm failed on %q: %w", files, err)
	}
	return slices.DeleteFunc(strings.Fields(string(listing)), func(word string) bool { return strings.HasSuffix(word, ":") }), nil
}

// Undefined links the roots from some objects and libraries, and returns what they lack.
func (t *Toolchain) Undefined(objects, roots []string, libs ...Lib) ([]string, error) {
	if len(roots) == 0 {
		return nil, nil
	}
	inputs := slices.Concat([]string{"--start-lib"}, objects, []string{"--end-lib"}, t.inputs(libs...))
	return linkprobe.Linker{Program: t.Linker, Scratch: t.Scratch}.Undefined(inputs, roots)
}

// Provider returns the library with which a symbol links. For a function of libs:c that reaches a host, that is NoHost.
// Processes that share the scratch folder share their answers.
func (t *Toolchain) Provider(symbol string) (Lib, error) {
	definer := t.Definers[symbol]
	if definer != C && definer != NoHost {
		return definer, nil
	}
	memo := filepath.Join(t.Scratch, "providers", symbol)
	if known, err := os.ReadFile(memo); err == nil {
		return Lib(known), nil
	}
	provider := None
	for _, lib := range slices.Compact([]Lib{definer, NoHost}) {
		undefined, err := t.Undefined(nil, []string{symbol}, Arena, lib)
		if err != nil {
			return None, err
		}
		if len(undefined) == 0 {
			provider = lib
			break
		}
	}
	return provider, atomicfile.Replace(memo, []byte(provider))
}
