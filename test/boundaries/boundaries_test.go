// Package boundaries holds the repository's files to what each folder may know of the others.
package boundaries

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/test/fixture"
)

var (
	testOrDoc = regexp.MustCompile(`^(test|docs)/|_test\.(go|c|bzl)$|\.md$`)
	testRule  = regexp.MustCompile(`(?ms)^\w+_test\($.*?^\)`)
)

// sources returns the tracked files that are no test or doc, and not under the given paths.
func sources(except *regexp.Regexp) map[string][]byte {
	manifest := fixture.Path("manifest.json")
	files := map[string][]byte{}
	for name, entry := range *fixture.Must(jsonfile.Read[map[string]struct{ File string }](manifest)) {
		if !testOrDoc.MatchString(name) && !except.MatchString(name) {
			files[name] = fixture.Must(os.ReadFile(filepath.Join(filepath.Dir(manifest), entry.File)))
		}
	}
	return files
}

// JP2 stands for any format, since no other word has those letters.
func TestOnlyTheCatalogAndTheBenchmarksNameAFormatOutsideItsFolders(t *testing.T) {
	const most = 8
	name, mayName := regexp.MustCompile(`(?i)jp2|j2k`), regexp.MustCompile(`^(components/image/catalog\.bzl$|tools/bench/)`)
	var naming []string
	for path, text := range sources(regexp.MustCompile(`/(jp2|openjpeg)/|^package-lock\.json$|go\.sum$`)) {
		if !name.Match(text) {
			continue
		}
		if naming = append(naming, path); !mayName.MatchString(path) {
			t.Errorf("%s names JP2. Derive that from components/image/catalog.bzl", path)
		}
	}
	if len(naming) == 0 || len(naming) > most {
		t.Errorf("%d files name JP2; want 1 to %d: %q", len(naming), most, naming)
	}
}

func TestNoProductDependsOnTheTests(t *testing.T) {
	// A label, a Go import or a C include.
	dependency := regexp.MustCompile(`"(@\w*)?//test[/:"].*|"rules_wasm_c/test/.*|#include "test/.*`)
	// MODULE.bazel has the tests' data as a dev_dependency. The two tools are the maintainers' own.
	for path, text := range sources(regexp.MustCompile(`^(\.ci/|tools/(bench|pins)/|MODULE\.bazel$)`)) {
		if found := dependency.Find(testRule.ReplaceAll(text, nil)); found != nil {
			t.Errorf("%s depends on test/: %s", path, found)
		}
	}
}
