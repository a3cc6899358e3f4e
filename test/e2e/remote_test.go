//go:build e2e

package e2e

import (
	"encoding/binary"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/test/pictures"
	"rules_wasm_c/test/workspace"
)

const (
	pngDecoder = "//components/image/png:png-to-bmp-bgra32"
	pngAdapter = "components/image/png/to_bmp.c"
)

// The decoder's own tests compare it with a native build, whose compiler is the machine's and no input.
// :leaky does all that a build must not, to show that the checks notice.
const probeBuild = prelude + `
PNG = "` + pngDecoder + `"
wasm_test(name = "output", module = PNG, cases = [wasm_case(name = "c", input = "in.png", golden = "out.bmp")], checks = ["all"])
wasm_policy_test(name = "policy", modules = [PNG], samples = {"image/png": "in.png"})
wasm_test(name = "wrong", module = PNG, cases = [wasm_case(name = "c", input = "in.png", golden = "in.png")])
wasm_module(name = "small", srcs = ["small.c"], exports = ["f"], libs = [ARENA], memory = "1MiB")

genrule(name = "where", outs = ["where.c"], cmd = """
    echo "const char* f(void) { return \\"built in $$(/usr/bin/env pwd)\\"; }" >$@
    touch $${TMPDIR:-.}/stray""")
wasm_module(name = "leaky", srcs = [":where"], exports = ["f"])
`

var probeTests = []string{"//probe:output", "//probe:policy"}

// newCheckout copies this repository, and adds the package //probe.
func newCheckout(t *testing.T, name string) folder {
	w, err := workspace.Checkout(filepath.Join(t.TempDir(), name))
	f := folder{t, w}
	f.must(err)
	t.Cleanup(func() { f.Close() })
	picture := pictures.Scene(40, 24)
	decoded := pictures.Form{Header: 40, Depth: 32, TopDown: true}.Encode(picture)
	// The decoder also states the size of the pixels, and 72 dpi both ways.
	binary.Encode(decoded[34:], binary.LittleEndian, []uint32{uint32(len(picture.Pix)), 2835, 2835})
	f.writeAll(files{
		"probe/BUILD.bazel": probeBuild,
		"probe/small.c":     "#include <stdint.h>\n#include <stdlib.h>\nvoid* f(uint32_t n) { return n ? malloc(n) : __FILE__; }",
		"probe/in.png":      string(pictures.PNG(picture)),
		"probe/out.bmp":     string(decoded),
	})
	return f
}

// The steps share their builds, since one from empty caches takes minutes.
func TestOneCommitInTwoCheckouts(t *testing.T) {
	t.Parallel()
	server := startBuildBox(t)
	first, second := newCheckout(t, "first"), newCheckout(t, "some/other path")
	first.Flags = append(first.Flags, server.AsExecutor()...)
	second.Flags = append(second.Flags, server.AsCache()...)
	user := becomeStranger(second)

	first.step("every action runs remotely", checkRemoteExecution)
	second.step("a second checkout runs no action", func(second folder) { checkCacheHits(folder{second.T, first.Workspace}, second) })
	checkReproducible(first, second, user, server)
}

func checkRemoteExecution(f folder) {
	log := filepath.Join(f.TempDir(), "log.json")
	logging := []string{"--execution_log_json_file=" + log, "--noexecution_log_sort"}
	mentions(f, f.passes("test", slices.Concat(logging, probeTests)...), "Executed 2 out of 2 tests: 2 tests pass")
	mnemonics := map[string]bool{}
	eachLoggedAction(f, log, func(action loggedAction) {
		mnemonics[action.Mnemonic] = true
		if action.Runner != "remote" {
			f.Errorf("%s of %s ran in %q", action.Mnemonic, action.TargetLabel, action.Runner)
		}
		if paths := action.outsidePaths(f); len(paths) > 0 {
			f.Errorf("%s of %s names %q", action.Mnemonic, action.TargetLabel, paths)
		}
	})
	mentions(f, strings.Join(slices.Sorted(maps.Keys(mnemonics)), " "),
		"CppArchive", "CppCompile", "GoLink", "GoTool", "TestRunner", "WasmConfigHeader", "WasmLink", "WasmOpt", "WasmPolicy", "WasmSystemArchive")

	mentions(f, f.fails("test", "//probe:wrong"), "1 fails remotely")
	f.passes("build", append(logging, "//probe:where")...)
	var noticed []string
	eachLoggedAction(f, log, func(action loggedAction) { noticed = append(noticed, action.outsidePaths(f)...) })
	mentions(f, strings.Join(noticed, " "), "/usr/bin/env")
}

