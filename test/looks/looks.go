// Package looks gives a test the generated files that are compared with a browser's drawing. Its `fixtures` must list :files.
package looks

import (
	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/test/fixture"
)

// Files returns them by name.
func Files() map[string][]byte {
	return *fixture.Must(jsonfile.Read[map[string][]byte](fixture.Path("files")))
}
