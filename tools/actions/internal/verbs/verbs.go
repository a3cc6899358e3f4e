// Package verbs is the command line of a program that actions run; see helper.bzl.
package verbs

import (
	"fmt"
	"os"

	"rules_wasm_c/internal/jsonfile"
)

// Verb does what a request file asks.
type Verb func(requestFile string) error

// Of makes a verb of a function that takes a decoded request.
func Of[Request any](run func(*Request) error) Verb {
	return func(requestFile string) error {
		request, err := jsonfile.Read[Request](requestFile)
		if err != nil {
			return err
		}
		return run(request)
	}
}

// Main runs the verb that the arguments name.
func Main(verbs map[string]Verb) {
	if len(os.Args) != 4 || verbs[os.Args[1]] == nil {
		fmt.Fprintf(os.Stderr, "usage: %s VERB LABEL REQUEST.json\n", os.Args[0])
		os.Exit(2)
	}
	if err := verbs[os.Args[1]](os.Args[3]); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[2], err)
		os.Exit(1)
	}
}
