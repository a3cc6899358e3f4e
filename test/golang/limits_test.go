package golang

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	"io"
	"os"
	"strings"
	"testing"

	"rules_wasm_c/codecs/jp2"
	"rules_wasm_c/codecs/jpeg"
	"rules_wasm_c/codecs/png"
	"rules_wasm_c/codecs/webp"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	testjp2 "rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

var encoders = map[string]func(context.Context, image.Image, qip.Setting) error{
	"jpeg": func(ctx context.Context, m image.Image, s qip.Setting) error {
		return jpeg.EncodeContext(ctx, io.Discard, m, s)
	},
	"lossy": func(ctx context.Context, m image.Image, s qip.Setting) error {
		return webp.EncodeContext(ctx, io.Discard, m, s)
	},
	"lossless": func(ctx context.Context, m image.Image, s qip.Setting) error {
		return webp.EncodeLosslessContext(ctx, io.Discard, m, s)
	},
}

var noLimit = webp.WithMaxPixels(1<<32 - 1)

func TestAnImageThatLacksPixelsIsAnError(t *testing.T) {
	r := image.Rect(-1, 1, 8, 6)
	images := []image.Image{
		&image.NRGBA{Rect: r}, &image.RGBA{Rect: r}, &image.Gray{Rect: r}, &image.YCbCr{Rect: r}, image.NewPaletted(r, nil),
		&image.NRGBA{Rect: r, Pix: make([]byte, 999), Stride: -36}, &image.NRGBA{Rect: r, Pix: make([]byte, 999), Stride: 1 << 62},
		&image.Paletted{Rect: r, Pix: append(make([]byte, 44), 216), Stride: 9, Palette: palette.WebSafe},
	}
	// Each lacks one byte, which its capacity still holds.
	short := func(m image.Image, samples *[]byte) {
		*samples = (*samples)[:len(*samples)-1]
		images = append(images, m)
	}
	nrgba, rgba, wide, cmyk := image.NewNRGBA(r), image.NewRGBA(r), image.NewNRGBA64(r), image.NewCMYK(r)
	gray, chroma, alpha := image.NewGray16(r), image.NewYCbCr(r, image.YCbCrSubsampleRatio422), image.NewNYCbCrA(r, image.YCbCrSubsampleRatio420)
	short(nrgba, &nrgba.Pix)
	short(rgba, &rgba.Pix)
	short(wide, &wide.Pix)
	short(cmyk, &cmyk.Pix)
	short(gray, &gray.Pix)
	short(alpha, &alpha.A)
	chroma.Cr = chroma.Cr[:chroma.COffset(r.Max.X-1, r.Max.Y-1)+1]
	short(chroma, &chroma.Cr)
	for name, encode := range encoders {
		for _, m := range images {
			if err := encode(t.Context(), m, noLimit); err == nil || !strings.HasPrefix(err.Error(), "the image") {
				t.Errorf("%s of a %T gave %v", name, m, err)
			}
		}
	}
}

func TestACallerCanLowerThePixelLimit(t *testing.T) {
	ctx, picture := t.Context(), pictures.Scene(20, 10)
	jobs := map[string]func(qip.Setting) error{}
	for name, encode := range encoders {
		jobs[name] = func(limit qip.Setting) error { return encode(ctx, picture, limit) }
	}
	failure := func(_ image.Image, err error) error { return err }
	jobs["from webp"] = func(limit qip.Setting) error {
		return failure(webp.DecodeContext(ctx, bytes.NewReader(lossless(picture)), limit))
	}
	jobs["from png"] = func(limit qip.Setting) error {
		return failure(png.DecodeContext(ctx, bytes.NewReader(pictures.PNG(picture)), limit))
	}
	jobs["from jpeg"] = func(limit qip.Setting) error {
		return failure(jpeg.DecodeContext(ctx, bytes.NewReader(encoded(func(w io.Writer) error { return jpeg.Encode(w, picture) })), limit))
	}
	jobs["from jp2"] = func(limit qip.Setting) error {
		return failure(jp2.DecodeContext(ctx, bytes.NewReader(testjp2.Of(picture, 0).Encode(testjp2.Coding{})), limit))
	}
	for name, job := range jobs {
		err := job(webp.WithMaxPixels(199))
		if rejection := new(qip.Rejection); !errors.As(err, &rejection) || rejection.Name != "too_many_pixels" {
			t.Errorf("%s gave %v", name, err)
		}
		if err := job(webp.WithMaxPixels(200)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// watched is an image that calls back for each pixel.
type watched struct {
	image.Rectangle
	read func()
}

func (w watched) At(int, int) color.Color {
	w.read()
	return color.White
}

func TestAnEncoderReadsNoPixelsPastItsLimitOrItsContext(t *testing.T) {
	for name, encode := range encoders {
		for _, bounds := range []image.Rectangle{image.Rect(0, 0, 2000, 2000), image.Rect(0, 0, 4000000, 1)} {
			ctx, cancel := context.WithCancel(t.Context())
			read := 0
			m := watched{bounds, func() { read++; cancel() }}
			if err := encode(ctx, m, webp.WithMaxPixels(9)); !errors.As(err, new(*qip.Rejection)) || read > 0 {
				t.Errorf("%s read %d pixels past its limit, and gave %v", name, read, err)
			}
			if err := encode(ctx, m, noLimit); !errors.Is(err, context.Canceled) || read > 10000 {
				t.Errorf("%s read %d pixels, and gave %v", name, read, err)
			}
		}
	}
}

func TestAnOptionOutOfRangeIsRefused(t *testing.T) {
	m := pictures.Scene(4, 4)
	for want, err := range map[string]error{
		"method is 99. Give a number from 0 to 6":                            webp.Encode(io.Discard, m, webp.WithMethod(99)),
		"subsample is 444. Give a number from 0 to 2":                        jpeg.Encode(io.Discard, m, jpeg.WithSubsample(444)),
		"quality is 0. Give a number from 1 to 100":                          jpeg.Encode(io.Discard, m, jpeg.WithQuality(0)),
		"background_color_rgb is 16777216. Give a number from 0 to 16777215": jpeg.Encode(io.Discard, m, jpeg.WithBackground(1<<24)),
		"max_pixels is 0. Give a number from 1 to 4294967295":                webp.EncodeLossless(io.Discard, m, webp.WithMaxPixels(0)),
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

// wazero/wazero#2508. Only a run on arm64 can fail.
func TestJP2WhoseDecodingKeepsARemainder(t *testing.T) {
	file := fixture.Must(os.ReadFile(fixture.PublicFile(t, "reported/jp2-arm64.jp2")))
	got := fixture.Must(jp2.Decode(bytes.NewReader(file))).(*image.NRGBA)
	if err := pictures.Compare(got, testjp2.Decode(file, 0).Picture(), 0); err != nil {
		t.Error(err)
	}
}
