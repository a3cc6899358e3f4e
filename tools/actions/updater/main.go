// Command updater is the `.update` targets of wasm_test, wasm_profile and wasm_sources. It is apart from
// the tests, since building the parser of BUILD files would add a minute to the first of them.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/bazelbuild/buildtools/build"

	"rules_wasm_c/internal/buildfile"
	"rules_wasm_c/internal/runspec"
	"rules_wasm_c/tools/actions/sources/check"
	"rules_wasm_c/tools/actions/wasmtest"
)

type spec struct {
	check.Spec
	Modules []wasmtest.Job
	Profile string // from the root of the workspace
}

func main() {
	if err := run(os.Getenv("BUILD_WORKSPACE_DIRECTORY")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(workspace string) error {
	target, err := runspec.Read[spec]()
	if err != nil {
		return err
	}
	if target.Profile != "" {
		return updateProfile(context.Background(), workspace, target)
	}
	if len(target.Modules) > 0 {
		return updateCases(context.Background(), workspace, target.Label, target.Modules[0])
	}
	report, err := target.Follow()
	if err != nil || len(report.Problems) == 0 {
		return err
	}
	return buildfile.Edit(workspace, target.Label, func(rule *build.Rule) error { return buildfile.SetList(rule, "srcs", report.Needed) })
}
