// Command helper holds the logic of the rules' actions. Each verb takes one
// JSON request file, which the rule writes.
//
// It depends on the standard library alone, so that it builds quickly and an
// edit to the host or the tests rebuilds no module.
package main

import (
	"rules_wasm_c/internal/configheader"
	"rules_wasm_c/internal/selection"
	"rules_wasm_c/tools/actions/internal/link"
	"rules_wasm_c/tools/actions/internal/profdata"
	"rules_wasm_c/tools/actions/internal/verbs"
)

func main() {
	verbs.Main(map[string]verbs.Verb{
		"archive":       verbs.Of(writeArchive),
		"check":         verbs.Of(link.Check),
		"config-header": verbs.Of(configheader.Write),
		"index-profile": verbs.Of(profdata.Write),
		"licenses":      verbs.Of(writeLicenses),
		"link":          verbs.Of(link.Link),
		"link-map":      verbs.Of(link.WriteMap),
		"optimize":      verbs.Of(link.Optimize),
		"signatures":    verbs.Of(link.CheckSignatures),
		"symbols":       verbs.Of(selection.WriteSymbols),
	})
}
