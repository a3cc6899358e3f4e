//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rules_wasm_c/test/workspace"
)

// The manual's examples: a script, then what it prints.
var scriptAndOutput = regexp.MustCompile("(?s)```js\n(.*?)```\n\n[^\n]*prints:\n\n```\n(.*?)```")

// newNpmProject makes a folder that was empty until the tarball was installed in it.
func newNpmProject(t *testing.T) folder {
	root := newRoot(t)
	root.passes("build", "//codecs/js:npm", "//tools/demo:all", "//test/js:inputs")

	// The test tools lie in the folder above, where Node also looks.
	parent, tools := t.TempDir(), root.path("node_modules")
	if _, err := os.Stat(filepath.Join(tools, "vite")); err != nil {
		t.Fatal("the test tools are missing. Run npm ci.")
	}
	root.must(os.Symlink(tools, filepath.Join(parent, "node_modules")))
	p := folder{t, workspace.New(filepath.Join(parent, "my app"))}
	p.write("package.json", `{"type": "module"}`)
	p.Env = append(p.Env, "DEMO_SERVER="+p.path("../demo"), "JAVASCRIPT_PAGE="+root.path("docs/javascript.md"))
	p.shell(`cp "$1" ..`, root.path("bazel-bin/tools/demo/demo_/demo"))
	p.shell(`npm install --offline --no-audit "$1"`, root.path("bazel-bin/codecs/js/rules-wasm-c-codecs.tgz"))

	p.must(os.CopyFS(p.Dir, os.DirFS(root.path("bazel-bin/test/js/inputs"))))
	p.must(os.CopyFS(p.path("site"), os.DirFS(root.path("bazel-bin/tools/demo/site"))))
	p.must(workspace.Copy("test/js", p.Dir))
	return p
}

// The scripts that need only Node are tests of //test/js.
func TestJavaScript(t *testing.T) {
	p := newNpmProject(t)
	t.Parallel() // The checkout's outputs are copied by now.
	for _, name := range []string{"bundlers", "demo", "looks", "workerd"} {
		p.step(name, func(p folder) {
			chromium, err := exec.LookPath("chromium")
			if err != nil {
				p.Fatal("chromium is not on PATH. On Debian: apt-get install chromium.")
			}
			p.shell(`CHROMIUM=$1 node "$2"`, chromium, name+".test.js")
		})
	}
	p.step("tarball", func(p folder) { p.shell("node codecs.test.js") })
	p.step("types", checkTypes)
	p.step("manual", followJavaScriptPage)
	p.step("benchmark", runJavaScriptBenchmark)
}

// checkTypes also checks the scripts that import generated code, which the repository's own tsc cannot see.
func checkTypes(p folder) {
	// Beside its .d.ts, a script would go unchecked.
	p.write("site/codecs/checked_images.js", p.read("site/codecs/images.js"))
	for name, project := range map[string]string{
		"Node":   "--module nodenext --lib es2022 --types node uses.ts",
		"page":   "--module nodenext --types node uses.ts uses_web.ts site/page.js site/worker.js site/codecs/checked_images.js site/codecs/converter.js site/codecs/esbuild/inline.js",
		"worker": "--module preserve --lib es2022,webworker --typeRoots none uses_web.ts",
	} {
		p.step(name, func(p folder) {
			p.shell("../node_modules/.bin/tsc --noEmit --strict --checkJs --target es2022 " + project)
		})
	}
}

func followJavaScriptPage(p folder) {
	page, err := os.ReadFile(filepath.Join(workspace.Root(), "docs/javascript.md"))
	examples := scriptAndOutput.FindAllStringSubmatch(string(page), -1)
	if scripts := strings.Count(string(page), "```js"); scripts == 0 || scripts != len(examples) {
		p.Fatalf("the page has %d scripts, and says what %d print (%v)", scripts, len(examples), err)
	}
	p.write("picture.png", p.read("samples/cutout.png"))
	for _, example := range examples {
		p.write("example.js", example[1])
		p.prints("node --no-warnings example.js", example[2])
	}
}

func runJavaScriptBenchmark(p folder) {
	p.shell(`node --input-type=module --eval "$1"`, `import { readFileSync, writeFileSync } from "node:fs";
		import { render } from "rules-wasm-c-codecs/components/png-to-bmp-bgra32";
		writeFileSync("top-down.bmp", await render(readFileSync("samples/cutout.png")));`)
	script := filepath.Join(workspace.Root(), "tools/bench/js_interface.js")
	for component, input := range map[string]string{"bmp-bgra32-to-webp-lossless": "top-down.bmp", "png-to-bmp-bgra32": "samples/cutout.png"} {
		var times map[string][]float64
		printed := p.shell(`node --no-warnings "$@"`, script, "node_modules/rules-wasm-c-codecs", component, input, "0")
		if err := json.Unmarshal([]byte(printed), &times); err != nil || min(len(times["first"]), len(times["steady"]), len(times["module"])) == 0 {
			p.Errorf("%s gave %s", component, printed)
		}
	}
}
