//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rules_wasm_c/test/workspace"
)

const (
	portable  = "--config=portable"
	noSandbox = "--spawn_strategy=local"
)

// One test, since each change of toolchain costs Bazel its analysis.
func TestPortableToolchain(t *testing.T) {
	s := newScratch(t, module(""), files{"a.c": plain})
	host := filepath.Join(t.TempDir(), "host.h")
	s.must(os.WriteFile(host, nil, 0o666))
	actions := func(f folder, flags ...string) string {
		return f.passes("aquery", append(flags, "--noinclude_commandline", "deps(:m)")...)
	}

	s.step("the native compiler sees host files, and needs nothing of the portable one", func(f folder) {
		f.write("a.c", fmt.Sprintf("#if __has_include(%q)\n#error seen\n#endif\n", host))
		mentions(f, f.fails("build", noSandbox, ":m"), "error: seen")
		if found := regexp.MustCompile(`.{0,60}(portable_llvm|tools/actions/portable|WasmMachineCode|wazero)`).FindString(actions(f)); found != "" {
			f.Error(found)
		}
	})

	s.step("the guest sees no undeclared file, with the sandbox off", func(f folder) {
		for path, message := range map[string]string{host: "host.h' file not found", strings.Repeat("../", 30) + host[1:]: "host.h': Operation not permitted"} {
			f.write("a.c", fmt.Sprintf("#include %q\n", path)+plain)
			mentions(f, f.fails("build", portable, noSandbox, ":m"), message)
		}
		f.writeAll(files{"a.c": "#include \"beside.h\"\n" + plain, "beside.h": ""})
		mentions(f, f.fails("build", portable, noSandbox, ":m"), "undeclared inclusion")
	})

	s.step("an include may lead above one include folder, and be found through another", func(f folder) {
		f.writeAll(files{"a.c": "#include \"../../up.h\"\n" + plain, "up.h": "", "in/deep/own.h": "",
			"BUILD.bazel": prelude + module(`deps = [":up"]`) + `cc_library(name = "up", hdrs = ["up.h", "in/deep/own.h"], includes = ["in/deep"])`})
		f.passes("build", portable, ":m")
	})

	s.step("the clock is fixed", func(f folder) {
		// The toolchain's flags hide the date, so this calls the compiler without them.
		f.write("a.c", plain)
		f.passes("build", portable, ":m", "//wasm_rules/private/toolchain:clang")
		clang := strings.TrimSpace(regexp.MustCompile(`(?m)^bazel-out/.*/clang$`).FindString(f.passes("cquery", portable, "--output=files", "//wasm_rules/private/toolchain:clang")))
		f.write("date.c", "__DATE__ __TIME__")
		f.shell(`[[ $("$1" -E -P date.c) == '"Jan  1 1970" "00:00:00"' ]]; rm date.c`, filepath.Join(workspace.Root(), clang))
	})

	s.step("a trap and a lack of memory are failed actions that say so", func(f folder) {
		f.write("a.c", "int x = "+strings.Repeat("- ", 200_000)+"1;")
		mentions(f, f.fails("build", portable, ":m"), "clang crashed inside WebAssembly (out of bounds memory access)", "use a native compiler")
		f.write("a.c", "char huge[1000000000] = {[999999999] = 1};")
		mentions(f, f.fails("build", portable, ":m"), "out of memory", "clang crashed inside WebAssembly", "4 GiB of memory")
	})

	s.step("no native LLVM is used, and the machine code stays on this machine", func(f folder) {
		graph := actions(f, portable)
		if strings.Contains(graph, "wasm_c_llvm") {
			f.Error("an action uses the native LLVM")
		}
		seen := ""
		for action := range strings.SplitSeq(graph, "\naction '") {
			if !strings.Contains(action, "/machine_code") || strings.Contains(action, "Mnemonic: Middleman") {
				continue
			}
			if seen += action; strings.Contains(action, "Mnemonic: WasmMachineCode") {
				mentions(f, action, "no-cache", "no-remote")
			} else {
				mentions(f, action, "no-remote-exec")
			}
		}
		mentions(f, seen, "WasmMachineCode", "CppCompile", "CppArchive", "WasmLink", "WasmSignatures")
	})

	s.step("a budget holds, unless the module lacks wasm-opt", func(f folder) {
		f.writeAll(files{"a.c": plain, "empty.proftext": "", "BUILD.bazel": prelude + module(`max_size = "1B"`) + `
wasm_module(name = "profiled", srcs = ["a.c"], exports = ["f"], max_size = "1B", profile = ":p")
wasm_profile(name = "p", src = "empty.proftext", cases = {":profiled": [wasm_case(name = "c", call = "f")]})`})
		mentions(f, f.fails("build", portable, ":m"), "max_size")
		mentions(f, f.fails("build", portable, ":profiled"), "max_size")
		mentions(f, f.passes("build", portable, "--no//wasm_rules/config:wasm_opt", "--modify_execution_info=WasmOpt=+no-cache", ":m"), "no wasm-opt, so m.wasm is larger")
	})
}

