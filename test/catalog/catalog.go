// Package catalog gives a test every image format and its samples. Its `fixtures` must list CATALOG_FILES.
package catalog

import (
	"os"
	"path/filepath"
	"slices"

	"rules_wasm_c/internal/imageformat"
	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/test/fixture"
)

// Formats returns them all.
func Formats() imageformat.Catalog {
	return *fixture.Must(jsonfile.Read[imageformat.Catalog](fixture.Path("catalog")))
}

// Samples returns the files that the format of a content type declares, by name.
func Samples(contentType string) map[string][]byte {
	format := Formats().Where(func(f *imageformat.Format) bool { return f.ContentType == contentType })[0]
	files := map[string][]byte{}
	for _, path := range fixture.Paths("samples") {
		if name := filepath.Base(path); slices.Contains(format.Samples, name) {
			files[name] = fixture.Must(os.ReadFile(path))
		}
	}
	return files
}
