package golang

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rules_wasm_c/test/fixture"
)

func TestAnExportedPackageOfTheGoEngineNeedsOnlyTheStandardLibrary(t *testing.T) {
	folder := fixture.Must(filepath.EvalSymlinks(fixture.Path("standalone")))
	if text := string(fixture.Must(os.ReadFile(filepath.Join(folder, "go.mod")))); strings.Contains(text, "require") {
		t.Errorf("go.mod is:\n%s", text)
	}
	imports := 0
	filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Ext(path) != ".go" {
			return nil
		}
		for _, entry := range fixture.Must(parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)).Imports {
			imports++
			// No package of the standard library has a dot, and nor has this module's path.
			if strings.Contains(entry.Path.Value, ".") {
				t.Errorf("%s imports %s", path, entry.Path.Value)
			}
		}
		return nil
	})
	if imports == 0 {
		t.Error("it has no source")
	}
}
