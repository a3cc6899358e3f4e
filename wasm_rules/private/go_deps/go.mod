// The repository's go.mod, as Gazelle gets it.
module rules_wasm_c

go 1.25.0

require (
	github.com/bazelbuild/buildtools v0.0.0-20250930140053-2eb4fccefb52
	github.com/spf13/pflag v1.0.10
	github.com/tetratelabs/wazero v1.12.0
)

// Gazelle raises each user's versions to these, and cannot fetch a module that asks for a newer Go than the user's.
// So these are as old as rules_go's own. wazero asks for a later x/sys, but uses nothing that is new in it.
require (
	golang.org/x/sync v0.11.0
	golang.org/x/sys v0.30.0
	golang.org/x/term v0.29.0
)