// macOS and Linux on Arm have these flags by default.
func TestAHostWithNoNativeToolsBuildsTheSameModules(t *testing.T) {
	large(t)
	root := newRoot(t)
	modules := []string{"examples/wc/wc", "components/image/bmp/bmp-bgra32-to-webp-lossy-opaque"}
	build := func(flags ...string) (sizes []int) {
		for _, module := range modules {
			root.passes("build", append(flags, "//"+path.Dir(module)+":"+path.Base(module))...)
			sizes = append(sizes, len(root.read("bazel-bin/"+module+".wasm")))
		}
		return sizes
	}
	// The second has a profile, without which it is a fifth larger.
	native, elsewhere := build(), build(portable, "--//wasm_rules/config:portable_wasm_opt")
	for i := range modules {
		if t.Log(modules[i], native[i], elsewhere[i]); max(native[i]-elsewhere[i], elsewhere[i]-native[i]) > native[i]/200 {
			t.Errorf("%s has %d bytes, and %d with the native tools", modules[i], elsewhere[i], native[i])
		}
	}
}

func TestThePortableWebPEncoderIsReproducibleAndPassesTheSameTests(t *testing.T) {
	large(t)
	const (
		encoder = "//components/image/bmp:bmp-bgra32-to-webp-lossy-opaque"
		output  = "components/image/bmp/bmp-bgra32-to-webp-lossy-opaque.wasm"
	)
	// The codec tests, with only the lossy WebP encoders. They hold those to cwebp's bytes, as they do the native builds.
	s := newScratch(t, "", nil)
	s.must(workspace.Copy("test/codecs", s.Dir))
	all := regexp.MustCompile(`(?ms)^fixtures\(\n    name = "fixtures".*?^\)`)
	s.write("BUILD.bazel", all.ReplaceAllString(s.read("BUILD.bazel"), fmt.Sprintf(`fixtures(name = "fixtures", modules = [%q, %q],
    files = ["//third_party/libwebp:cwebp", "//third_party/libwebp:dwebp", "@public_data"])`, encoder, strings.TrimSuffix(encoder, "-opaque"))))
	printed := s.passes("test", portable, "--check_visibility=false", ":codecs_test", "--test_output=all", "--test_arg=-test.v",
		"--test_filter=TestLossyWebPEqualsNative|TestOpaqueWebP|TestUniformsAreClamped|TestLossyWebPCarries")
	mentions(t, printed, "--- PASS: TestLossyWebPEqualsNativeAcrossUniforms", "--- PASS: TestOpaqueWebPBlends")
	first := newRoot(t)
	built := first.read("bazel-bin/" + output)

	second := newModule(t, nil)
	second.must(workspace.Copy(".", second.Dir))
	afresh := []string{portable, noSandbox, "--modify_execution_info=(Cpp|Wasm).*=+no-cache"}
	if second.passes("build", append(afresh, encoder)...); second.read("bazel-bin/"+output) != built {
		t.Error("the encoder has other bytes in another directory")
	}
	const debug = "bazel-bin/examples/add/add.wasm"
	for _, checkout := range []folder{first, second} {
		checkout.passes("build", append(afresh, "--config=dev", "//examples/add")...)
	}
	if mentions(t, first.read(debug), ".debug_info"); first.read(debug) != second.read(debug) {
		t.Error("debug information has other bytes in another directory")
	}
}
