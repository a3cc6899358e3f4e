module rules_wasm_c/tools/bench/goapi

go 1.25.0

require (
	example.com/codecs v0.0.0
	github.com/gen2brain/webp v0.5.5
)

replace example.com/codecs => ../../../bazel-bin/codecs/go_module
