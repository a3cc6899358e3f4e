// Package linkprobe asks wasm-ld what a link would leave undefined.
package linkprobe

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/wasmbin"
)

var (
	undefined = regexp.MustCompile(`(?m)(?:undefined symbol|symbol exported via --export not found): (\S+)$`)
	// The linker defines the first few, and the link action writes the rest.
	madeByTheLink = regexp.MustCompile(`^(__(stack_pointer|indirect_function_table|memory_base|table_base|tls_base|heap_base|heap_end|data_end|dso_handle)|_*invoke_\w+|__cxa_find_matching_catch_\d+)$`)
)

// IsMadeByTheLink reports whether a symbol needs no library.
func IsMadeByTheLink(symbol string) bool { return madeByTheLink.MatchString(symbol) }

// Linker may be used concurrently.
type Linker struct {
	Program string
	Scratch string
	WASI    bool // whether a host provides that
}

// Undefined links the roots from some objects and archives, with no optimization. It returns, in
// order, the roots that are not there, and the symbols that they reach and only a host could define.
func (l Linker) Undefined(inputs, roots []string) ([]string, error) {
	folder, err := os.MkdirTemp(l.Scratch, "link")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	output, params := filepath.Join(folder, "module"), filepath.Join(folder, "params")
	arguments := []string{
		"--no-entry", "--lto-O0", "--lto-CGO0", "--threads=1", "--strip-all", "--no-demangle", "--warn-unresolved-symbols",
		"-mllvm", "-enable-emscripten-sjlj", "-o", output,
	}
	for _, root := range roots {
		arguments = append(arguments, "--export="+root)
	}
	message, err := Run(l.Program, params, append(arguments, inputs...))
	if err != nil {
		return nil, fmt.Errorf("the link failed (%w):\n%s", err, message)
	}
	symbols, err := l.imports(output)
	for _, match := range undefined.FindAllStringSubmatch(message, -1) {
		symbols = append(symbols, match[1])
	}
	slices.Sort(symbols)
	return slices.DeleteFunc(slices.Compact(symbols), IsMadeByTheLink), err
}

// Run passes the linker its arguments in a new file, so that no list is too long. It returns what the linker printed.
func Run(program, params string, arguments []string) (string, error) {
	var lines strings.Builder
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for _, argument := range arguments {
		fmt.Fprintf(&lines, "\"%s\"\n", quote.Replace(argument))
	}
	if err := os.WriteFile(params, []byte(lines.String()), 0o666); err != nil {
		return "", err
	}
	message, err := exec.Command(program, "@"+params).CombinedOutput()
	return string(message), err
}

// imports are the functions whose declarations name a module, as WASI's do. The linker passes those in silence.
func (l Linker) imports(path string) (names []string, err error) {
	binary, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	module, err := wasmbin.Parse(binary)
	if err != nil {
		return nil, err
	}
	for _, entry := range module.Imports {
		if !l.WASI || !entry.IsWASI() {
			names = append(names, entry.Field)
		}
	}
	return names, nil
}
