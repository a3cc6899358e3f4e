// Package png decodes PNG with libpng, run as WebAssembly. It takes up to 100,000,000 pixels.
package png

import (
	"context"
	"image"
	"io"

	"rules_wasm_c/codecs/internal/pixels"
	"rules_wasm_c/codecs/modules/pngdecoder"
	"rules_wasm_c/host/engine"
)

// Register lets image.Decode use this package. If the program imports image/png, that comes first.
func Register() { decoder.Register(Decode, DecodeConfig) }

// Option is a setting of DecodeContext.
type Option = pngdecoder.Option

// WithMaxPixels lowers the limit on pixels for one call. It is checked from the header.
var WithMaxPixels = pixels.WithMaxPixels

// Decode returns an *image.NRGBA. The error for a bad file is a *qip.Rejection.
func Decode(r io.Reader) (image.Image, error) { return DecodeContext(context.Background(), r) }

// DecodeContext is Decode with options, and stops if the context ends.
func DecodeContext(ctx context.Context, r io.Reader, options ...Option) (image.Image, error) {
	return pixels.Decode(ctx, r, decoder, pngdecoder.Uniforms(options...))
}

// DecodeConfig reads only the header.
func DecodeConfig(r io.Reader) (image.Config, error) { return decoder.Config(r) }

// SetBudget makes the package take its memory from a budget, which others may share. Call it before the first use.
func SetBudget(budget *engine.Budget) { decoder.Budget = budget }
