//go:build e2e

package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// spawns builds, and counts by mnemonic the actions that ran or were looked up in a cache.
func (f folder) spawns(arguments ...string) map[string]int {
	name := filepath.Join(f.TempDir(), "log.json")
	f.passes("build", append(arguments, "--execution_log_json_file="+name)...)
	log, err := os.Open(name)
	f.must(err)
	defer log.Close()
	counts := map[string]int{}
	for entries := json.NewDecoder(log); entries.More(); {
		var entry struct{ Mnemonic string }
		f.must(entries.Decode(&entry))
		counts[entry.Mnemonic]++
	}
	return counts
}

func TestAnEditRedoesOnlyWhatItChanges(t *testing.T) {
	s := newScratch(t, `cc_library(name = "shared", srcs = ["f.c", "g.c"])
wasm_module(name = "one", deps = [":shared"], exports = ["f"], libs = [C])
wasm_module(name = "two", deps = [":shared"], exports = ["f", "g"], libs = [C, ARENA], memory = "2MiB", max_memory = "4MiB", stack = "32KiB", max_size = "9KiB")
`, files{"f.c": plain, "g.c": "int g(void) { return 2; }"})
	s.passes("build", ":one", ":two")

	for _, edit := range []struct {
		text string
		want map[string]int
	}{
		{plain, map[string]int{}},
		{"// A comment.\n" + plain, map[string]int{"CppCompile": 1}},
		{"int f(void) { return 3; }", map[string]int{"CppCompile": 1, "CppArchive": 1, "WasmLink": 2, "WasmOpt": 2, "WasmPolicy": 2, "WasmSignatures": 2}},
	} {
		s.write("f.c", edit.text)
		if got := s.spawns(":one", ":two"); !maps.Equal(got, edit.want) {
			t.Errorf("after the edit to %q, %v ran; want %v", edit.text, got, edit.want)
		}
	}
}

func TestComponentsShareTheirLibraryWhateverTheirBudgets(t *testing.T) {
	output := newScratch(t, "", nil).passes("aquery", `inputs(".*/src/enc/webp_enc.c", mnemonic("CppCompile",
		deps(//components/image/... + //test/variants:webp-cramped + //test/variants:bmp-bgra32-to-webp-lossy.1mp)))`)
	if count := strings.Count(output, "Mnemonic: CppCompile"); count != 1 {
		t.Errorf("webp_enc.c is compiled %d times:\n%s", count, output)
	}
}
