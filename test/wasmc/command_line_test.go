//go:build linux

package wasmc

import (
	"debug/elf"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

func TestHelpGoesToStandardOutput(t *testing.T) {
	f := newFolder(t, nil)
	for _, command := range []string{"run", "convert", "comply", "bench", "size"} {
		f.mentions(f.exits(0, "wasmc --help"), "\n  "+command+" ")
		for _, line := range []string{command + " --help", command + " absent -h", "help " + command} {
			f.mentions(f.exits(0, "wasmc "+line), "Usage: wasmc "+command, "Options:")
		}
		f.exits(2, "wasmc "+command, "name ", "Try 'wasmc "+command+" --help'")
		f.exits(2, "wasmc "+command+" --nonsense", "unknown flag: --nonsense")
	}
	f.mentions(f.exits(0, "wasmc cc --help; wasmc --help"), "Usage: wasmc cc", "WASMC_COMPILER", "\n  cc ")
	f.exits(2, "wasmc", "Usage: wasmc COMMAND")
	f.exits(2, "wasmc walk", `no command "walk"`)
}

func TestTheBinaryIsStatic(t *testing.T) {
	binary := fixture.Must(elf.Open(program()))
	defer binary.Close()
	if slices.ContainsFunc(binary.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		t.Error("it needs a dynamic loader")
	}
}

func TestPathsAreFromTheCallersFolderOnlyUnderBazelRun(t *testing.T) {
	f := newFolder(t, files{"echo.wasm": echo(), "in": []byte("caller"), "moved/in": []byte("moved"), "wasmc.runfiles/_main/in": nil})
	const start = `export BUILD_WORKING_DIRECTORY="$PWD"; cd `
	f.prints(start+"wasmc.runfiles/_main; wasmc run echo.wasm -i in", "caller")
	f.prints(start+"moved; wasmc run ../echo.wasm -i in", "moved")
}

// The test's data stands in for the page's calls of Bazel.
func TestTheManualsExamples(t *testing.T) {
	photo := pictures.Scene(64, 48)
	f := newFolder(t, files{"photo.png": pictures.PNG(photo), "photo.bmp": pictures.BMP(photo), "photos/2024/a.png": pictures.PNG(photo)})
	f.must(os.Symlink(strings.TrimSuffix(filepath.Dir(built(pngDecoder)), "/components/image/png"), f.path("bazel-bin")))
	page := string(fixture.Must(os.ReadFile(fixture.Path("wasmc.md"))))
	script := ""
	for _, block := range regexp.MustCompile("(?ms)^```sh\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		if !strings.HasPrefix(block[1], "tools/bazel") {
			script += block[1]
		}
	}
	printed := f.exits(0, script, "1 converted")
	for _, block := range regexp.MustCompile("(?ms)^```text\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		f.mentions(printed, block[1])
	}
	f.holds("web", "2024/a.webp")
	f.has("piped.webp", string(f.read("photo.webp")))
}
