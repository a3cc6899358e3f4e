package convert

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/imageformat"
)

//go:embed builtin
var builtin embed.FS

// builtins are the catalog of formats, and their components by name.
type builtins struct {
	formats imageformat.Catalog
	codecs  map[string]*codec
	headers map[string]*qip.Pool
}

// loadBuiltins compiles nothing. With an error it gives no formats, so that the help still prints.
var loadBuiltins = sync.OnceValues(func() (*builtins, error) {
	b := &builtins{codecs: map[string]*codec{}, headers: map[string]*qip.Pool{}}
	catalog, err := builtin.ReadFile("builtin/catalog.json")
	if err != nil {
		return new(builtins), errors.New("this wasmc has no codecs, since Bazel did not build it. Build //tools/wasmc")
	}
	if err := json.Unmarshal(catalog, &b.formats); err != nil {
		return new(builtins), err
	}
	for _, format := range b.formats {
		if err := b.readComponents(format); err != nil {
			return new(builtins), err
		}
	}
	return b, nil
})

func (b *builtins) readComponents(format *imageformat.Format) error {
	if format.IsBMP() {
		return nil
	}
	header, err := builtin.ReadFile("builtin/" + format.Header + ".wasm")
	if err != nil {
		return err
	}
	b.headers[format.Header] = qip.NewPool(header, nil)
	for _, encoder := range format.Encoders {
		if b.codecs[encoder.Name], err = readCodec(encoder.Name); err != nil {
			return err
		}
	}
	b.codecs[format.Decoder], err = readCodec(format.Decoder)
	return err
}

func printLicenses(out io.Writer) error {
	paths, _ := fs.Glob(builtin, "builtin/*.large.licenses.txt")
	for _, path := range paths {
		text, _ := builtin.ReadFile(path)
		if _, err := fmt.Fprintf(out, "In %s:\n\n%s", strings.TrimSuffix(strings.TrimPrefix(path, "builtin/"), ".large.licenses.txt"), text); err != nil {
			return err
		}
	}
	return nil
}
