//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	"rules_wasm_c/test/workspace"
)

func TestFromAnotherModule(t *testing.T) {
	large(t)
	m := newModule(t, files{
		"MODULE.bazel": fmt.Sprintf("bazel_dep(name = \"rules_wasm_c\", repo_name = \"wasm\")\nlocal_path_override(module_name = \"rules_wasm_c\", path = %q)\n", workspace.Root()),
		"a.c":          plain,
		"BUILD.bazel": `load("@wasm//components/image/png:defs.bzl", "png_to_bmp")
load("@wasm//wasm_rules:defs.bzl", "wasm_case", "wasm_module", "wasm_test")
png_to_bmp(name = "png", max_pixels = 1000000)
wasm_test(name = "png_test", module = ":png", cases = [wasm_case(name = "c", input = "a.c", rejection = "malformed", native = True)])
wasm_test(name = "m_test", module = ":m", cases = [wasm_case(name = "c", call = "f", returns = [1])])
` + module(""),
	})
	mentions(t, m.passes("test", "//..."), "2 tests pass")
}
