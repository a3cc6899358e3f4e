//go:build e2e

// Package e2e drives tools/bazel as a user does. Run it with `go test -tags e2e ./test/e2e`.
package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rules_wasm_c/test/workspace"
)

const prelude = `load("@rules_cc//cc:cc_library.bzl", "cc_library")
load("@rules_wasm_c//wasm_rules:defs.bzl", "qip_component", "qip_uniform", "wasm_buffer", "wasm_case", "wasm_config_header", "wasm_module", "wasm_module_index", "wasm_opt", "wasm_policy_test", "wasm_profile", "wasm_sources", "wasm_test")

C = "@rules_wasm_c//wasm_rules/libs:c"

ARENA = "@rules_wasm_c//wasm_rules/libs:arena"

BUMP = "@rules_wasm_c//wasm_rules/libs:bump"

CXX = "@rules_wasm_c//wasm_rules/libs:cxx"

NO_HOST = "@rules_wasm_c//wasm_rules/libs:no_host"

WASI = "@rules_wasm_c//wasm_rules/libs:wasi"

`

type files map[string]string

// folder is a place in which a test runs Bazel.
type folder struct {
	*testing.T
	*workspace.Workspace
}

// newRoot is this checkout itself.
func newRoot(t *testing.T) folder { return folder{t, workspace.New(workspace.Root())} }

// newScratch makes the package //e2e_scratch in this checkout, whose server and outputs all such tests share.
// So a test may be parallel only once it needs neither.
func newScratch(t *testing.T, build string, sources files) folder {
	f := folder{t, workspace.New(filepath.Join(workspace.Root(), "e2e_scratch"))}
	remove := func() { os.RemoveAll(f.Dir) }
	remove()
	t.Cleanup(remove)
	f.write("BUILD.bazel", prelude+build)
	f.writeAll(sources)
	return f
}

// newModule makes a folder for a Bazel module with its own server, in a path with a space.
func newModule(t *testing.T, sources files) folder {
	f := folder{t, workspace.New(filepath.Join(t.TempDir(), "my module"))}
	t.Cleanup(func() { f.Close() })
	f.writeAll(sources)
	return f
}

// large skips a test that only .ci/full has time for.
func large(t *testing.T) {
	if os.Getenv("LARGE") == "" {
		t.Skip("set LARGE=1, as .ci/full does")
	}
}

// step runs a subtest in the same folder.
func (f folder) step(name string, test func(folder)) bool {
	return f.Run(name, func(t *testing.T) { test(folder{t, f.Workspace}) })
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.Dir, name) }

func (f folder) write(name, text string) {
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.must(os.WriteFile(f.path(name), []byte(text), 0o666))
}

func (f folder) writeAll(sources files) {
	for name, text := range sources {
		f.write(name, text)
	}
}

func (f folder) read(name string) string {
	f.Helper()
	text, err := os.ReadFile(f.path(name))
	f.must(err)
	return string(text)
}

// built reads an output of the scratch package.
func (f folder) built(name string) string { return f.read("../bazel-bin/e2e_scratch/" + name) }

func (f folder) passes(command string, arguments ...string) string {
	f.Helper()
	output, err := f.Bazel(command, arguments...)
	f.must(err)
	return output
}

func (f folder) fails(command string, arguments ...string) string {
	f.Helper()
	output, err := f.Bazel(command, arguments...)
	if err == nil {
		f.Fatalf("bazel %s %q passed:\n%s", command, arguments, output)
	}
	return output
}

func mentions(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}
