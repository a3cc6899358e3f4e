// Package avif encodes AVIF with libaom and decodes it with dav1d, run as WebAssembly.
// Importing it registers the format with package image. It takes up to 100,000,000 pixels, and 65536 a side.
package avif

import (
	"context"
	"image"
	"io"

	"rules_wasm_c/codecs/internal/pixels"
	"rules_wasm_c/codecs/modules/avifdecoder"
	"rules_wasm_c/codecs/modules/avifencoder"
)

func init() { decoder.Register(Decode, DecodeConfig) }

// The settings of Encode, and of DecodeContext.
type (
	Option       = avifencoder.Option
	DecodeOption = avifdecoder.Option
)

// The options, which their own package describes.
var (
	WithQuality   = avifencoder.WithQuality
	WithSpeed     = avifencoder.WithSpeed
	WithSubsample = avifencoder.WithSubsample
	WithTiles     = avifencoder.WithTiles
	WithTuneSSIM  = avifencoder.WithTuneSsim
	WithLossless  = avifencoder.WithLossless
)

// Encode writes AVIF with 8 bits a sample, and with alpha if the picture has any.
func Encode(w io.Writer, m image.Image, options ...Option) error {
	return EncodeContext(context.Background(), w, m, options...)
}

// EncodeContext is Encode, and stops if the context ends.
func EncodeContext(ctx context.Context, w io.Writer, m image.Image, options ...Option) error {
	return pixels.Encode(ctx, w, m, components["bmp-bgra32-to-avif"], avifencoder.Uniforms(options...))
}

// Decode returns an *image.NRGBA in sRGB, cropped and turned upright. Of an animation it gives the first picture.
// The error for a bad file is a *qip.Rejection.
func Decode(r io.Reader) (image.Image, error) { return DecodeContext(context.Background(), r) }

// DecodeContext is Decode with options, and stops if the context ends.
func DecodeContext(ctx context.Context, r io.Reader, options ...DecodeOption) (image.Image, error) {
	return decoder.Decode(ctx, r, pixels.Settings(options))
}

// DecodeConfig reads only the headers. The size is that of the cropped and upright image.
func DecodeConfig(r io.Reader) (image.Config, error) { return decoder.Config(r) }
