// Package jp2 decodes JPEG 2000, as JP2 or a raw codestream, with OpenJPEG, run as WebAssembly.
// Importing it registers the format with package image. It takes up to 100,000,000 pixels.
package jp2

import (
	"context"
	"image"
	"io"

	"rules_wasm_c/codecs/internal/pixels"
	"rules_wasm_c/codecs/modules/jp2decoder"
	"rules_wasm_c/host/engine"
)

func init() { decoder.Register(Decode, DecodeConfig) }

// Option is a setting of DecodeContext.
type Option = jp2decoder.Option

// WithReduce halves the size some times, as far as the file has resolutions.
var WithReduce = jp2decoder.WithReduce

// WithMaxPixels lowers the limit on pixels for one call. It is checked from the header.
var WithMaxPixels = pixels.WithMaxPixels

// Decode returns an *image.NRGBA. The error for a bad file is a *qip.Rejection.
func Decode(r io.Reader) (image.Image, error) { return DecodeContext(context.Background(), r) }

// DecodeContext is Decode with options, and stops if the context ends.
func DecodeContext(ctx context.Context, r io.Reader, options ...Option) (image.Image, error) {
	return pixels.Decode(ctx, r, decoder, jp2decoder.Uniforms(options...))
}

// DecodeConfig reads only the headers. The size is that of the most finely sampled component.
func DecodeConfig(r io.Reader) (image.Config, error) { return decoder.Config(r) }

// SetBudget makes the package take its memory from a budget, which others may share. Call it before the first use.
func SetBudget(budget *engine.Budget) { decoder.Budget = budget }
