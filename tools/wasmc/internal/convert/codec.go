package convert

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/policy"
	"rules_wasm_c/tools/wasmc/internal/module"
)

// codec is a built-in component, which is compiled on first use.
type codec struct {
	module.File
	declared policy.Declaration
	compile  func() (*engine.Module, error)
}

func readCodec(name string) (*codec, error) {
	c := &codec{File: module.File{Name: name}}
	wasm, wasmErr := builtin.ReadFile("builtin/" + name + ".large.wasm")
	declaration, declarationErr := builtin.ReadFile("builtin/" + name + ".large.declaration.json")
	if err := errors.Join(wasmErr, declarationErr, json.Unmarshal(declaration, &c.declared)); err != nil {
		return nil, err
	}
	c.Wasm = wasm
	c.Declare(&c.declared)
	c.compile = sync.OnceValues(func() (*engine.Module, error) { return c.Load(context.Background()) })
	return c, nil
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
