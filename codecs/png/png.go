// Package png decodes PNG with libpng and encodes it with libdeflate, run as WebAssembly. It takes up to 100,000,000 pixels.
package png

import (
	"context"
	"image"
	"io"

	"rules_wasm_c/codecs/internal/pixels"
	"rules_wasm_c/codecs/modules/pngdecoder"
	"rules_wasm_c/codecs/modules/pngencoder"
)

// Register lets image.Decode use this package. If the program imports image/png, that comes first.
func Register() { decoder.Register(Decode, DecodeConfig) }

// The settings of DecodeContext, and of Encode.
type (
	Option       = pngdecoder.Option
	EncodeOption = pngencoder.Option
)

// WithLevel trades time for a smaller file.
var WithLevel = pngencoder.WithLevel

// Encode writes PNG with 8 bits a sample: as gray, with a palette or without alpha, where that loses nothing.
func Encode(w io.Writer, m image.Image, options ...EncodeOption) error {
	return EncodeContext(context.Background(), w, m, options...)
}

// EncodeContext is Encode, and stops if the context ends.
func EncodeContext(ctx context.Context, w io.Writer, m image.Image, options ...EncodeOption) error {
	return pixels.Encode(ctx, w, m, components["bmp-bgra32-to-png"], pngencoder.Uniforms(options...))
}

// Decode returns an *image.NRGBA in sRGB, turned upright. Of an animation it gives the first picture.
// The error for a bad file is a *qip.Rejection.
func Decode(r io.Reader) (image.Image, error) { return DecodeContext(context.Background(), r) }

// DecodeContext is Decode with options, and stops if the context ends.
func DecodeContext(ctx context.Context, r io.Reader, options ...Option) (image.Image, error) {
	return decoder.Decode(ctx, r, pixels.Settings(options))
}

// DecodeConfig reads only the header.
func DecodeConfig(r io.Reader) (image.Config, error) { return decoder.Config(r) }
