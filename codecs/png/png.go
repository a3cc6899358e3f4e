// Package png decodes PNG with libpng, run as WebAssembly. It takes up to 100,000,000 pixels.
package png

import (
	"context"
	"image"
	"io"

	"rules_wasm_c/codecs/internal/pixels"
	"rules_wasm_c/codecs/modules/pngdecoder"
)

// Register lets image.Decode use this package. If the program imports image/png, that comes first.
func Register() { decoder.Register(Decode, DecodeConfig) }

// Option is a setting of DecodeContext.
type Option = pngdecoder.Option

// Decode returns an *image.NRGBA in sRGB, turned upright. Of an animation it gives the first picture.
// The error for a bad file is a *qip.Rejection.
func Decode(r io.Reader) (image.Image, error) { return DecodeContext(context.Background(), r) }

// DecodeContext is Decode with options, and stops if the context ends.
func DecodeContext(ctx context.Context, r io.Reader, options ...Option) (image.Image, error) {
	return decoder.Decode(ctx, r, pixels.Settings(options))
}

// DecodeConfig reads only the header.
func DecodeConfig(r io.Reader) (image.Config, error) { return decoder.Config(r) }
