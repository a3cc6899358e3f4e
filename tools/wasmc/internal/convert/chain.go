package convert

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/imageformat"
	"rules_wasm_c/internal/policy"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

// maxPixels is the uniform behind --max-pixels, which every codec has.
const maxPixels = "max_pixels"

// converter picks and runs the codecs for one output format.
type converter struct {
	*builtins
	uniforms qip.Uniforms
	encoder  *codec // nil for BMP
	opaque   *codec // a smaller encoder that gives the same bytes for an opaque picture, or nil
}

func newConverter(b *builtins, to *imageformat.Format, lossless bool, uniforms qip.Uniforms) (*converter, error) {
	c := &converter{builtins: b, uniforms: uniforms}
	if err := c.chooseEncoder(to, lossless); err != nil {
		return nil, err
	}
	return c, c.checkUniforms()
}

func (c *converter) chooseEncoder(to *imageformat.Format, lossless bool) error {
	isLossless := func(f *imageformat.Format) bool { return f.Encoder(imageformat.Lossless) != nil }
	switch {
	case to.IsBMP():
		return nil
	case lossless && !isLossless(to):
		return cli.Usage("%s output is lossy. Leave out --lossless, or write %s", to.Title, titles(c.formats.Outputs().Where(isLossless), "or"))
	case lossless:
		c.encoder = c.codecs[to.Encoder(imageformat.Lossless).Name]
		return nil
	}
	c.encoder = c.codecs[to.Encoders[0].Name]
	if opaque := to.Encoder(imageformat.Opaque); opaque != nil {
		isGiven := func(key string) bool { return c.uniforms[key] != "" }
		asksForOpaque := func(key string) bool { return isGiven(key) && !slices.Contains(c.encoder.uniformKeys(), key) }
		if codec := c.codecs[opaque.Name]; slices.ContainsFunc(codec.uniformKeys(), asksForOpaque) {
			c.encoder = codec
		} else if !slices.ContainsFunc(opaque.CrampedBy, isGiven) {
			c.opaque = codec
		}
	}
	return nil
}

func (c *converter) checkUniforms() error {
	known := map[string]policy.Uniform{}
	for _, from := range c.formats {
		for _, codec := range c.chain(from) {
			for _, uniform := range codec.declared.Component.Uniforms {
				known[uniform.Key] = uniform
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(c.uniforms)) {
		uniform, ok := known[key]
		if !ok {
			return cli.Usage("this conversion has no uniform %q; it has %v", key, slices.Sorted(maps.Keys(known)))
		}
		// Every uniform of the codecs is an i32.
		value, err := engine.ParseValue(c.uniforms[key], api.ValueTypeI32)
		lowest, _ := engine.ParseValue(uniform.Min, api.ValueTypeI32)
		highest, _ := engine.ParseValue(uniform.Max, api.ValueTypeI32)
		if err != nil {
			return cli.Usage("uniform %s: %w", key, err)
		} else if err := qip.CheckRange(key, api.ValueTypeI32, value, lowest, highest); err != nil {
			return cli.Usage("%w", err)
		}
	}
	return nil
}

// chain is what a file of a format goes through, unless it turns out to be opaque.
func (c *converter) chain(from *imageformat.Format) []*codec {
	return slices.DeleteFunc([]*codec{c.codecs[from.Decoder], c.encoder}, func(c *codec) bool { return c == nil })
}

func (c *converter) uniformKeys(from *imageformat.Format) (keys []string) {
	for _, codec := range c.chain(from) {
		keys = append(keys, codec.uniformKeys()...)
	}
	return keys
}

// largestInput is the most that any codec takes.
func (c *converter) largestInput() (capacity uint32) {
	for _, codec := range c.codecs {
		capacity = max(capacity, codec.declared.Component.Input.Capacity)
	}
	return capacity
}

// convert also names the codecs that it used.
func (c *converter) convert(ctx context.Context, data []byte) (_ []byte, used []string, err error) {
	from := c.formats.Of(data)
	if len(data) == 0 {
		return nil, nil, errors.New("it is empty")
	} else if from == nil {
		return nil, nil, fmt.Errorf("it is not a %s image", titles(c.formats, "or"))
	}
	chain := c.chain(from)
	if len(chain) == 0 {
		return nil, nil, errors.New("it is a BMP already, so there is nothing to convert")
	}
	for key := range c.uniforms {
		if !slices.Contains(c.uniformKeys(from), key) {
			return nil, nil, fmt.Errorf("the uniform %s does not apply to %s input", key, from.Title)
		}
	}
	for _, codec := range chain {
		if codec == c.encoder && c.opaque != nil && bmpIsOpaque(data) {
			codec = c.opaque
		}
		if data, err = codec.render(ctx, data, c.uniforms); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", codec.Name, err)
		}
		used = append(used, codec.Name)
	}
	return data, used, nil
}
