// Command runner is `bazel run` of a WASI command.
package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/internal/runspec"
	"rules_wasm_c/tools/internal/wasi"
)

type spec struct {
	Name string
	Wasm runspec.File
}

func main() {
	code, err := run(context.Background())
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func run(ctx context.Context) (int, error) {
	command, err := runspec.Read[spec]()
	if err != nil {
		return 0, err
	}
	wasm, err := command.Wasm.Read()
	if err != nil {
		return 0, err
	}
	module, err := engine.Load(ctx, wasm)
	if err != nil {
		return 0, err
	}
	folder := cmp.Or(os.Getenv("BUILD_WORKING_DIRECTORY"), ".")
	return module.Run(ctx, engine.Host{System: wasi.System(command.Name, os.Args[1:]), Folders: []string{folder}})
}
