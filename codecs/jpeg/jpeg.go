// Package jpeg encodes JPEG with MozJPEG and decodes it with libjpeg-turbo, run as
// WebAssembly. It takes up to 100,000,000 pixels, and 65500 a side.
package jpeg

import (
	"context"
	"image"
	"io"

	"rules_wasm_c/codecs/internal/pixels"
	"rules_wasm_c/codecs/modules/jpegdecoder"
	"rules_wasm_c/codecs/modules/jpegencoder"
)

// Register lets image.Decode use this package. If the program imports image/jpeg, that comes first.
func Register() { decoder.Register(Decode, DecodeConfig) }

// The settings of Encode, and of DecodeContext.
type (
	Option       = jpegencoder.Option
	DecodeOption = jpegdecoder.Option
)

// The options, which their own package describes.
var (
	WithQuality     = jpegencoder.WithQuality
	WithSubsample   = jpegencoder.WithSubsample
	WithProgressive = jpegencoder.WithProgressive
	WithBackground  = jpegencoder.WithBackgroundColorRgb
)

// Encode writes JPEG. Alpha is blended over the background, which is white by default.
func Encode(w io.Writer, m image.Image, options ...Option) error {
	return EncodeContext(context.Background(), w, m, options...)
}

// EncodeContext is Encode, and stops if the context ends.
func EncodeContext(ctx context.Context, w io.Writer, m image.Image, options ...Option) error {
	return pixels.Encode(ctx, w, m, components["bmp-bgra32-to-jpeg-lossy"], jpegencoder.Uniforms(options...))
}

// Decode returns an *image.NRGBA in sRGB, turned upright.
// The error for a bad file is a *qip.Rejection.
func Decode(r io.Reader) (image.Image, error) { return DecodeContext(context.Background(), r) }

// DecodeContext is Decode with options, and stops if the context ends.
func DecodeContext(ctx context.Context, r io.Reader, options ...DecodeOption) (image.Image, error) {
	return decoder.Decode(ctx, r, pixels.Settings(options))
}

// DecodeConfig reads only the headers. The size is that of the upright image.
func DecodeConfig(r io.Reader) (image.Config, error) { return decoder.Config(r) }
