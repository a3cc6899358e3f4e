//go:build e2e

package e2e

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rules_wasm_c/test/workspace"
)

// archive returns what pins a local file.
func (f folder) archive(path string) (fileURL string, digest [sha256.Size]byte) {
	content, err := os.ReadFile(path)
	f.must(err)
	return (&url.URL{Scheme: "file", Path: path}).String(), sha256.Sum256(content)
}

// addExamples copies examples into a module that knows the rules by another name.
func (f folder) addExamples(repository string, names ...string) {
	for _, name := range names {
		f.must(workspace.Copy("examples/"+name, f.path(name)))
		f.write(name+"/BUILD.bazel", strings.ReplaceAll(f.read(name+"/BUILD.bazel"), "@rules_wasm_c//", repository+"//"))
	}
}

// pathWithout returns a PATH that has all of this one's programs but some.
func (f folder) pathWithout(unwanted *regexp.Regexp) string {
	programs := f.TempDir()
	for _, from := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(from)
		for _, entry := range entries {
			if !unwanted.MatchString(entry.Name()) {
				// It fails for a name that an earlier folder has, which is the one that counts.
				_ = os.Symlink(filepath.Join(from, entry.Name()), filepath.Join(programs, entry.Name()))
			}
		}
	}
	return "PATH=" + programs
}

// TestTutorial installs the rules by git_override.
// Reported in emscripten-core/emsdk#807, emscripten-core/emsdk#1376.
func TestFromAReleaseArchiveUnderAnotherName(t *testing.T) {
	s := newScratch(t, "", nil)
	s.passes("build", "//tools/release", "//components/image/png:png-to-bmp-bgra32")
	location, digest := s.archive(s.path("../bazel-bin/tools/release/rules_wasm_c.tar.gz"))

	m := newModule(t, files{
		"MODULE.bazel": fmt.Sprintf(`bazel_dep(name = "rules_wasm_c", repo_name = "wasm")
archive_override(module_name = "rules_wasm_c", urls = [%q], sha256 = "%x", strip_prefix = "rules_wasm_c")
`, location, digest),
		"a.c":           "#include <math.h>\ndouble f(int n) { return pow(2, n); }",
		"some text.txt": "one two\n",
		"src/drop.c":    dropLast,
		"BUILD.bazel": `load("@wasm//components/image/png:defs.bzl", "png_to_bmp")
load("@wasm//wasm_rules:defs.bzl", "qip_component", "qip_uniform", "wasm_case", "wasm_module", "wasm_test")
png_to_bmp(name = "png", max_pixels = 1000000)
wasm_test(name = "png_test", module = ":png", cases = [wasm_case(name = "c", input = "a.c", rejection = "malformed", native = True)])
wasm_test(name = "m_test", module = ":m", cases = [wasm_case(name = "c", call = "f", args = [3], returns = [8])])
` + dropLastTarget + module(`lto = False, libs = ["@wasm//wasm_rules/libs:c"]`),
	})
	m.addExamples("@wasm", "checksum", "gray", "hello", "wc")
	m.Env = append(m.Env, m.pathWithout(regexp.MustCompile(`^(python|node|npm|cmake|make$|emcc|clang|wasm-)`)))
	mentions(t, m.passes("test", "--spawn_strategy=sandboxed", "//...", "@wasm//components/image/png:png-to-bmp-bgra32"), "9 tests pass")

	const png = "components/image/png/png-to-bmp-bgra32.wasm"
	if m.read("bazel-bin/external/rules_wasm_c+/"+png) != s.read("../bazel-bin/"+png) {
		t.Error("a component has other bytes when it is built from outside")
	}

	mentions(t, m.passes("run", "//wc", "--", "some text.txt", m.path("some text.txt")), "1 2 8 some text.txt\n1 2 8 "+m.path("some text.txt"))
	mentions(t, m.fails("run", "//wc", "--", "/a.c"), "/a.c: No such file")
	mentions(t, m.fails("run", "//wc", "--", "../"+filepath.Base(m.Dir)+"/a.c"), "a.c: Operation not permitted")
	m.runsDropLast("//:drop")
}

func TestTheExamplesAreAModuleOfTheirOwn(t *testing.T) {
	large(t)
	m := newModule(t, nil)
	m.must(workspace.Copy(".", m.Dir))
	m.Flags = append(m.Flags, "--sandbox_add_mount_pair="+m.Dir)
	m.Dir = m.path("examples")
	mentions(t, m.passes("test", "//..."), "//sqlite:sqlite_test", "//words:words_test", "//zstd:zstd_test")
}

func TestHelloPageGreets(t *testing.T) {
	s := newScratch(t, "", nil)
	s.passes("build", "//examples/hello")
	script := regexp.MustCompile(`(?s)<script>(.*)</script>`).FindStringSubmatch(s.read("../examples/hello/hello.html"))[1]
	s.write("page.cjs", `const document = {body: {append: console.log}};
		const fetch = name => new Response(require("fs").readFileSync("../bazel-bin/examples/hello/" + name), {headers: {"content-type": "application/wasm"}});`+script)
	s.prints("node page.cjs", "Hello, world!\n")
}
