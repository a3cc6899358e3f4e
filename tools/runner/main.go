// Command runner is `bazel run` of a WASI command. The command gets the caller's
// arguments, environment, streams and clocks, and the files under the caller's folder.
package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strings"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/internal/runspec"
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
	module, err := engine.Compile(ctx, wasm, nil)
	if err != nil {
		return 0, err
	}
	folder := cmp.Or(os.Getenv("BUILD_WORKING_DIRECTORY"), ".")
	system := wazero.NewModuleConfig().WithArgs(append([]string{command.Name}, os.Args[1:]...)...).
		WithStdin(os.Stdin).WithStdout(os.Stdout).WithStderr(os.Stderr).
		WithSysWalltime().WithSysNanotime().WithSysNanosleep().WithRandSource(rand.Reader).
		WithFSConfig(wazero.NewFSConfig().WithDirMount(folder, ".").WithDirMount(folder, folder))
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		system = system.WithEnv(name, value)
	}
	return module.Run(ctx, engine.Host{System: system})
}
