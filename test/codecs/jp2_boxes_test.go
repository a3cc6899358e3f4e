package codecs

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"slices"
	"testing"
	"testing/iotest"

	"rules_wasm_c/host/imageheader"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

func TestJP2ProfilesGoWithTheirPixels(t *testing.T) {
	decoder, profiles, picture := fixture.New(t, jp2Decoder), pictures.ColourProfiles(), pictures.Noise(30, 20, true)
	withProfile := func(name string, channels ...int) []byte {
		return decoder.Output(jp2.Of(picture, channels...).File(jp2.Coding{}, jp2.Profile(profiles[name].Bytes)), nil)
	}
	sameBytes(t, profileOf(t, withProfile("display-p3", 0, 1, 2)), profiles["display-p3"].Bytes)
	sameBytes(t, profileOf(t, withProfile("srgb-parametric", 0, 1, 2)), nil)
	sameBytes(t, profileOf(t, withProfile("gray-gamma-1.8", 0, 1, 2)), nil)

	gray := decode(t, fixture.New(t, "bmp-bgra32-to-srgb"), withProfile("gray-gamma-1.8", 0), nil)
	samePicture(t, gray, pictures.Paint(30, 20, func(x, y int) color.NRGBA { return profiles["gray-gamma-1.8"].Shows(picture.NRGBAAt(x, y).R) }), 1)

	inks, want := withProfile("cmyk-lut16", 0, 1, 2, 3), pictures.BMPOfInks(picture, profiles["cmyk-lut16"].Bytes)
	sameBytes(t, inks[138:], want[138:], "the inks and their profile")
	sameBytes(t, slices.Concat(inks[6:7], inks[54:70]), slices.Concat(want[6:7], want[54:70]), "the mark and the masks")

	withAlpha, pixels := withProfile("cmyk-lut16", 0, 1, 2, 3, 1), pictures.InksAsPixels(picture)
	for i := 0; i < len(pixels.Pix); i += 4 {
		pixels.Pix[i+3] = picture.Pix[i+1]
	}
	got, profile, err := pictures.Decoded(withAlpha)
	samePicture(t, fixture.Must(got, err), pixels, 0, "alpha in the place of K")
	sameBytes(t, profile, profiles["cmyk-lut16"].Bytes)
}

func TestJP2InROMMHasAProfile(t *testing.T) {
	picture, proPhoto := pictures.Scene(30, 20), pictures.ColourProfiles()["prophoto"]
	// The two curves differ only near black.
	for i := range picture.Pix {
		picture.Pix[i] = max(picture.Pix[i], 8)
	}
	bmp := fixture.New(t, jp2Decoder).Output(jp2.Of(picture, 0, 1, 2).File(jp2.Coding{}, jp2.Colour(21)), nil)
	samePicture(t, decode(t, fixture.New(t, "bmp-bgra32-to-srgb"), bmp, nil), proPhoto.InSRGB(picture), 3)
}

func TestTheUsableJP2ColourBoxWithTheHighestPrecedenceCounts(t *testing.T) {
	decoder, m, p3 := fixture.New(t, jp2Decoder), jp2.Of(pictures.Scene(8, 8), 0, 1, 2), pictures.ColourProfiles()["display-p3"].Bytes
	wide, srgb, ycc, lab := jp2.Profile(p3), jp2.Colour(16), jp2.Colour(18), jp2.Colour(14)
	for name, c := range map[string]struct {
		boxes [][]byte
		want  []byte
	}{
		"the first of equals": {[][]byte{srgb, wide}, srgb},
		"a later profile":     {[][]byte{srgb, jp2.WithPrecedence(wide, 1)}, wide},
		"a later space":       {[][]byte{wide, jp2.WithPrecedence(ycc, 2), jp2.WithPrecedence(srgb, 1)}, ycc},
		"a negative one":      {[][]byte{jp2.WithPrecedence(ycc, -1), wide}, wide},
		"an unknown space":    {[][]byte{jp2.WithPrecedence(lab, 9), wide}, wide},
		"a vendor's method":   {[][]byte{jp2.Box("colr", []byte{4, 9, 0}, make([]byte, 16)), wide}, wide},
	} {
		sameBytes(t, decoder.Output(m.File(jp2.Coding{}, c.boxes...), nil), decoder.Output(m.File(jp2.Coding{}, c.want), nil), name)
	}
}

// The file also has a profile, of lower precedence, that takes its e-sRGB to sRGB.
func TestJP2InExtendedSRGBLooksAsItsProfileSays(t *testing.T) {
	decoder, file := fixture.New(t, jp2Decoder), fixture.Must(os.ReadFile(fixture.PublicFile(t, "jpeg2000-conformance/file7.jp2")))
	byProfile := decoder.Output(bytes.Replace(file, []byte("colr\x01\x01"), []byte("colr\x01\x00"), 1), nil)
	samePicture(t, decode(t, decoder, file, nil), decode(t, fixture.New(t, "bmp-bgra32-to-srgb"), byProfile, nil), 3)
}

func jp2Header(t *testing.T, component *qip.Pool, file []byte) imageheader.Header {
	t.Helper()
	header, err := imageheader.Read(t.Context(), component, iotest.HalfReader(bytes.NewReader(file)))
	if err != nil {
		t.Fatal(err)
	}
	return header
}

