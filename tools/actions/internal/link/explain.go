package link

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/wasmbin"
)

const libs = "@rules_wasm_c//wasm_rules/libs"

// The first that matches wins.
var linkerAdvice = []struct{ pattern, fix string }{
	{`initial memory too small`, "Raise `memory`: it must hold the stack and all static data."},
	{`maximum memory too small`, "Raise `max_memory`: it must hold the stack and all static data."},
	{`signature mismatch`, "Make the declaration agree with the definition."},
	{`duplicate symbol`, "Keep one definition in `srcs` and `deps`."},
	{`unknown argument`, "Take that flag out of `linkopts`, in the module or in the dependency that has it."},
	{`unknown file type|not a wasm file|neither Wasm object file nor LLVM bitcode`, "That file was built for another machine. Build it from source, as a cc_library."},
}

var undefinedSymbol = regexp.MustCompile(`undefined symbol: (.+)`)

func (r *Request) explainFailure(message string, cause error) error {
	return fmt.Errorf("the link failed (%w):\n%s%s", cause, message, r.adviseOnFailure(message))
}

func (r *Request) adviseOnFailure(message string) string {
	for _, entry := range linkerAdvice {
		if regexp.MustCompile(entry.pattern).MatchString(message) {
			return entry.fix
		}
	}
	var fixes []string
	for _, match := range undefinedSymbol.FindAllStringSubmatch(message, -1) {
		if fix := r.adviseOn(match[1], false); !slices.Contains(fixes, fix) {
			fixes = append(fixes, fix)
		}
	}
	return strings.Join(fixes, "\n")
}

// advise says what mends an undeclared import.
func (r *Request) advise(name string) string {
	importable := r.Declaration.Component == nil
	if symbol, ok := strings.CutPrefix(name, "env."); ok {
		return r.adviseOn(symbol, importable)
	}
	switch {
	case strings.HasPrefix(name, "wasi_snapshot_preview1.") && !r.has("no_host"):
		return r.adviseOn("__wasi_call", importable)
	case importable:
		return "Add its name to `imports`, or leave out the code that calls it."
	}
	return "A component imports nothing. Leave out the code that calls it."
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
