// Package testrunner is the executable of every wasm_test and wasm_policy_test.
package testrunner

import (
	"testing"

	"rules_wasm_c/internal/policy"
	"rules_wasm_c/internal/runspec"
	"rules_wasm_c/tools/actions/wasmtest"
)

type spec struct {
	Label   string
	LeftOut []string `json:"left_out"`
	Modules []wasmtest.Job
}

func TestWasm(t *testing.T) {
	test, err := runspec.Read[spec]()
	must(t, err)
	for _, label := range test.LeftOut {
		t.Errorf("%s does not check %s. Add it to `modules`", test.Label, label)
	}
	for _, module := range test.Modules {
		t.Run(module.Declaration.Label, func(t *testing.T) { run(t, test.Label, module) })
	}
}

func run(t *testing.T, label string, module wasmtest.Job) {
	if module.Policy {
		shipped, err := module.Wasm.Read()
		must(t, err)
		must(t, policy.Check(shipped, &module.Declaration))
	}
	subject, err := module.Load(t.Context())
	must(t, err)
	defer subject.Close(t.Context())

	calls := wasmtest.Calls{Subject: subject}
	for _, c := range module.Cases {
		t.Run(c.Name, func(t *testing.T) {
			if c.Call != "" {
				must(t, calls.Check(t.Context(), &c))
				return
			}
			err := c.Check(t.Context(), subject, module.Oracle)
			if err != nil && (c.Golden != "" || c.SHA256 != nil) {
				t.Logf("If the new output is right: bazel run %s.update", label)
			}
			must(t, err)
		})
	}
	for _, check := range module.Checks {
		t.Run(check, func(t *testing.T) {
			samples, err := wasmtest.Samples(t.Context(), subject, module.Cases)
			must(t, err)
			must(t, wasmtest.Checks[check](t.Context(), subject, samples))
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
