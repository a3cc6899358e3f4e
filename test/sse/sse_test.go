// Package sse holds libs:sse to the processor's own instructions.
package sse

import (
	"bytes"
	"os/exec"
	"testing"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/vectors"
)

func TestEveryIntrinsicGivesWhatX86Gives(t *testing.T) {
	input := vectors.Input()
	x86 := exec.Command(fixture.Path("c.oracle"))
	x86.Stdin = bytes.NewReader(input)
	want := string(fixture.Must(x86.Output()))
	for _, module := range []string{"c", "cxx", "cxx_library"} {
		t.Run(module, func(t *testing.T) {
			vectors.Compare(t, string(fixture.New(t, module).Output(input, nil)), want, 550)
		})
	}
}
