//go:build e2e

package e2e

import (
	"strings"
	"testing"
)

const dropLast = `#include "wasm_rules/qip/qip.h"
int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  if (job->input_size < uniforms->count) return QIP_REJECT_TOO_SHORT;
  for (; job->output_size < job->input_size - uniforms->count; ++job->output_size) job->output[job->output_size] = job->input[job->output_size];
  return QIP_OK;
}`

const dropLastTarget = `qip_component(
    name = "drop",
    srcs = ["src/drop.c"],
    input_capacity = 16,
    output_capacity = 16,
    rejections = {"too_short": "there is too little to drop"},
    uniforms = {"count": qip_uniform.range(default = 1, min = 0, max = 9)},
)
`

// runsDropLast starts in a folder below the target's.
func (f folder) runsDropLast(label string) {
	f.write("a folder/in put", "abcd")
	below := *f.Workspace
	below.Dir = f.path("a folder")
	piped := below.Command("run", label)
	piped.Stdin = strings.NewReader("xyz")
	if output, err := piped.Output(); err != nil || string(output) != "xy" {
		f.Errorf("standard output is %q, %v", output, err)
	}
	inside := folder{f.T, &below}
	inside.passes("run", label, "--", "-u", "count=2", "-i", "in put", "-o", "out")
	if got := inside.read("out"); got != "ab" {
		f.Errorf("the output is %q", got)
	}
	mentions(f, inside.fails("run", label, "--", "-u", "count=9", "-i", "in put"), "drop: rejected as too_short")
}

func TestBazelRunOnAComponentTakesTheOptionsOfWasmcRun(t *testing.T) {
	newScratch(t, dropLastTarget, files{"src/drop.c": dropLast}).runsDropLast("//e2e_scratch:drop")
}

func TestAComponentDoesNotDependOnItsRunner(t *testing.T) {
	output := newScratch(t, "", nil).passes("cquery", `kind("go_binary|go_library|go_program", deps(//components/image/png:png-to-bmp-bgra32))`)
	if mentions(t, output, "//tools/actions/helper:for_actions"); strings.Contains(output, "//host/") {
		t.Error(output)
	}
}
