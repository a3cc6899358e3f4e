// Package golang writes the package of wasm_go_library.
package golang

import "rules_wasm_c/tools/bindgen/model"

// Request describes one package.
type Request struct{ model.Request }

// Write writes the package.
func Write(request *Request) error {
	_, err := request.Load()
	return err
}
