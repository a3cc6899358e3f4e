// Package jp2 decodes JPEG 2000, as JP2 or a raw codestream, with OpenJPEG, run as WebAssembly.
// Importing it registers the format with package image. It takes up to 100,000,000 pixels.
package jp2

import (
	"context"
	"image"
	"io"

	"rules_wasm_c/codecs/internal/pixels"
	"rules_wasm_c/codecs/modules/jp2decoder"
)

func init() { decoder.Register(Decode, DecodeConfig) }

// Option is a setting of DecodeContext.
type Option = jp2decoder.Option

// WithReduce halves the size some times, as far as the file has resolutions.
var WithReduce = jp2decoder.WithReduce

// Decode returns an *image.NRGBA in sRGB, turned upright.
// The error for a bad file is a *qip.Rejection.
func Decode(r io.Reader) (image.Image, error) { return DecodeContext(context.Background(), r) }

// DecodeContext is Decode with options, and stops if the context ends.
func DecodeContext(ctx context.Context, r io.Reader, options ...Option) (image.Image, error) {
	return decoder.Decode(ctx, r, pixels.Settings(options))
}

// DecodeConfig reads only the headers. The size is that of the most finely sampled component.
func DecodeConfig(r io.Reader) (image.Config, error) { return decoder.Config(r) }
