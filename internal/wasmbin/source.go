// go_tool's programs have no cache, and would take longer to compile with SHA-256.
//go:build !go_tool

package wasmbin

import (
	"crypto/sha256"
	"embed"
	"strings"
)

//go:embed *.go
var source embed.FS

// SourceDigest changes whenever this package does, so it can key a cache of rewritten modules.
func SourceDigest() []byte {
	digest := sha256.New()
	files, _ := source.ReadDir(".")
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), "_test.go") {
			text, _ := source.ReadFile(file.Name())
			digest.Write(text)
		}
	}
	return digest.Sum(nil)
}
