// Package golang tests the codec packages.
package golang

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"io"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rules_wasm_c/codecs/jpeg"
	"rules_wasm_c/codecs/png"
	"rules_wasm_c/codecs/webp"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/catalog"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/golang/decoders"
	testjp2 "rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

// packageFor finds the decoder of a file's name, and its Go package.
func packageFor(name string) (component string, functions decoders.Package) {
	format := catalog.Formats().Named(filepath.Ext(name)[1:])
	return format.Decoder, decoders.ByFormat[format.Name]
}

func encoded(encode func(io.Writer) error) []byte {
	var file bytes.Buffer
	return fixture.Must(&file, encode(&file)).Bytes()
}

func lossless(m image.Image) []byte {
	return encoded(func(w io.Writer) error { return webp.EncodeLossless(w, m, webp.WithLevel(0)) })
}

// samples has a file of each kind, by a name with its extension.
func samples() map[string][]byte {
	files := map[string][]byte{}
	for _, format := range catalog.Formats() {
		if _, ok := decoders.ByFormat[format.Name]; ok {
			maps.Copy(files, catalog.Samples(format.ContentType))
		}
	}
	files["turned.jpg"] = pictures.WithMarker(files["baseline.jpg"], 0xe1, []byte("Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"))
	files["opaque.webp"] = encoded(func(w io.Writer) error { return webp.Encode(w, pictures.Scene(33, 17)) })
	files["raw.j2k"] = testjp2.Of(pictures.Scene(19, 7), 0).Encode(testjp2.Coding{})
	return files
}

func TestDecodersGiveTheComponentsPixelsAndConfigTheirSize(t *testing.T) {
	for name, file := range samples() {
		component, f := packageFor(name)
		want, profile, _ := pictures.Decoded(fixture.New(t, component).Output(file, qip.Uniforms{"frame": "0"}))
		if profile != nil {
			want, _, _ = pictures.Decoded(fixture.New(t, "bmp-bgra32-to-srgb").Output(pictures.TaggedBMP(want, "RGB ", profile), nil))
		}
		if err := pictures.Compare(fixture.Must(f.Decode(bytes.NewReader(file))).(*image.NRGBA), want, 0); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if config, err := f.DecodeConfig(bytes.NewReader(file)); err != nil || image.Pt(config.Width, config.Height) != want.Rect.Size() {
			t.Errorf("%s: the config is %v, %v; want %v", name, config, err, want.Rect)
		}
		m, err := f.Decode(bytes.NewReader(file[:len(file)/2]))
		if rejection := new(qip.Rejection); m != nil || !errors.As(err, &rejection) || rejection.Name != "malformed" {
			t.Errorf("half of %s gave %v", name, err)
		}
		for _, junk := range [][]byte{nil, file[:9], bytes.Repeat([]byte("text"), 30)} {
			if _, err := f.DecodeConfig(bytes.NewReader(junk)); err == nil || errors.Is(err, io.EOF) {
				t.Errorf("the config of %q as %s gave %v", junk, name, err)
			}
		}
	}
}

func TestOnlyFormatsThatGoLacksRegisterUnasked(t *testing.T) {
	files := samples()
	detect := func(name string) string {
		_, format, _ := image.Decode(bytes.NewReader(files[name]))
		return format
	}
	before := detect("lossy.webp") + detect("gray.avif") + detect("tiled.jp2") + detect("raw.j2k") + detect("baseline.jpg")
	if jpeg.Register(); before != "webpavifjp2jp2" || detect("baseline.jpg") != "jpeg" {
		t.Errorf("got %q, and then %q", before, detect("baseline.jpg"))
	}
}

func TestEncodersGiveTheComponentsBytes(t *testing.T) {
	picture := pictures.Cutout(67, 41)
	for _, c := range []struct {
		component string
		uniforms  qip.Uniforms
		encode    func(io.Writer) error
	}{
		{"bmp-bgra32-to-webp-lossy", nil, func(w io.Writer) error { return webp.Encode(w, picture) }},
		{"bmp-bgra32-to-webp-lossy", qip.Uniforms{"quality": "40", "method": "2", "sharp_yuv": "0"}, func(w io.Writer) error {
			return webp.Encode(w, picture, webp.WithQuality(40), webp.WithMethod(2), webp.WithSharpYUV(false))
		}},
		{"bmp-bgra32-to-webp-lossless", nil, func(w io.Writer) error { return webp.EncodeLossless(w, picture) }},
		{"bmp-bgra32-to-jpeg-lossy", qip.Uniforms{"progressive": "1", "background_color_rgb": "0xff"}, func(w io.Writer) error {
			return jpeg.Encode(w, picture, jpeg.WithProgressive(true), jpeg.WithBackground(0xff))
		}},
	} {
		if !bytes.Equal(encoded(c.encode), fixture.New(t, c.component).Output(pictures.BMP(picture), c.uniforms)) {
			t.Errorf("%s with %v gave other bytes", c.component, c.uniforms)
		}
	}
}

