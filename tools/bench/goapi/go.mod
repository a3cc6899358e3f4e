module rules_wasm_c/tools/bench/goapi

go 1.25.0

require (
	example.com/codecs v0.0.0
	github.com/gen2brain/avif v0.4.4
	github.com/gen2brain/webp v0.5.5
	golang.org/x/image v0.41.0
)

require (
	github.com/ebitengine/purego v0.8.3 // indirect
	github.com/tetratelabs/wazero v1.12.0 // indirect
	golang.org/x/sys v0.44.0 // indirect
)

replace example.com/codecs => ../../../bazel-bin/codecs/go_module
