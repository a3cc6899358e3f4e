// Command bindgen writes a module's bindings for another language. It is apart
// from the helper, so that an edit to it rebuilds no module.
package main

import (
	"rules_wasm_c/tools/bindgen/golang"
	"rules_wasm_c/tools/bindgen/gomodule"
	"rules_wasm_c/tools/internal/verbs"
)

func main() {
	verbs.Main(map[string]verbs.Verb{
		"go":        verbs.Of(golang.Write),
		"go-module": verbs.Of(gomodule.Write),
	})
}
