package docs

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeSpan    = regexp.MustCompile("``.*?``|`.*?`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`^#+ (.+)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestRelativeLinksLeadSomewhere(t *testing.T) {
	exists := map[string]bool{}
	for name := range tracked() {
		for ; !exists[name]; name = path.Dir(name) {
			exists[name] = true
		}
	}
	checked := 0
	for _, page := range slices.Sorted(maps.Keys(tracked())) {
		if path.Ext(page) != ".md" {
			continue
		}
		for i, line := range prose(read(page)) {
			for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
				if strings.Contains(match[1], "://") {
					continue
				}
				checked++
				file, anchor, _ := strings.Cut(match[1], "#")
				target := page
				if file != "" {
					target = path.Join(path.Dir(page), file)
				}
				if !exists[target] {
					t.Errorf("%s:%d: git tracks no %s. Correct the link, or `git add` the file", page, i+1, target)
				} else if anchor != "" && path.Ext(target) == ".md" {
					if known := anchors(read(target)); !slices.Contains(known, anchor) {
						t.Errorf("%s:%d: %s has no #%s. Write one of: %s", page, i+1, target, anchor, strings.Join(known, " "))
					}
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no page has a link, so the test has not found the manual")
	}
}

// anchors names a page's headings as GitHub does.
func anchors(page string) (names []string) {
	seen := map[string]int{}
	for _, line := range prose(page) {
		if title := heading.FindStringSubmatch(line); title != nil {
			name := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")
			if seen[name]++; seen[name] > 1 {
				name = fmt.Sprintf("%s-%d", name, seen[name]-1)
			}
			names = append(names, name)
		}
	}
	return names
}
