// Command bindgen reads a module's headers, and writes its bindings for another language. It is apart
// from the helper, so that an edit to it links no module again.
package main

import (
	"rules_wasm_c/tools/actions/bindgen/api"
	"rules_wasm_c/tools/actions/bindgen/gocode"
	"rules_wasm_c/tools/actions/bindgen/golang"
	"rules_wasm_c/tools/actions/bindgen/gomodule"
	"rules_wasm_c/tools/actions/bindgen/javascript"
	"rules_wasm_c/tools/actions/bindgen/native"
	"rules_wasm_c/tools/actions/internal/verbs"
)

func main() {
	verbs.Main(map[string]verbs.Verb{
		"api":        verbs.Of(api.Write),
		"go":         verbs.Of(golang.Write),
		"go-code":    verbs.Of(gocode.Write),
		"go-module":  verbs.Of(gomodule.Write),
		"javascript": verbs.Of(javascript.Write),
		"native":     verbs.Of(native.Write),
	})
}
