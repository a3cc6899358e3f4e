module rules_wasm_c

go 1.25.0

require (
	github.com/bazelbuild/buildtools v0.0.0-20250930140053-2eb4fccefb52
	github.com/bazelbuild/rules_go v0.59.0
	github.com/spf13/pflag v1.0.10
	github.com/tetratelabs/wazero v1.12.0
	golang.org/x/sync v0.20.0
	golang.org/x/term v0.43.0
)

require golang.org/x/sys v0.44.0
