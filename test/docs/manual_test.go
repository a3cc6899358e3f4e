// Package docs holds the manual to the build and to the repository: its sizes, its links and its examples.
package docs

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"

	"rules_wasm_c/test/fixture"
)

// tracked gives the place on disk of each file that git tracks, by its path in the repository.
var tracked = sync.OnceValue(func() map[string]string {
	paths := fixture.Paths("files")
	// @tracked_files keeps each as files/NAME.file.
	const known = "tools/release/tracked_files.bzl.file"
	root := ""
	for _, path := range paths {
		if prefix, ok := strings.CutSuffix(path, known); ok {
			root = prefix
		}
	}
	files := map[string]string{}
	for _, path := range paths {
		files[strings.TrimSuffix(strings.TrimPrefix(path, root), ".file")] = path
	}
	return files
})

func read(name string) string { return string(fixture.Must(os.ReadFile(tracked()[name]))) }

// prose gives the lines of a page, with those of its code blocks blank.
func prose(page string) []string {
	lines, inCode := strings.Split(page, "\n"), false
	for i, line := range lines {
		fence := strings.HasPrefix(strings.TrimSpace(line), "```")
		if fence {
			inCode = !inCode
		}
		if fence || inCode {
			lines[i] = ""
		}
	}
	return lines
}

func TestTheGoPagesOwnModulePrintsWhatItSays(t *testing.T) {
	said := regexp.MustCompile("`bazel run :sum` prints `(.*?)`").FindStringSubmatch(read("docs/go.md"))
	printed := string(fixture.Must(exec.Command(fixture.Path("sum")).Output()))
	if said == nil || printed != said[1]+"\n" {
		t.Errorf("docs/go.md: write that `bazel run :sum` prints `%s`", strings.TrimSpace(printed))
	}
}
