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

// npmProject is a folder that was empty until the tarball was installed in it.
type npmProject struct {
	folder
	env []string
}

func newNpmProject(t *testing.T) npmProject {
	root := folder{t, workspace.New(workspace.Root())}
	root.passes("build", "//codecs/js:npm", "//tools/demo:all", "//test/js:inputs")

	// The test tools lie in the folder above, where Node also looks.
	parent, tools := t.TempDir(), root.path("node_modules")
	if _, err := os.Stat(filepath.Join(tools, "vite")); err != nil {
		t.Fatal("the test tools are missing. Run npm ci.")
	}
	root.must(os.Symlink(tools, filepath.Join(parent, "node_modules")))
	p := npmProject{folder: folder{t, workspace.New(filepath.Join(parent, "my app"))}}
	p.env = []string{"DEMO_SERVER=" + root.path("bazel-bin/tools/demo/demo_/demo")}
	p.write("package.json", `{"type": "module"}`)
	p.run(t, "npm", "install", "--offline", "--no-audit", root.path("bazel-bin/codecs/js/rules-wasm-c-codecs.tgz"))

	p.must(os.CopyFS(p.Dir, os.DirFS(root.path("bazel-bin/test/js/inputs"))))
	p.must(os.CopyFS(p.path("site"), os.DirFS(root.path("bazel-bin/tools/demo/site"))))
	p.must(workspace.Copy("test/js", p.Dir))
	return p
}

func (p npmProject) run(t *testing.T, program string, arguments ...string) string {
	t.Helper()
	var problems strings.Builder
	command := exec.Command(program, arguments...)
	command.Dir, command.Env, command.Stderr = p.Dir, append(os.Environ(), p.env...), &problems
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s%s", program, arguments, err, output, &problems)
	}
	return string(output)
}

func TestJavaScript(t *testing.T) {
	p := newNpmProject(t)
	for _, name := range []string{"modules", "boundary", "components", "codecs"} {
		t.Run(name, func(t *testing.T) { p.run(t, "node", name+".test.js") })
	}
	// Reported in jamsinclair/jSquash#20, jamsinclair/jSquash#34, polkadot-js/wasm#538.
	t.Run("without fetch, location or eval", func(t *testing.T) {
		p.run(t, "node", "--disallow-code-generation-from-strings", "bare_host.js")
	})
	for _, name := range []string{"bundlers", "demo"} {
		t.Run(name, func(t *testing.T) {
			chromium, err := exec.LookPath("chromium")
			if err != nil {
				t.Fatal("chromium is not on PATH. On Debian: apt-get install chromium.")
			}
			t.Setenv("CHROMIUM", chromium)
			p.run(t, "node", name+".test.js")
		})
	}
	t.Run("types", p.checkTypes)
	t.Run("manual", p.followManual)
	t.Run("benchmark", p.runBenchmark)
}

// checkTypes also checks the scripts that import generated code, which the repository's own tsc cannot see.
func (p npmProject) checkTypes(t *testing.T) {
	// Beside its .d.ts, a script would go unchecked.
	p.write("site/codecs/checked_images.js", p.read("site/codecs/images.js"))
	for name, project := range map[string]string{
		"Node":   "--module nodenext --lib es2022 --types node uses.ts",
		"page":   "--module nodenext --types node uses.ts uses_web.ts site/page.js site/worker.js site/codecs/checked_images.js site/codecs/esbuild/inline.js",
		"worker": "--module preserve --lib es2022,webworker --typeRoots none uses_web.ts",
	} {
		t.Run(name, func(t *testing.T) {
			p.run(t, "../node_modules/.bin/tsc", strings.Fields("--noEmit --strict --checkJs --target es2022 "+project)...)
		})
	}
}

func (p npmProject) followManual(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(workspace.Root(), "docs/javascript.md"))
	examples := scriptAndOutput.FindAllStringSubmatch(string(page), -1)
	if scripts := strings.Count(string(page), "```js"); scripts == 0 || scripts != len(examples) {
		t.Fatalf("the page has %d scripts, and says what %d print (%v)", scripts, len(examples), err)
	}
	p.write("picture.png", p.read("samples/cutout.png"))
	for _, example := range examples {
		p.write("example.js", example[1])
		if printed := p.run(t, "node", "example.js"); printed != example[2] {
			t.Errorf("%s\nprints %q; the page says %q", example[1], printed, example[2])
		}
	}
}

func (p npmProject) runBenchmark(t *testing.T) {
	p.run(t, "node", "--input-type=module", "--eval", `import { readFileSync, writeFileSync } from "node:fs";
		import { render } from "rules-wasm-c-codecs/components/png-to-bmp-bgra32";
		writeFileSync("top-down.bmp", await render(readFileSync("samples/cutout.png")));`)
	script := filepath.Join(workspace.Root(), "tools/bench/js_interface.js")
	for component, input := range map[string]string{"bmp-bgra32-to-webp-lossless": "top-down.bmp", "png-to-bmp-bgra32": "samples/cutout.png"} {
		var times map[string][]float64
		printed := p.run(t, "node", script, "node_modules/rules-wasm-c-codecs", component, input, "0")
		if err := json.Unmarshal([]byte(printed), &times); err != nil || min(len(times["first"]), len(times["steady"]), len(times["module"])) == 0 {
			t.Errorf("%s gave %s", component, printed)
		}
	}
}
