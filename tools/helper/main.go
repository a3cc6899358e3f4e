// Command helper holds the logic of the rules' actions. Each verb takes one
// JSON request file, which the rule writes.
//
// It depends on the standard library alone, so that it builds quickly and an
// edit to the host or the tests rebuilds no module.
package main

import (
	"fmt"
	"os"

	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/tools/internal/configheader"
	"rules_wasm_c/tools/internal/link"
	"rules_wasm_c/tools/internal/selection"
)

var verbs = map[string]func(requestFile string) error{
	"archive":       verb(writeArchive),
	"check":         verb(link.Check),
	"config-header": verb(configheader.Write),
	"licenses":      verb(writeLicenses),
	"link":          verb(link.Link),
	"optimize":      verb(link.Optimize),
	"signatures":    verb(link.CheckSignatures),
	"symbols":       verb(selection.WriteSymbols),
}

func verb[Request any](run func(*Request) error) func(string) error {
	return func(requestFile string) error {
		request, err := jsonfile.Read[Request](requestFile)
		if err != nil {
			return err
		}
		return run(request)
	}
}

func main() {
	if len(os.Args) != 4 || verbs[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: helper VERB LABEL REQUEST.json")
		os.Exit(2)
	}
	if err := verbs[os.Args[1]](os.Args[3]); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[2], err)
		os.Exit(1)
	}
}
