package main

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rules_wasm_c/internal/selection"
	"rules_wasm_c/tools/port/internal/ccargs"
	"rules_wasm_c/tools/port/internal/recipe"
	"rules_wasm_c/tools/port/internal/toolchain"
)

// compiler compiles a tree's files as wasm_sources will. It may be used concurrently.
type compiler struct {
	toolchain *toolchain.Toolchain
	root      string
	objects   sync.Map // by command
}

// object is the result of compiling a unit.
type object struct {
	recipe.Unit
	symbols  selection.File
	file     string
	included []string // in order, less the system's and other libraries' headers
}

func (o *object) isBroken() bool { return o.symbols.Error != "" }

func (o *object) defines(symbols ...string) bool {
	return slices.ContainsFunc(symbols, func(symbol string) bool { return slices.Contains(o.symbols.Defines, symbol) })
}

func newCompiler(t *toolchain.Toolchain, root string) *compiler {
	return &compiler{toolchain: t, root: root}
}

// command lacks only its job and its input. An absolute folder is a wasm_config_header's own.
func (c *compiler) command(flags recipe.Flags, public []string, cxx bool) []string {
	// As in wasm_sources' check, so that a debug build links too.
	command := append(c.toolchain.Compiler(cxx), "-UNDEBUG")
	for _, folder := range flags.Includes {
		if !slices.Contains(public, folder) {
			command = append(command, "-I", folder)
		}
	}
	for _, folder := range public {
		command = append(command, map[bool]string{true: "-I", false: "-isystem"}[filepath.IsAbs(folder)], folder)
	}
	for _, macro := range flags.Defines {
		command = append(command, "-D"+macro)
	}
	// With no limit, other errors cannot hide a missing header.
	return slices.Concat(command, flags.Copts, []string{"-w", "-ferror-limit=0", "-fno-caret-diagnostics"})
}

// compile takes the public folders apart from the unit's own. It treats a header as C unless it is told otherwise.
func (c *compiler) compile(unit recipe.Unit, public []string, cxx bool) (*object, error) {
	command := c.command(unit.Flags, public, cxx)
	if !ccargs.IsSource(unit.Path) {
		command = append(command, "-x", language(cxx))
	}
	command = append(command, "-c", asOperand(unit.Path))
	key := fmt.Sprintf("%q", command)
	if known, ok := c.objects.Load(key); ok {
		same := *known.(*object)
		same.Unit = unit
		return &same, nil
	}

	folder, err := os.MkdirTemp(c.toolchain.Scratch, "unit")
	if err != nil {
		return nil, err
	}
	o, listing := &object{Unit: unit, file: filepath.Join(folder, "object.o")}, filepath.Join(folder, "included")
	command = append(command, "-o", o.file, "-Xclang", "-header-include-file", "-Xclang", listing, "-Xclang", "-sys-header-deps")
	o.symbols, err = selection.ReadSymbols(&selection.SymbolsRequest{Path: unit.Path, Compile: command, Object: o.file, NM: c.toolchain.NM, Dir: c.root})
	if err != nil {
		return nil, err
	}
	o.symbols.Error = strings.ReplaceAll("\n"+o.symbols.Error, "\n./", "\n")[1:]
	o.included = c.ownFiles(strings.Split(readFrom("", listing), "\n"))
	c.objects.Store(key, o)
	return o, nil
}

func language(cxx bool) string { return map[bool]string{false: "c", true: "c++"}[cxx] }

// asOperand keeps a path from being taken for an option.
func asOperand(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return "./" + name
}

// ownFiles keeps the files of the tree, and the filled templates of a guess.
func (c *compiler) ownFiles(names []string) (own []string) {
	for _, name := range names {
		name = strings.TrimPrefix(path.Clean(name), c.root+"/")
		if name != "." && filepath.IsLocal(name) || strings.HasPrefix(name, guessedHeaders(c.toolchain)) {
			own = append(own, name)
		}
	}
	return own
}

var lineMarker = regexp.MustCompile(`^# \d+ "([^<].*)"`)

// preprocess includes a file and then expands some code. It returns the text that is not the system's,
// and the files that this came from. The compiler goes on after an error, so that is ignored.
func (c *compiler) preprocess(unit recipe.Unit, public []string, cxx bool, code string) (text string, files []string) {
	command := append(c.command(unit.Flags, public, cxx), "-E", "-x", language(cxx), "-")
	call := exec.Command(command[0], command[1:]...)
	call.Dir, call.Stdin = c.root, strings.NewReader("#include \""+asOperand(unit.Path)+"\"\n"+code)
	printed, _ := call.Output()
	var own strings.Builder
	isOwn := true
	for line := range strings.Lines(string(printed)) {
		if match := lineMarker.FindStringSubmatch(line); match != nil {
			file := c.ownFiles(match[1:])
			files, isOwn = append(files, file...), len(file) > 0
		} else if strings.HasPrefix(line, "#") {
			isOwn = isOwn || strings.Contains(line, `"<stdin>"`)
		} else if isOwn {
			own.WriteString(line)
		}
	}
	return own.String(), sortedSet(files)
}
