package golang

import (
	"bytes"
	"context"
	"errors"
	"image"
	stdpng "image/png"
	"io"
	"strings"
	"testing"

	"rules_wasm_c/codecs/convert"
	"rules_wasm_c/codecs/icc"
	"rules_wasm_c/codecs/jpeg"
	"rules_wasm_c/codecs/png"
	"rules_wasm_c/codecs/webp"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/catalog"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/looks"
	"rules_wasm_c/test/pictures"
)

// converted gives the pixels of a conversion to PNG, as Go's own decoder reads them: with no regard for a profile.
func converted(t *testing.T, file []byte, options ...convert.Option) *image.NRGBA {
	t.Helper()
	result, err := convert.Convert(t.Context(), file, "png", options...)
	if err != nil {
		t.Fatal(err)
	}
	return pictures.Copy(fixture.Must(stdpng.Decode(bytes.NewReader(result))))
}

func same(t *testing.T, got, want image.Image, tolerance int, about ...any) {
	t.Helper()
	if err := pictures.Compare(pictures.Copy(got), pictures.Copy(want), tolerance); err != nil {
		t.Errorf("%v: %v", about, err)
	}
}

func mode(err error) string {
	if rejection, ok := err.(*qip.Rejection); ok {
		return rejection.Name
	}
	return ""
}

func TestConvertTakesEveryFormatToEveryOutput(t *testing.T) {
	ctx := t.Context()
	for _, from := range catalog.Formats() {
		file := catalog.Samples(from.ContentType)[from.Samples[0]]
		for _, to := range catalog.Formats().Outputs() {
			result := fixture.Must(convert.Convert(ctx, file, to.Extensions[0], convert.WithWidth(60), convert.WithHeight(7), convert.WithFit(convert.Cover)))
			if info, err := convert.Inspect(ctx, bytes.NewReader(result)); err != nil || info.Format != to.Name || info.Size != image.Pt(60, 7) || info.Frames != 1 {
				t.Errorf("%s to %s gave %+v, %v", from.Name, to.Name, info, err)
			}
		}
	}
}

func TestConvertResizesAndPassesOnAnEncodersOptions(t *testing.T) {
	scene := pictures.Scene(90, 60)
	small := converted(t, pictures.PNG(scene), convert.WithWidth(30))
	same(t, small, pictures.Lanczos(scene, 30, 20), 1)
	want := encoded(func(w io.Writer) error {
		return jpeg.Encode(w, small, jpeg.WithQuality(40), jpeg.WithProgressive(true))
	})
	got, err := convert.Convert(t.Context(), pictures.PNG(scene), "jpeg", convert.WithHeight(20), convert.WithQuality(40), jpeg.WithProgressive(true), convert.WithLossless(false))
	if !bytes.Equal(got, want) {
		t.Errorf("it gave other bytes than Encode (%v)", err)
	}
}

func TestDecodeGivesSRGBOrAProfileThatEncodersTake(t *testing.T) {
	ctx, file := t.Context(), looks.Files()["display-p3.jpg"]
	shown := fixture.Must(jpeg.Decode(bytes.NewReader(file))).(*image.NRGBA)
	kept := fixture.Must(jpeg.DecodeContext(ctx, bytes.NewReader(file), jpeg.WithKeepProfile(true))).(*icc.Image)
	if pictures.Compare(kept.Image.(*image.NRGBA), shown, 10) == nil {
		t.Error("the profile changed nothing")
	}
	same(t, converted(t, file), kept.Image, 0, "kept")
	same(t, converted(t, file, convert.WithSRGB(true)), shown, 0, "sRGB")

	again := encoded(func(w io.Writer) error { return png.Encode(w, kept) })
	same(t, fixture.Must(png.Decode(bytes.NewReader(again))), shown, 0, "through PNG")
	same(t, fixture.Must(webp.Decode(bytes.NewReader(lossless(*kept)))), shown, 0, "through WebP")
	if err := png.Encode(io.Discard, &icc.Image{Image: shown, Profile: pictures.Profile("CMYK", 200)}); err == nil || !strings.Contains(err.Error(), "no ICC profile for RGB") {
		t.Errorf("a CMYK profile gave %v", err)
	}
}

func TestGrayAndCMYKAlwaysBecomeSRGB(t *testing.T) {
	for _, name := range []string{"gray.jpg", "cmyk.jpg"} {
		file := looks.Files()[name]
		shown := fixture.Must(jpeg.Decode(bytes.NewReader(file)))
		same(t, fixture.Must(jpeg.DecodeContext(t.Context(), bytes.NewReader(file), jpeg.WithKeepProfile(true))).(*image.NRGBA), shown, 0, name)
		same(t, converted(t, file), shown, 0, name)
	}
}

func TestAnAnimationIsRefusedOrPickedFrom(t *testing.T) {
	for _, name := range []string{"two-frames.png", "two-frames.webp"} {
		file := looks.Files()[name]
		if info, err := convert.Inspect(t.Context(), bytes.NewReader(file)); info.Frames != 2 {
			t.Errorf("%s has %+v, %v", name, info, err)
		}
		if _, err := convert.Convert(t.Context(), file, "png"); mode(err) != "animation" {
			t.Errorf("%s gave %v", name, err)
		}
		_, functions := packageFor(name)
		first, second := fixture.Must(functions.Decode(bytes.NewReader(file))), converted(t, file, convert.WithFrame(1))
		same(t, first, converted(t, file, convert.WithFrame(0)), 0, name)
		same(t, fixture.Must(functions.DecodeWith(t.Context(), bytes.NewReader(file), png.WithFrame(1))), second, 0, name)
		if pictures.Compare(pictures.Copy(first), second, 0) == nil {
			t.Errorf("the frames of %s are alike", name)
		}
	}
}

func TestConvertNamesWhatIsWrong(t *testing.T) {
	file, deep := pictures.PNG(pictures.Scene(40, 30)), pictures.RawPNG(9, 9, 2, 16, false)
	for want, c := range map[string]struct {
		file    []byte
		to      string
		options []convert.Option
	}{
		`cannot write "gif". Choose webp, jpeg, png, avif or bmp`: {file, "gif", nil},
		"JPEG output is lossy":                     {file, "jpeg", []convert.Option{convert.WithLossless(true)}},
		`no uniform "quality"`:                     {file, "png", []convert.Option{convert.WithQuality(5)}},
		"quality is 101":                           {file, "webp", []convert.Option{convert.WithQuality(101)}},
		"cover is 7":                               {file, "webp", []convert.Option{convert.WithFit(7)}},
		"as too_many_pixels":                       {file, "webp", []convert.Option{convert.WithMaxPixels(1199)}},
		"as too_deep":                              {deep, "png", []convert.Option{convert.WithLossless(true)}},
		"at byte 0: the file is of another format": {[]byte("GIF89a"), "webp", nil},
		"at byte 500: the file is cut short":       {file[:500], "webp", nil},
	} {
		if result, err := convert.Convert(t.Context(), c.file, c.to, c.options...); result != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
	converted(t, deep, convert.WithLossless(true), convert.WithRound(true))
	converted(t, file[:500], convert.WithLenient(true))

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := convert.Convert(ctx, file, "webp"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled context gave %v", err)
	}
}
