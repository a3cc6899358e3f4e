// Command wasmc runs, checks and measures WebAssembly components, converts images and compiles C; see docs/wasmc.md.
package main

import (
	"os"

	"rules_wasm_c/tools/wasmc/internal/bench"
	"rules_wasm_c/tools/wasmc/internal/cc"
	"rules_wasm_c/tools/wasmc/internal/cli"
	"rules_wasm_c/tools/wasmc/internal/comply"
	"rules_wasm_c/tools/wasmc/internal/convert"
	"rules_wasm_c/tools/wasmc/internal/run"
	"rules_wasm_c/tools/wasmc/internal/size"
)

func main() {
	cli.Main(os.Args[1:], run.Command, convert.Command, convert.InfoCommand, comply.Command, bench.Command, size.Command, cc.Command)
}
