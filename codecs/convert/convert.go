// Package convert takes a picture of any format that the codecs read to any that they write, and resizes it on the way.
//
// The result is upright, and looks as a browser shows the original. An RGB colour space is kept, and all other metadata is dropped.
package convert

import (
	"context"
	"fmt"
	"image"
	"io"
	"sync"

	"rules_wasm_c/codecs/internal/pixels"
	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/host/qip"
)

// Option is a setting of Convert. An encoder's own options serve too, such as jpeg.WithProgressive.
type Option = qip.Setting

// The options that a decoder has too.
var (
	WithWidth     = pixels.WithWidth
	WithHeight    = pixels.WithHeight
	WithFit       = pixels.WithFit
	WithFrame     = pixels.WithFrame
	WithLenient   = pixels.WithLenient
	WithMaxPixels = pixels.WithMaxPixels
)

// The values of WithFit.
const (
	Inside = pixels.Inside
	Cover  = pixels.Cover
)

// WithQuality sets the quality of a lossy format, on its encoder's own scale.
func WithQuality(quality uint32) Option { return Option{Key: "quality", Value: fmt.Sprint(quality)} }

// WithSRGB converts the colours to sRGB, in place of keeping their colour space.
func WithSRGB(on bool) Option { return pixels.Switch(imageroute.SRGB, on) }

// WithLossless writes a file that keeps every pixel. It refuses samples that 8 bits cannot hold, as too_deep.
func WithLossless(on bool) Option { return pixels.Switch(imageroute.Lossless, on) }

// WithRound lets WithLossless round samples to 8 bits.
func WithRound(on bool) Option { return pixels.Switch(imageroute.Round, on) }

var converter = sync.OnceValue(func() *imageroute.Converter {
	c, err := imageroute.Parse(route)
	if err != nil {
		panic(err) // The build wrote it.
	}
	for name, pool := range pools {
		c.Add(name, pool)
	}
	return c
})

// Convert returns a file in the format named by to, such as "webp". It refuses an animation unless WithFrame picks
// one picture of it. The error for a file that it refuses is a *qip.Rejection.
func Convert(ctx context.Context, file []byte, to string, options ...Option) ([]byte, error) {
	format, err := converter().Output(to)
	if err != nil {
		return nil, err
	}
	plan, err := converter().Plan(format, pixels.Settings(options))
	if err != nil {
		return nil, err
	}
	converted, _, err := plan.Convert(ctx, file)
	return converted, err
}

// Info describes a file.
type Info struct {
	Format string      // such as "jpeg"
	Size   image.Point // upright
	Frames int         // 1 for a still picture
	Alpha  bool        // whether the file has a place for it, even if every pixel is opaque
}

// Inspect reads only a file's headers, and decodes nothing.
func Inspect(ctx context.Context, r io.Reader) (Info, error) {
	format, header, err := converter().Identify(ctx, r)
	if err != nil {
		return Info{}, err
	}
	return Info{format.Name, header.Size, header.Frames, header.Alpha}, nil
}

// SetBudget makes every codec take its memory from a budget, in this package and in each format's own. Call it before the first use.
func SetBudget(budget *engine.Budget) {
	for _, pool := range codecs {
		pool.Budget = budget
	}
}
