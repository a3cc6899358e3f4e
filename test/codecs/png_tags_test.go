package codecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// withBadCRC changes the last byte of a chunk or a zlib stream.
func withBadCRC(chunk []byte) []byte {
	chunk = slices.Clone(chunk)
	chunk[len(chunk)-1] ^= 1
	return chunk
}

// gammaAndRed reads the exponent and red's X from a profile that a decoder has made.
func gammaAndRed(profile []byte) [2]float64 {
	number := func(tag string, at uint32) float64 {
		start := binary.BigEndian.Uint32(profile[bytes.Index(profile, []byte(tag))+4:])
		return math.Round(float64(binary.BigEndian.Uint32(profile[start+at:]))/655.36) / 100
	}
	if len(profile) == 0 {
		return [2]float64{}
	}
	return [2]float64{number("rTRC", 12), number("rXYZ", 8)}
}

// Each result is how Chromium 156 draws such a file.
func TestPNGColourTagsCountAsInChromium(t *testing.T) {
	const srgbRed, p3Red = 0.44, 0.52
	gamma := func(value uint32) []byte { return pictures.PNGNumbers("gAMA", value) }
	codes := func(codes ...byte) []byte { return pictures.Chunk("cICP", codes) }
	linear, intent, palette := gamma(100000), pictures.Chunk("sRGB", []byte{0}), pictures.Chunk("PLTE", []byte{1, 2, 3})
	points := pictures.PNGNumbers("cHRM", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
	decoder := fixture.New(t, pngDecoder)
	profileWith := func(colourType byte, chunks ...[]byte) []byte {
		return profileOf(t, decoder.Output(pictures.RawPNG(3, 2, colourType, 8, false, chunks...), nil))
	}
	profile := profileWith(2, gamma(55555), points)
	embedded, isEmbedded, isLinear, isP3, isSRGB := pictures.PNGProfile(profile), [2]float64{1.8, p3Red}, [2]float64{1, srgbRed}, [2]float64{2.4, p3Red}, [2]float64{}
	for name, c := range map[string]struct {
		chunks [][]byte
		want   [2]float64
	}{
		"gAMA":                        {[][]byte{linear}, isLinear},
		"the least neutral gAMA":      {[][]byte{gamma(43300)}, isSRGB},
		"the greatest neutral gAMA":   {[][]byte{gamma(47700)}, isSRGB},
		"gAMA just below neutral":     {[][]byte{gamma(43100)}, [2]float64{2.32, srgbRed}},
		"gAMA just above neutral":     {[][]byte{gamma(47800)}, [2]float64{2.09, srgbRed}},
		"neutral gAMA with cHRM":      {[][]byte{gamma(45455), points}, [2]float64{2.2, p3Red}},
		"cHRM alone":                  {[][]byte{points}, isSRGB},
		"the first gAMA above 0":      {[][]byte{gamma(0), linear, gamma(45455)}, isLinear},
		"damaged gAMA":                {[][]byte{withBadCRC(linear), pictures.PNGNumbers("gAMA", 100000, 0)}, isSRGB},
		"cHRM of zeros":               {[][]byte{linear, pictures.Chunk("cHRM", make([]byte, 32))}, isSRGB},
		"short cHRM":                  {[][]byte{linear, pictures.Chunk("cHRM", make([]byte, 28))}, isLinear},
		"sRGB over gAMA":              {[][]byte{linear, points, intent}, isSRGB},
		"sRGB with no known intent":   {[][]byte{pictures.Chunk("sRGB", []byte{7}), linear}, isLinear},
		"iCCP over sRGB":              {[][]byte{intent, linear, embedded}, isEmbedded},
		"iCCP after the palette":      {[][]byte{palette, embedded}, isEmbedded},
		"iCCP with padding":           {[][]byte{pictures.PNGProfile(append(slices.Clone(profile), 0, 0, 0))}, isEmbedded},
		"iCCP with a strange intent":  {[][]byte{pictures.PNGProfile(patch(profile, 64, 9))}, isEmbedded},
		"iCCP with a cut profile":     {[][]byte{pictures.PNGProfile(profile[:300]), linear}, isLinear},
		"iCCP with no profile in it":  {[][]byte{pictures.PNGProfile(make([]byte, 300)), linear}, isLinear},
		"iCCP with a bad Adler sum":   {[][]byte{pictures.Chunk("iCCP", withBadCRC(embedded[8:len(embedded)-4]))}, isSRGB},
		"iCCP with no name":           {[][]byte{pictures.Chunk("iCCP", embedded[9:len(embedded)-4])}, isSRGB},
		"only the first iCCP":         {[][]byte{bytes.Repeat(pictures.Chunk("iCCP", []byte("p\x00\x00junk")), 5), embedded}, isSRGB},
		"a gray iCCP hides gAMA":      {[][]byte{pictures.PNGProfile(pictures.Profile("GRAY", 300)), linear}, isSRGB},
		"cICP over iCCP":              {[][]byte{embedded, codes(12, 13, 0, 1)}, isP3},
		"cICP that says sRGB":         {[][]byte{embedded, codes(1, 13, 0, 1)}, isSRGB},
		"cICP with unknown codes":     {[][]byte{codes(2, 2, 0, 1), linear}, isLinear},
		"cICP with a narrow range":    {[][]byte{codes(12, 13, 0, 0), codes(12, 13, 0, 1), linear}, isLinear},
		"cICP after the palette":      {[][]byte{palette, codes(12, 13, 0, 1)}, isSRGB},
		"gAMA and cHRM after palette": {[][]byte{palette, linear, points}, [2]float64{1, p3Red}},
	} {
		if got := gammaAndRed(profileWith(2, c.chunks...)); got != c.want {
			t.Errorf("%s: got %v; want %v", name, got, c.want)
		}
	}
	if got := gammaAndRed(profileWith(0, linear)); got != isLinear {
		t.Errorf("gray with gAMA: got %v", got)
	}
	plain := pictures.RawPNG(3, 2, 2, 8, false)
	sameBytes(t, decoder.Output(slices.Insert(slices.Clone(plain), len(plain)-12, linear...), nil), decoder.Output(plain, nil), "gAMA after the data")
}

func TestHDRPNGIsRefusedAtItsTag(t *testing.T) {
	for _, transfer := range []byte{16, 18} {
		file := pictures.RawPNG(3, 2, 2, 16, false, pictures.Chunk("cICP", []byte{9, transfer, 0, 1}))
		if at := fixture.New(t, pngDecoder).Rejects("hdr", file, nil).Offset; at != 33 {
			t.Errorf("the offset is %d", at)
		}
	}
}

func pngEXIF(orientation uint16) []byte {
	return pictures.Chunk("eXIf", pictures.EXIF(orientation))
}

// pngHeader passes the least that the component asks for, and returns the size, the frames and the alpha.
func pngHeader(component fixture.Component, file []byte) [4]uint32 {
	var found struct {
		Fields              [4]uint32
		Notes, Wanted, Skip int64
	}
	for found.Wanted = 1; found.Wanted > 0 && found.Skip+found.Wanted <= int64(len(file)); {
		file = file[found.Skip:]
		uniforms := qip.Uniforms{"notes": fmt.Sprint(found.Notes)}
		for i, key := range []string{"width", "height", "frames", "alpha"} {
			uniforms[key] = fmt.Sprint(found.Fields[i])
		}
		fixture.Must(binary.Decode(component.Output(file[:found.Wanted], uniforms), binary.LittleEndian, &found))
	}
	return found.Fields
}

func TestPNGIsTurnedByItsEXIFAsInChromium(t *testing.T) {
	decoder, header, stored := fixture.New(t, pngDecoder), fixture.New(t, "png-header"), pictures.Cutout(21, 18)
	plain := pictures.PNG(stored)
	check := func(file []byte, orientation uint16, about any) {
		t.Helper()
		want := pictures.Upright(stored, orientation)
		samePicture(t, decode(t, decoder, file, nil), want, 0, about)
		if got := pngHeader(header, file); image.Pt(int(got[0]), int(got[1])) != want.Rect.Size() {
			t.Errorf("%v: the header gives %v", about, got)
		}
	}
	for orientation := uint16(1); orientation <= 8; orientation++ {
		check(pictures.PNGWith(plain, pngEXIF(orientation)), orientation, orientation)
	}
	turned := pngEXIF(6)
	tiff := turned[8 : len(turned)-4]
	check(pictures.PNGWith(pictures.APNG{Default: stored, Interlaced: true}.Encode(), turned), 6, "interlaced")
	check(pictures.PNGWith(plain, pictures.Chunk("eXIf", slices.Concat(tiff, make([]byte, 100000)))), 6, "large")
	check(pictures.PNGWith(plain, turned, pngEXIF(8)), 6, "twice")
	check(pictures.PNGWith(plain, pngEXIF(0), turned), 1, "twice, with none at first")
	check(pictures.PNGWith(plain, withBadCRC(turned)), 1, "damaged")
	check(pictures.PNGWith(plain, pictures.Chunk("eXIf", append([]byte("Exif\x00\x00"), tiff...))), 1, "with a JPEG's prefix")
	check(slices.Insert(slices.Clone(plain), len(plain)-12, turned...), 1, "after the data")
}

func TestPNGHeaderGivesFramesAndAlpha(t *testing.T) {
	header, count := fixture.New(t, "png-header"), pictures.PNGNumbers("acTL", 7, 0)
	with := func(colourType byte, chunks ...[]byte) []byte {
		return pictures.RawPNG(5, 3, colourType, 8, false, chunks...)
	}
	for name, c := range map[string]struct {
		file          []byte
		frames, alpha uint32
	}{
		"RGB":              {with(2), 0, 0},
		"RGBA":             {with(6), 0, 1},
		"gray with alpha":  {with(4), 0, 1},
		"gray with tRNS":   {with(0, pictures.Chunk("prVt", make([]byte, 70000)), pictures.Chunk("tRNS", []byte{0, 1})), 0, 1},
		"animated":         {with(2, count, pictures.PNGNumbers("acTL", 2, 0)), 7, 0},
		"damaged acTL":     {with(2, withBadCRC(count)), 0, 0},
		"cut after a size": {with(6, count)[:40], 0, 1},
	} {
		if got := pngHeader(header, c.file); got != [4]uint32{5, 3, c.frames, c.alpha} {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
