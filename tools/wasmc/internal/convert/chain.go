package convert

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/policy"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

// maxPixels is the uniform behind --max-pixels, which every codec has.
const maxPixels = "max_pixels"

// converter picks and runs the codecs for one output format.
type converter struct {
	codecs   codecs
	uniforms qip.Uniforms
	encoder  *codec // nil for BMP
	opaque   *codec // a smaller encoder that gives the same bytes for an opaque picture, or nil
}

func newConverter(all codecs, to *format, lossless bool, uniforms qip.Uniforms) (*converter, error) {
	c := &converter{codecs: all, uniforms: uniforms}
	opaque := all["bmp-bgra32-to-webp-lossy-opaque"]
	switch {
	case to == bmp:
	case to == jpeg && lossless:
		return nil, cli.Usage("JPEG output is lossy. Leave out --lossless, or write WebP")
	case to == jpeg:
		c.encoder = all["bmp-bgra32-to-jpeg-lossy"]
	case lossless:
		c.encoder = all["bmp-bgra32-to-webp-lossless"]
	case uniforms["background_color_rgb"] != "":
		c.encoder = opaque
	default:
		c.encoder = all["bmp-bgra32-to-webp-lossy"]
		// The opaque encoder has less room for what this setting keeps.
		if uniforms["low_memory"] == "" {
			c.opaque = opaque
		}
	}
	known := map[string]policy.Uniform{}
	for _, from := range formats {
		for _, codec := range c.chain(from) {
			for _, uniform := range codec.declared.Component.Uniforms {
				known[uniform.Key] = uniform
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(uniforms)) {
		uniform, ok := known[key]
		if !ok {
			return nil, cli.Usage("this conversion has no uniform %q; it has %v", key, slices.Sorted(maps.Keys(known)))
		}
		// Every uniform of the codecs is an i32.
		value, err := engine.ParseValue(uniforms[key], api.ValueTypeI32)
		lowest, _ := engine.ParseValue(uniform.Min, api.ValueTypeI32)
		highest, _ := engine.ParseValue(uniform.Max, api.ValueTypeI32)
		if err != nil {
			return nil, cli.Usage("uniform %s: %w", key, err)
		} else if err := qip.CheckRange(key, api.ValueTypeI32, value, lowest, highest); err != nil {
			return nil, cli.Usage("%w", err)
		}
	}
	return c, nil
}

// chain is what a file of a format goes through, unless it turns out to be opaque.
func (c *converter) chain(from *format) []*codec {
	return slices.DeleteFunc([]*codec{c.codecs[from.decoder], c.encoder}, func(c *codec) bool { return c == nil })
}

func (c *converter) uniformKeys(from *format) (keys []string) {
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

// memoryFor estimates the most that a file needs at once, from its start and its size.
func (c *converter) memoryFor(head []byte, fileSize int64) int64 {
	from := formatOf(head)
	if from == nil {
		return fileSize
	}
	width, height := from.sides(head)
	if width == 0 || height == 0 {
		return math.MaxInt64
	}
	limit, err := engine.ParseValue(c.uniforms[maxPixels], api.ValueTypeI32)
	if err != nil {
		limit = 1 << 30
	}
	bmpSize := 4 * int64(min(uint64(width)*uint64(height), limit))
	var instance int64
	for _, codec := range c.chain(from) {
		instance = max(instance, codec.memoryFor(bmpSize))
	}
	// Go holds the file, the BMP and the result; and the decoder, the file once more.
	return instance + 2*fileSize + 2*bmpSize
}

// convert also names the codecs that it used.
func (c *converter) convert(ctx context.Context, data []byte) (_ []byte, used []string, err error) {
	from := formatOf(data)
	if len(data) == 0 {
		return nil, nil, errors.New("it is empty")
	} else if from == nil {
		return nil, nil, errors.New("it is not a PNG, JPEG, WebP, JPEG 2000 or BMP image")
	}
	chain := c.chain(from)
	if len(chain) == 0 {
		return nil, nil, errors.New("it is a BMP already, so there is nothing to convert")
	}
	for key := range c.uniforms {
		if !slices.Contains(c.uniformKeys(from), key) {
			return nil, nil, fmt.Errorf("the uniform %s does not apply to %s input", key, from.name)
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