func TestJP2IsTurnedByEXIFWhereverItStands(t *testing.T) {
	decoder, header, stored := fixture.New(t, jp2Decoder), qip.NewPool(fixture.Module("jp2-header").Shipped, nil), pictures.Scene(30, 20)
	plain := jp2.Of(stored, 0, 1, 2).File(jp2.Coding{}, jp2.Colour(16))
	other := jp2.UUID("another uuid box", append(pictures.EXIF(3), make([]byte, 70000)...))
	for orientation := uint16(1); orientation <= 8; orientation++ {
		want := pictures.Upright(stored, orientation)
		for _, box := range [][]byte{
			jp2.UUID(jp2.ExifTool, pictures.EXIF(orientation)),
			jp2.UUID(jp2.ExifTool, slices.Concat([]byte("Exif\x00\x00"), pictures.EXIF(orientation), make([]byte, 70000))),
			jp2.UUID(jp2.Adobe, pictures.EXIF(orientation)),
		} {
			for _, at := range []int{bytes.Index(plain, []byte("jp2h")) - 4, bytes.Index(plain, []byte("jp2c")) - 4, len(plain)} {
				file := slices.Concat(plain[:at], other, box, plain[at:], jp2.UUID(jp2.Adobe, pictures.EXIF(6)))
				samePicture(t, decode(t, decoder, file, nil), want, 0, orientation, at)
				if got := jp2Header(t, header, file).Size; got != want.Rect.Size() {
					t.Errorf("with orientation %d at %d, the header gives %v", orientation, at, got)
				}
			}
		}
	}
}

func TestJP2HeaderTellsOfAlpha(t *testing.T) {
	decoder, header, picture := fixture.New(t, jp2Decoder), qip.NewPool(fixture.Module("jp2-header").Shipped, nil), pictures.Noise(6, 4, true)
	of := func(count int, boxes ...[]byte) []byte {
		return jp2.Of(picture, []int{0, 1, 2, 3, 0}[:count]...).File(jp2.Coding{}, boxes...)
	}
	palette := slices.Concat(jp2.Box("pclr", uint16(1), []byte{4, 7, 7, 7, 7, 1, 2, 3, 4}), jp2.Box("cmap", []byte{0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 2, 0, 0, 1, 3}))
	for name, c := range map[string]struct {
		file  []byte
		alpha bool
	}{
		"gray":             {of(1, jp2.Colour(17)), false},
		"gray and one":     {of(2, jp2.Colour(17)), true},
		"RGB":              {of(3, jp2.Colour(16)), false},
		"RGB and one":      {of(4, jp2.Colour(16)), true},
		"a raw codestream": {jp2.Of(picture, 0, 1, 2, 3).Encode(jp2.Coding{}), true},
		"CMYK":             {of(4, jp2.Colour(12)), false},
		"CMYK and one":     {of(5, jp2.Colour(12)), true},
		"defined":          {of(3, jp2.Colour(17), jp2.Box("cdef", []uint16{3, 0, 0, 1, 1, 1, 0, 2, 0xffff, 0xffff})), true},
		"one of no use":    {of(4, jp2.Colour(16), jp2.Box("cdef", []uint16{4, 0, 0, 1, 1, 0, 2, 2, 0, 3, 3, 0xffff, 0xffff})), false},
		"in a palette":     {of(1, jp2.Colour(16), palette), true},
	} {
		if got := jp2Header(t, header, c.file); got != (imageheader.Header{Size: image.Pt(6, 4), Frames: 1, Alpha: c.alpha}) {
			t.Errorf("%s: got %+v", name, got)
		}
		if decode(t, decoder, c.file, nil).Opaque() == c.alpha {
			t.Errorf("%s: the decoder disagrees", name)
		}
	}
}

func TestExactJP2IsRefusedOnlyIfASampleDoesNotFit(t *testing.T) {
	decoder, exactly := fixture.New(t, jp2Decoder), qip.Uniforms{"exact": "1"}
	for _, precision := range []int32{4, 8, 12, 16} {
		most := int32(1)<<precision - 1
		withLast := func(extra int32) []byte {
			return (&jp2.Image{Grid: jp2.Grid{X1: 256, Y1: 16}}).Add(jp2.Sampling{DX: 1, DY: 1, Precision: precision}, func(x, y int32) int32 {
				return (x*most+127)/255 - extra*(x*y/(255*15))
			}).Encode(jp2.Coding{Levels: 3})
		}
		sameBytes(t, decoder.Output(withLast(0), exactly), decoder.Output(withLast(0), nil), precision)
		if precision > 8 {
			decoder.Rejects("too_deep", withLast(1), exactly)
			decoder.Rejects("too_deep", withLast(1), qip.Uniforms{"exact": "1", "width": "16"})
			decoder.Output(withLast(0), qip.Uniforms{"exact": "1", "width": "16"})
		}
	}
}

func TestJP2HasOneFrame(t *testing.T) {
	decoder, file := fixture.New(t, jp2Decoder), jp2.Blank{Width: 4, Height: 4}.Codestream()
	decoder.Output(file, qip.Uniforms{"frame": "0", "still": "1"})
	decoder.Rejects("no_such_frame", file, qip.Uniforms{"frame": "1"})
}
