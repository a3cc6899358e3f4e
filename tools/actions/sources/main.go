// Command sources is the `.check` target of wasm_sources.
package main

import (
	"fmt"
	"os"
	"strings"

	"rules_wasm_c/internal/runspec"
	"rules_wasm_c/tools/actions/sources/check"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	target, err := runspec.Read[check.Spec]()
	if err != nil {
		return err
	}
	report, err := target.Follow()
	if err != nil || len(report.Problems) == 0 {
		return err
	}
	return fmt.Errorf("%[1]s:\n%[2]s\nTo rewrite `srcs`: bazel run %[1]s.update", target.Label, strings.Join(report.Problems, "\n"))
}
