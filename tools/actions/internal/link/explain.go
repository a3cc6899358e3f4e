package link

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/libsymbols"
	"rules_wasm_c/internal/wasmbin"
)

const libs = "@rules_wasm_c//wasm_rules/libs"

// advice pairs a pattern with what mends it. The first match wins.
type advice []struct{ pattern, fix string }

func (a advice) find(text string) string {
	for _, entry := range a {
		if regexp.MustCompile(entry.pattern).MatchString(text) {
			return entry.fix
		}
	}
	return ""
}

var linkerAdvice = advice{
	{`initial memory too small`, "Raise `memory`: it must hold the stack and all static data."},
	{`maximum memory too small`, "Raise `max_memory`: it must hold the stack and all static data."},
	{`signature mismatch`, "Make the declaration agree with the definition."},
	{`duplicate symbol`, "Keep one definition in `srcs`, `deps` and `libs`."},
	{`undefined symbol: (std(in|out|err)|_*environ)\b`, needsHost},
	{`undefined symbol: (\w+ for )?(std::|__cxxabiv1::)`, needsCXX},
	{`undefined symbol`, "Add its definition to `srcs` or `deps`, or its library to `libs`."},
	{`unknown file type|not a wasm file|neither Wasm object file nor LLVM bitcode`, "That file was built for another machine. Build it from source, as a cc_library."},
}

const (
	needsHost = "This needs a host, which the module does not have. Leave out the code that calls it, define it yourself, " +
		"add it to `imports`, or add " + libs + ":wasi to `libs`."
	needsCXX = "Add " + libs + ":cxx to `libs`."
)

var importAdvice = advice{
	{`^env\.` + libsymbols.Allocation + `$`,
		"Add " + libs + ":arena to `libs`."},
	{`^env\.(` + libsymbols.Copying + `|__[a-z]+[sdt][if][23]|__(fix|float)\w+)$`,
		"Add " + libs + ":builtins to `libs`."},
	{`^env\.` + libsymbols.Jump + `$`,
		"setjmp needs exception handling, which modules do not use. Use wasm_try and wasm_throw of " + libs + ":guard."},
	{`^env\.(_Z(n[wa]|d[la]|NK?St|St)\w+|__cxa_\w+|__dynamic_cast)$`, needsCXX},
	{`^env\.__main_argc_argv$`, "A command needs a `main`. Define one that takes nothing, or argc and argv; or list the module's functions in `exports`."},
	{`^env\.(pthread|thrd|mtx|cnd)_\w+$`, "A module has one thread. Turn off the library's threads, or define this yourself."},
	{`^wasi_|^env\.(__syscall_\w+|__dup3|__randname|f?open|fclose|close|read|write|[fl]?stat|lseek|unlink|getenv|_?exit|time|clock\w*|gettimeofday|u?sleep)$`, needsHost},
	{``, "Add its definition to `srcs` or `deps`, its library (such as " + libs + ":c) to `libs`, or its name to `imports`."},
}

// advise says what mends an undeclared import.
func (r *Request) advise(name string) string {
	fix := importAdvice.find(name)
	if fix == needsHost && r.Declaration.WASI {
		return "libs:wasi does not have this call. Leave out the code that makes it, or define it yourself."
	}
	return fix
}

func explainFailure(message string, cause error) error {
	return fmt.Errorf("the link failed (%w):\n%s%s", cause, message, linkerAdvice.find(message))
}

// explainImports refuses each undeclared import, with the calls that reach it.
func (r *Request) explainImports(module *wasmbin.Module) error {
	undeclared := slices.DeleteFunc(slices.Clone(module.Imports), r.Declaration.Allows)
	if len(undeclared) == 0 {
		return nil
	}
	// Inlining has removed links from the chain. A call that the optimizer added is only in module.
	whole, err := r.runUnoptimized()
	if err != nil {
		return err
	}
	var problems []error
	for _, entry := range undeclared {
		chain := chainTo(whole, entry.Name())
		if chain == "" {
			chain = chainTo(module, entry.Name())
		}
		problems = append(problems, fmt.Errorf("%s is undefined, so the module would import %s.%s\n  %s",
			entry.Field, entry.Name(), chain, r.advise(entry.Name())))
	}
	return errors.Join(problems...)
}

func chainTo(module *wasmbin.Module, importName string) string {
	callers, err := module.Callers()
	for _, entry := range module.Imports {
		if err == nil && entry.Kind == wasmbin.KindFunction && entry.Name() == importName {
			return "\n  Reached by " + strings.Join(module.Chain(callers, entry.Index), " -> ")
		}
	}
	return ""
}
