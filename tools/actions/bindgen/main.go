// Command bindgen writes a module's bindings for another language. It is apart
// from the helper, so that an edit to it rebuilds no module.
package main

import (
	"rules_wasm_c/tools/actions/bindgen/gocode"
	"rules_wasm_c/tools/actions/bindgen/golang"
	"rules_wasm_c/tools/actions/bindgen/gomodule"
	"rules_wasm_c/tools/actions/bindgen/javascript"
	"rules_wasm_c/tools/actions/bindgen/native"
	"rules_wasm_c/tools/actions/internal/verbs"
)

func main() {
	verbs.Main(map[string]verbs.Verb{
		"go":         verbs.Of(golang.Write),
		"go-code":    verbs.Of(gocode.Write),
		"go-module":  verbs.Of(gomodule.Write),
		"javascript": verbs.Of(javascript.Write),
		"native":     verbs.Of(native.Write),
	})
}
