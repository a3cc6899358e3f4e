package convert

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/policy"
	"rules_wasm_c/tools/wasmc/internal/module"
)

//go:embed builtin
var builtin embed.FS

// codec is a built-in component, which is compiled on first use.
type codec struct {
	module.File
	declared policy.Declaration
	compile  func() (*engine.Module, error)
}

// codecs are by the name of the component.
type codecs map[string]*codec

func builtinCodecs(ctx context.Context) (codecs, error) {
	const suffix = ".large.wasm"
	paths, _ := fs.Glob(builtin, "builtin/*"+suffix)
	if len(paths) == 0 {
		return nil, errors.New("this wasmc has no codecs, since Bazel did not build it. Build //tools/wasmc")
	}
	all := codecs{}
	for _, path := range paths {
		c := &codec{}
		c.Name = strings.TrimSuffix(strings.TrimPrefix(path, "builtin/"), suffix)
		wasm, wasmErr := builtin.ReadFile(path)
		declaration, declarationErr := builtin.ReadFile(module.Beside(path, ".declaration.json"))
		if err := errors.Join(wasmErr, declarationErr, json.Unmarshal(declaration, &c.declared)); err != nil {
			return nil, err
		}
		c.Wasm = wasm
		c.Declare(&c.declared)
		c.compile = sync.OnceValues(func() (*engine.Module, error) { return c.Load(ctx) })
		all[c.Name] = c
	}
	return all, nil
}

func printLicenses(out io.Writer) error {
	paths, _ := fs.Glob(builtin, "builtin/*.licenses.txt")
	for _, path := range paths {
		text, _ := builtin.ReadFile(path)
		if _, err := fmt.Fprintf(out, "In %s:\n\n%s", strings.TrimSuffix(strings.TrimPrefix(path, "builtin/"), ".large.licenses.txt"), text); err != nil {
			return err
		}
	}
	return nil
}

func (c *codec) uniformKeys() (keys []string) {
	for _, uniform := range c.declared.Component.Uniforms {
		keys = append(keys, uniform.Key)
	}
	return keys
}

// render passes on the uniforms that the codec has. The instance is new, and is
// closed at once, since an idle one would hold memory that no file accounts for.
func (c *codec) render(ctx context.Context, input []byte, uniforms qip.Uniforms) ([]byte, error) {
	compiled, err := c.compile()
	if err != nil {
		return nil, err
	}
	instance, err := qip.Instantiate(ctx, compiled, c.Modes)
	if err != nil {
		return nil, err
	}
	defer instance.Close(ctx)
	own := qip.Uniforms{}
	for key, value := range uniforms {
		if slices.Contains(c.uniformKeys(), key) {
			own[key] = value
		}
	}
	return instance.Render(ctx, input, own)
}

// memoryFor estimates what a render touches. The declared memory is for the
// largest BMP that the codec takes or gives, and a smaller one needs its share.
func (c *codec) memoryFor(bmpSize int64) int64 {
	const fixed = 32 << 20
	largest := c.declared.Component.Output.Capacity
	if input := c.declared.Component.Input; input.ContentType == "image/bmp" {
		largest = input.Capacity
	}
	return fixed + int64(c.declared.Memory)*min(bmpSize, int64(largest))/int64(largest)
}
