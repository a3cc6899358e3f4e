// Package webp encodes and decodes WebP with libwebp, run as WebAssembly. Importing it registers the format with
// package image. It takes up to 100,000,000 pixels, or 68,000,000 to encode losslessly, and writes up to 16383 a side.
package webp

import (
	"context"
	"image"
	"io"

	"rules_wasm_c/codecs/internal/pixels"
	"rules_wasm_c/codecs/modules/webpdecoder"
	"rules_wasm_c/codecs/modules/webplossless"
	"rules_wasm_c/codecs/modules/webplossy"
)

func init() { decoder.Register(Decode, DecodeConfig) }

// The settings of Encode, EncodeLossless and DecodeContext.
type (
	Option         = webplossy.Option
	LosslessOption = webplossless.Option
	DecodeOption   = webpdecoder.Option
)

// The options, which their own packages describe.
var (
	WithQuality   = webplossy.WithQuality
	WithMethod    = webplossy.WithMethod
	WithSharpYUV  = webplossy.WithSharpYuv
	WithLowMemory = webplossy.WithLowMemory
	WithLevel     = webplossless.WithLevel
)

// Encode writes lossy WebP, with lossless alpha.
func Encode(w io.Writer, m image.Image, options ...Option) error {
	return EncodeContext(context.Background(), w, m, options...)
}

// EncodeContext is Encode, and stops if the context ends.
func EncodeContext(ctx context.Context, w io.Writer, m image.Image, options ...Option) error {
	return pixels.Encode(ctx, w, m, components["bmp-bgra32-to-webp-lossy"], webplossy.Uniforms(options...))
}

// EncodeLossless writes lossless WebP, which keeps even the colours under zero alpha.
func EncodeLossless(w io.Writer, m image.Image, options ...LosslessOption) error {
	return EncodeLosslessContext(context.Background(), w, m, options...)
}

// EncodeLosslessContext is EncodeLossless, and stops if the context ends.
func EncodeLosslessContext(ctx context.Context, w io.Writer, m image.Image, options ...LosslessOption) error {
	return pixels.Encode(ctx, w, m, components["bmp-bgra32-to-webp-lossless"], webplossless.Uniforms(options...))
}

// Decode returns an *image.NRGBA in sRGB, turned upright. Of an animation it gives the first picture.
// The error for a bad file is a *qip.Rejection.
func Decode(r io.Reader) (image.Image, error) { return DecodeContext(context.Background(), r) }

// DecodeContext is Decode with options, and stops if the context ends.
func DecodeContext(ctx context.Context, r io.Reader, options ...DecodeOption) (image.Image, error) {
	return decoder.Decode(ctx, r, pixels.Settings(options))
}

// DecodeConfig reads only the header.
func DecodeConfig(r io.Reader) (image.Config, error) { return decoder.Config(r) }