// Reported in gen2brain/webp#5.
func TestEveryStandardImageTypeAndItsSubImages(t *testing.T) {
	whole, part := image.Rect(-3, 5, 40, 30), image.Rect(1, 8, 20, 21)
	source := pictures.Noise(50, 50, true)
	images := []image.Image{image.NewNYCbCrA(whole, image.YCbCrSubsampleRatio420)}
	for _, ratio := range []image.YCbCrSubsampleRatio{image.YCbCrSubsampleRatio444, image.YCbCrSubsampleRatio420, image.YCbCrSubsampleRatio411} {
		images = append(images, image.NewYCbCr(whole, ratio))
	}
	for _, m := range images {
		planes, ok := m.(*image.YCbCr)
		if !ok {
			planes = &m.(*image.NYCbCrA).YCbCr
			copy(m.(*image.NYCbCrA).A, source.Pix[3000:])
		}
		for i, plane := range [][]byte{planes.Y, planes.Cb, planes.Cr} {
			copy(plane, source.Pix[i*100:])
		}
	}
	for _, m := range []draw.Image{
		image.NewNRGBA(whole), image.NewRGBA(whole), image.NewNRGBA64(whole), image.NewRGBA64(whole), image.NewGray(whole), image.NewGray16(whole),
		image.NewAlpha(whole), image.NewAlpha16(whole), image.NewCMYK(whole), image.NewPaletted(whole, append(palette.WebSafe, color.NRGBA{200, 10, 10, 128})),
	} {
		draw.Draw(m, whole, source, image.Point{}, draw.Src)
		images = append(images, m)
	}

	for _, m := range images {
		for _, m := range []image.Image{m, m.(interface {
			SubImage(image.Rectangle) image.Image
		}).SubImage(part)} {
			got := fixture.Must(webp.Decode(bytes.NewReader(lossless(m)))).(*image.NRGBA)
			if err := sameColours(got, m); err != nil {
				t.Errorf("%T in %v: %v", m, m.Bounds(), err)
			}
			if !bytes.Equal(lossless(got), lossless(m)) {
				t.Errorf("%T in %v: a packed copy gives other bytes", m, m.Bounds())
			}
		}
	}
}

// sameColours compares what Go's own color types say, which is premultiplied, to 8 bits.
func sameColours(got *image.NRGBA, want image.Image) error {
	premultiplied := func(m image.Image) *image.NRGBA {
		return pictures.Paint(m.Bounds().Dx(), m.Bounds().Dy(), func(x, y int) color.NRGBA {
			return color.NRGBA(color.RGBAModel.Convert(m.At(m.Bounds().Min.X+x, m.Bounds().Min.Y+y)).(color.RGBA))
		})
	}
	return pictures.Compare(premultiplied(got), premultiplied(want), 1)
}

func TestAClearImageKeepsItsAlphaAndItsColours(t *testing.T) {
	clear := pictures.Paint(3, 3, func(x, _ int) color.NRGBA { return color.NRGBA{R: uint8(x), G: 9} })
	if err := pictures.Compare(fixture.Must(webp.Decode(bytes.NewReader(lossless(clear)))).(*image.NRGBA), clear, 0); err != nil {
		t.Error(err)
	}
}

func TestAnImageThatCannotBeEncodedWritesNothing(t *testing.T) {
	for want, m := range map[string]image.Image{
		"is empty":              image.NewGray(image.Rect(5, 5, 5, 9)),
		"more than 16383":       image.NewGray(image.Rect(0, 0, 16384, 1)),
		"more than 100000000 p": image.Rect(0, 0, 11000, 11000),
		"rejected as":           image.NewUniform(color.White),
	} {
		var file bytes.Buffer
		if err := webp.Encode(&file, m); err == nil || !strings.Contains(err.Error(), want) || file.Len() > 0 {
			t.Errorf("got %v and %d bytes; want %q", err, file.Len(), want)
		}
	}
	if _, err := png.Decode(rand.NewChaCha8([32]byte{})); err == nil || !strings.Contains(err.Error(), "longer than") {
		t.Errorf("an endless file gave %v", err)
	}
}

// Reported in wazero/wazero#2312, wazero/wazero#2466.
func TestADeadlineStopsAnEncoderAndLeavesNoSetting(t *testing.T) {
	small, large := pictures.Scene(30, 30), pictures.Noise(3000, 3000, true)
	plain := func(w io.Writer) error { return webp.Encode(w, small) }
	want := encoded(plain)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if err := webp.EncodeContext(ctx, io.Discard, large, webp.WithQuality(1)); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
	if !bytes.Equal(encoded(plain), want) {
		t.Error("the next job gave other bytes")
	}
}

func FuzzDecodeConfig(f *testing.F) {
	for _, start := range []string{
		"\xff\xd8\xff\xe1\x00\x1eExif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\xff\xc0\x00\x07\x08\x00\x02\x00\x03\xff\xda\x00\x02",
		"\x00\x00\x00\x0cjP  \r\n\x87\n\x00\x00\x00\x00jp2c\xff\x4f\xff\x51", "RIFF....WEBPVP8X", "\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR",
	} {
		f.Add([]byte(start + strings.Repeat("\x01", 60)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		for name, format := range decoders.ByFormat {
			if config, err := format.DecodeConfig(bytes.NewReader(file)); err == nil && (config.Width < 1 || config.Height < 1) {
				t.Errorf("%s: %v", name, config)
			}
		}
	})
}
