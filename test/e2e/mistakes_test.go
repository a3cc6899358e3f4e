//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// mistake is a package whose target :m must not build, and what its message must mention.
type mistake struct {
	build   string
	sources files
	want    []string
}

// checkMistakes builds all in one call, each in a package of its own. In `want`, that package is //e2e_scratch.
func checkMistakes(t *testing.T, mistakes map[string]mistake) {
	s, names := newScratch(t, "", nil), slices.Sorted(maps.Keys(mistakes))
	packageOf := func(index int) string { return fmt.Sprintf("mistake%03d", index) }
	arguments := []string{"--keep_going", "--noshow_progress"}
	for index, name := range names {
		s.write(packageOf(index)+"/BUILD.bazel", prelude+mistakes[name].build)
		for file, text := range mistakes[name].sources {
			s.write(packageOf(index)+"/"+file, text)
		}
		arguments = append(arguments, packageOf(index)+":m")
	}
	output := s.fails("build", arguments...)

	for index, name := range names {
		t.Run(name, func(t *testing.T) {
			own := errorsOf(output, packageOf(index))
			if own == "" {
				t.Fatalf("%s has no error in:\n%s", packageOf(index), output)
			}
			mentions(t, strings.ReplaceAll(own, "/"+packageOf(index), ""), mistakes[name].want...)
		})
	}
}

var (
	messageStart   = regexp.MustCompile(`(?m)^(ERROR|WARNING|INFO|DEBUG): `)
	mistakePackage = regexp.MustCompile(`mistake\d{3}`)
)

// errorsOf picks, from all that Bazel printed, the errors that name one package and no other.
func errorsOf(output, name string) (errors string) {
	for message := range strings.SplitSeq(messageStart.ReplaceAllString(output, "\x00$0"), "\x00") {
		named := slices.Compact(mistakePackage.FindAllString(message, -1))
		if strings.HasPrefix(message, "ERROR") && slices.Equal(named, []string{name}) {
			errors += message
		}
	}
	return errors
}
