//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rules_wasm_c/test/workspace"
)

var (
	// The line before a code block says what a reader does with it.
	codeBlock  = regexp.MustCompile("(?m)^(.+)\n\n```(\\w*)\n((?s:.*?))^```$")
	fileStep   = regexp.MustCompile("(Write|Add to|Change|find in) `([^`]+)`:$")
	exportLine = regexp.MustCompile(`(?m)^export .*\n`)
)

// TestTutorial is also the test of git_override.
func TestTutorial(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(workspace.Root(), "docs/tutorial.md"))
	m := newModule(t, nil)
	m.must(err)
	m.write(".bazelrc", "common '"+strings.Join(m.Flags, "' '")+"'\n")
	r, rules := reader{folder: m}, filepath.Join(t.TempDir(), "the rules")
	m.Env = append(m.Env, "RULES="+rules)
	m.must(workspace.Copy(".", rules))
	m.shell(`cd "$RULES"; git init -q; git add -A; git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm rules`)

	steps := codeBlock.FindAllStringSubmatch(string(page), -1)
	if fences := strings.Count(string(page), "```"); len(steps) == 0 || fences != 2*len(steps) {
		t.Fatalf("the page has %d fences, but %d steps", fences, len(steps))
	}
	for _, step := range steps {
		r.follow(step[1], step[2], step[3])
	}
}

// reader does as the tutorial says.
type reader struct {
	folder
	exports string // each command has a shell of its own
	printed string
}

func (r *reader) follow(lead, language, code string) {
	switch step := fileStep.FindStringSubmatch(lead); {
	case language == "sh":
		r.enter(code, strings.HasSuffix(lead, "fails:"))
	case strings.HasSuffix(lead, "prints:"):
		mentions(r, r.printed, strings.Split(code, "\n")...)
	case step == nil:
		r.Fatalf("this does not say what to do with its code block: %s", lead)
	case step[1] == "Write":
		r.write(step[2], code)
	case step[1] == "Add to":
		r.write(step[2], r.read(step[2])+"\n"+code)
	case step[1] == "Change":
		r.change(step[2], code)
	default:
		mentions(r, r.read(step[2]), code)
	}
}

func (r *reader) enter(script string, fails bool) {
	output, code := r.try(r.exports + script)
	if (code != 0) != fails {
		r.Fatalf("%s\ngave exit code %d:\n%s", script, code, output)
	}
	r.exports += strings.Join(exportLine.FindAllString(script, -1), "")
	r.printed = output
}

func (r *reader) change(name, diff string) {
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	mentions(r, r.read(name), before)
	r.write(name, strings.Replace(r.read(name), before, after, 1))
}
