// Command runner is `bazel run` of a component or a WASI command: `wasmc run`, without the codecs that wasmc embeds.
package main

import (
	"os"

	"rules_wasm_c/tools/wasmc/internal/cli"
	"rules_wasm_c/tools/wasmc/internal/run"
)

func main() { cli.Main(append([]string{run.Command.Name}, os.Args[1:]...), run.Command) }
