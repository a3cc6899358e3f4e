// Command runner is `bazel run` of a component or a WASI command: `wasmc run`, without the codecs that wasmc embeds.
package main

import (
	"cmp"
	"os"
	"path/filepath"

	"rules_wasm_c/internal/runspec"
	"rules_wasm_c/tools/wasmc/internal/cli"
	"rules_wasm_c/tools/wasmc/internal/run"
)

func main() {
	arguments := os.Args[1:]
	// A component's script names its module. A command's rule gives a spec, and all arguments are the command's own.
	if runspec.IsGiven() {
		wasm, err := enterCommand()
		if err != nil {
			cli.Report(err)
			os.Exit(int(cli.Failed))
		}
		arguments = append([]string{"--", wasm}, arguments...)
	}
	cli.Main(append([]string{run.Command.Name}, arguments...), run.Command)
}

// enterCommand finds the command's module, and moves to the user's folder.
func enterCommand() (wasm string, err error) {
	spec, err := runspec.Read[struct{ Wasm runspec.File }]()
	if err == nil {
		wasm, err = spec.Wasm.Path()
	}
	if err == nil {
		wasm, err = filepath.Abs(wasm)
	}
	return wasm, cmp.Or(err, os.Chdir(cmp.Or(os.Getenv("BUILD_WORKING_DIRECTORY"), ".")))
}
