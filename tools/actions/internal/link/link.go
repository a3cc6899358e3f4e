// Package link turns objects into a finished module: wasm-ld, wasm-opt and the checks on both.
package link

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/policy"
	"rules_wasm_c/internal/wasmbin"
)

// Request describes one link.
type Request struct {
	Declaration policy.Declaration
	Linker      string
	Whole       []string // objects, and archives whose members are always linked
	Archives    []string
	System      []string // those of Archives that `libs` brings, which come last
	Libs        []string // the names in `libs`
	Flags       []string // linkopts, as a C compiler takes them
	Size        bool     // optimize for size
	Exceptions  bool
	Output      string

	overrides []override // of the last link
}

const (
	constructors = "__wasm_call_ctors"
	// clang's name for a main that takes arguments.
	mainWithArguments = "__main_argc_argv"
)

// The optimizer may add calls to these after the linker has chosen archive
// members, which is too late for a member that is bitcode. wasm-ld makes
// provision only for the calls that the code generator adds.
var lateCalls = strings.Fields(`
	bcmp memchr memcmp memrchr mempcpy stpcpy stpncpy strcat strchr strcmp strcpy strlen strncmp strncpy strnlen strrchr
	fputc fputs fwrite putchar puts`)

var unoptimized = []string{"--lto-O0", "--lto-CGO0"}

// Link writes the linked module, or explains why there is none.
func Link(request *Request) error {
	flags := []string{"--lto-O3"}
	if request.Declaration.Debug {
		// Only the system libraries are bitcode, and to optimize them would be most of the edit loop.
		flags = []string{"--lto-O1", "--lto-CGO0"}
	} else if request.Size {
		flags = []string{"--lto-O2"}
	}
	module, err := request.runWithMarkedExports(flags...)
	if err != nil {
		return err
	}
	if err := request.explainImports(module); err != nil {
		return err
	}
	if err := runConstructorsOnce(module, &request.Declaration); err != nil {
		return err
	}
	if err := allowDestructors(module); err != nil {
		return err
	}
	if err := addUnwinding(module); err != nil {
		return err
	}
	return os.WriteFile(request.Output, module.Bytes(), 0o666)
}

// runUnoptimized links with every function and call of the sources in place.
func (r *Request) runUnoptimized() (*wasmbin.Module, error) {
	return r.runWithMarkedExports(unoptimized...)
}

func (r *Request) run(flags ...string) (*wasmbin.Module, error) {
	scratch, err := os.MkdirTemp(filepath.Dir(r.Output), "link")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	forwarders, err := r.importsOverLibraries(scratch)
	if err != nil {
		return nil, err
	}
	// The name section records the output's base name.
	output := filepath.Join(scratch, "module")
	if message, err := r.runLinker(scratch, forwarders, slices.Concat(flags, []string{"-o", output})); err != nil {
		return nil, r.explainFailure(message, err)
	}
	module, err := readModule(output)
	if err != nil {
		return nil, err
	}
	module.RenameExport(mainWithArguments, "main")
	return module, lowerInvokes(module)
}

func (r *Request) arguments() []string {
	declared := &r.Declaration
	arguments := []string{
		"--no-entry",
		"--fatal-warnings",
		// An undefined function becomes an import, so that explainImports can trace it.
		"--import-undefined",
		"--stack-first",
		"-z", fmt.Sprintf("stack-size=%d", declared.Stack),
		"--export-memory",
		"--export=" + constructors,
		// Otherwise LTO turns on the features of LLVM's default CPU.
		"-mllvm", "-mcpu=mvp",
		"-mllvm", "-enable-emscripten-sjlj",
	}
	if r.Exceptions {
		// The library's half needs bitcode of libc++abi, so it must be there before LTO.
		arguments = append(arguments, "-mllvm", "-enable-emscripten-cxx-exceptions", "--undefined="+chooseFunction)
	}
	if declared.Memory > 0 {
		arguments = append(arguments, fmt.Sprintf("--initial-memory=%d", declared.Memory))
	}
	if declared.MaxMemory > 0 {
		arguments = append(arguments, fmt.Sprintf("--max-memory=%d", declared.MaxMemory))
	} else {
		arguments = append(arguments, "--no-growable-memory")
	}
	if declared.ImportMemory {
		arguments = append(arguments, "--import-memory")
	}
	if !declared.Debug {
		arguments = append(arguments, "--strip-debug", "--keep-section=name")
	}
	exports := declared.Exports
	if slices.Contains(exports, "main") {
		exports = append(slices.Clone(exports), mainWithArguments)
	}
	for _, name := range exports {
		// An export_name attribute exports under a name that is no symbol, so Check finds what is missing.
		arguments = append(arguments, "--export-if-defined="+name, "--undefined="+name)
	}
	for _, name := range lateCalls {
		arguments = append(arguments, "--undefined="+name)
	}
	for _, flag := range r.Flags {
		// The rest, such as -lm and -pthread, name the host's libraries; here `libs` does that.
		if passed, ok := strings.CutPrefix(flag, "-Wl,"); ok {
			arguments = append(arguments, strings.Split(passed, ",")...)
		}
	}
	return slices.Concat(arguments, []string{"--whole-archive"}, r.Whole, []string{"--no-whole-archive"}, r.Archives)
}

// runConstructorsOnce makes the constructors the start function. Left alone,
// wasm-ld would run them again on every call of an export.
func runConstructorsOnce(module *wasmbin.Module, declared *policy.Declaration) error {
	export, _ := module.Export(constructors)
	module.DropExport(constructors)
	var names []string
	err := module.Functions[export.Index].Walk(func(in wasmbin.Instruction) {
		if in.Op == wasmbin.OpCall {
			names = append(names, module.FunctionName(in.Operand))
		}
	})
	if err != nil || len(names) == 0 {
		return err
	}
	if slices.Contains(declared.Exports, "_start") && declared.WASI {
		return nil // _start runs them, once the host is ready for their calls.
	}
	if declared.Component != nil {
		return errors.New("no host runs a component's constructors, and this one has " + strings.Join(names, ", ") +
			". Call that code from qip_render instead")
	}
	module.SetStart(export.Index)
	return nil
}

// allowDestructors lets exit destroy any static or thread_local object. On WebAssembly a destructor
// returns its object, and clang may register one as a function that returns nothing.
func allowDestructors(module *wasmbin.Module) error {
	caller, found := module.FunctionNamed("__call_destructor")
	if !found {
		return nil
	}
	defer module.EncodeFunctions()
	return module.AllowResult(&module.Functions[caller], func(name string) bool { return strings.Contains(name, "::~") })
}

func readModule(path string) (*wasmbin.Module, error) {
	binary, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return wasmbin.Parse(binary)
}