func checkCacheHits(first, second folder) {
	onlyHits := func(f folder) bool {
		runners := workspace.Runners(f.passes("test", probeTests...))
		f.Logf("%s: %v", filepath.Base(f.Dir), runners)
		return len(runners) == 1 && runners[workspace.CacheHit] > 0
	}
	if !onlyHits(second) {
		second.Error("the second checkout ran an action")
	}

	// What runs locally is noticed, and reaches the other checkout through the cache.
	source := second.read(pngAdapter)
	for _, f := range []folder{first, second} {
		f.write(pngAdapter, source+"// An edit.\n")
		defer f.write(pngAdapter, source)
	}
	if onlyHits(second) {
		second.Error("an edit ran no action")
	}
	if !onlyHits(first) {
		first.Error("the first checkout ran an action that the second had run")
	}
}

// loggedAction is an entry of Bazel's execution log.
type loggedAction struct {
	Mnemonic, TargetLabel, Runner string
	CommandArgs                   []string
	EnvironmentVariables          []struct{ Name, Value string }
	Inputs                        []struct{ Path, SymlinkTargetPath string }
}

func eachLoggedAction(f folder, log string, visit func(loggedAction)) {
	file, err := os.Open(log)
	f.must(err)
	defer file.Close()
	for entries := json.NewDecoder(file); entries.More(); {
		var action loggedAction
		f.must(entries.Decode(&action))
		visit(action)
	}
}

// A path that starts at the root or above the working directory, alone or after a flag.
var outsidePath = regexp.MustCompile(`(?:^|^-\w+|[\s"'=:,@(])((?:/\w|\.\./)[^\s"':,)]*)`)

// These are the same on every machine.
var fixedVariables = []string{"GOPATH=/nonexistent", "PATH=/bin:/usr/bin:/usr/local/bin", "PWD=/proc/self/cwd"}

// outsidePaths lists what an action names that is not sent with it.
func (a loggedAction) outsidePaths(f folder) (paths []string) {
	texts, programSent := slices.Clone(a.CommandArgs), false
	for _, input := range a.Inputs {
		programSent = programSent || input.Path == a.CommandArgs[0]
		// The helper takes its commands from this file.
		if strings.HasSuffix(input.Path, ".request.json") {
			texts = append(texts, f.read(input.Path))
		}
		for _, path := range []string{input.Path, input.SymlinkTargetPath} {
			if path != "" && !filepath.IsLocal(path) {
				paths = append(paths, path)
			}
		}
	}
	// A shell starts the Go that is among the inputs, for the helper and for rules_go's builder.
	if (a.Mnemonic == "GoTool" || a.Mnemonic == "GoToolchainBinaryBuild") && texts[0] == "/bin/bash" {
		texts = texts[1:]
	} else if !programSent {
		paths = append(paths, a.CommandArgs[0])
	}
	for _, variable := range a.EnvironmentVariables {
		if !slices.Contains(fixedVariables, variable.Name+"="+variable.Value) {
			texts = append(texts, variable.Value)
		}
	}
	for _, text := range texts {
		for _, match := range outsidePath.FindAllStringSubmatch(text, -1) {
			paths = append(paths, match[1])
		}
	}
	return paths
}
