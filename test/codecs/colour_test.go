package codecs

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

const toSRGB = "bmp-bgra32-to-srgb"

func eachColour(picture *image.NRGBA, change func(color.NRGBA) color.NRGBA) *image.NRGBA {
	return pictures.Paint(picture.Rect.Dx(), picture.Rect.Dy(), func(x, y int) color.NRGBA { return change(picture.NRGBAAt(x, y)) })
}

// levelRamps has every gray, and for RGB also every level of each channel, alone and among others.
func levelRamps(space string) *image.NRGBA {
	noise := pictures.Noise(256, 16, false)
	return pictures.Paint(256, map[string]int{"GRAY": 1, "RGB ": 16}[space], func(x, y int) color.NRGBA {
		v := uint8(x)
		return []color.NRGBA{{v, v, v, 255}, {v, 0, 0, 255}, {0, v, 0, 255}, {0, 0, v, 255}, {255, v, 0, 255}, noise.NRGBAAt(x, y)}[min(y, 5)]
	})
}

func tagOffset(profile []byte, name string) int {
	return int(binary.BigEndian.Uint32(profile[128+bytes.Index(profile[128:], []byte(name))+4:]))
}

func TestEachRGBAndGrayProfileIsAppliedAsTheStandardHasIt(t *testing.T) {
	converter := fixture.New(t, toSRGB)
	for name, profile := range pictures.ColourProfiles() {
		if profile.Space != "CMYK" {
			ramps := levelRamps(profile.Space)
			output := converter.Output(pictures.TaggedBMP(ramps, profile.Space, profile.Bytes), nil)
			sameBytes(t, profileOf(t, output), nil, name)
			got, _, _ := pictures.Decoded(output)
			samePicture(t, got, profile.InSRGB(ramps), 1, name)
		}
	}
}

func TestGraysStayExactlyGrayInSRGB(t *testing.T) {
	converter, profiles := fixture.New(t, toSRGB), pictures.ColourProfiles()
	for _, name := range []string{"display-p3", "adobe-rgb", "prophoto", "gray-gamma-1.8", "gray-dot-gain", "gray-lab"} {
		got := decode(t, converter, pictures.TaggedBMP(levelRamps("GRAY"), profiles[name].Space, profiles[name].Bytes), nil)
		samePicture(t, got, eachColour(got, func(c color.NRGBA) color.NRGBA { return color.NRGBA{c.G, c.G, c.G, 255} }), 0, name)
		if name == "display-p3" {
			samePicture(t, got, levelRamps("GRAY"), 0, name)
		}
	}
}

func TestAllFourInksGoThroughACMYKProfile(t *testing.T) {
	converter, mixed := fixture.New(t, toSRGB), pictures.Noise(131, 20, true)
	copy(mixed.Pix, []byte{0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 255, 255, 0, 0, 0})
	// Under black, a pixel holds the other inks more coarsely, unless they are solid or absent.
	exact := eachColour(mixed, func(c color.NRGBA) color.NRGBA {
		if c.A%2 == 0 {
			return color.NRGBA{c.R, c.G, c.B, 0}
		}
		return color.NRGBA{c.R % 2 * 255, c.G % 2 * 255, c.B % 2 * 255, c.A}
	})
	for name, profile := range pictures.ColourProfiles() {
		if profile.Space != "CMYK" {
			continue
		}
		for tolerance, inks := range map[int]*image.NRGBA{1: exact, 8: mixed} {
			got := decode(t, converter, pictures.BMPOfInks(inks, profile.Bytes), nil)
			samePicture(t, got, eachColour(inks, func(c color.NRGBA) color.NRGBA { return profile.Shows(c.R, c.G, c.B, c.A) }), tolerance, name)
			if paper := got.NRGBAAt(0, 0); paper != white {
				t.Errorf("%s: paper is %v", name, paper)
			}
		}
	}
}

func TestCMYKWithAlphaTakesItsBlackFromTheBrightestChannel(t *testing.T) {
	profile := pictures.ColourProfiles()["cmyk-lut16"]
	inks := eachColour(pictures.Noise(131, 9, true), func(c color.NRGBA) color.NRGBA { return color.NRGBA{0, c.G, c.B, c.A} })
	pixels, want := pictures.InksAsPixels(inks), eachColour(inks, func(c color.NRGBA) color.NRGBA { return profile.Shows(c.R, c.G, c.B, c.A) })
	for i := 3; i < len(want.Pix); i += 4 {
		pixels.Pix[i], want.Pix[i] = byte(i/4), byte(i/4)
	}
	samePicture(t, decode(t, fixture.New(t, toSRGB), pictures.TaggedBMP(pixels, "CMYK", profile.Bytes), nil), want, 4)
}

func TestConvertingToSRGBKeepsAlphaWhereverItStarts(t *testing.T) {
	profiles := pictures.ColourProfiles()
	lastClear := pictures.Scene(131, 5)
	lastClear.Pix[len(lastClear.Pix)-1] = 7
	for _, component := range []string{toSRGB, toSRGB + ".growing"} {
		for _, name := range []string{"adobe-rgb", "rgb-lut-v4"} {
			for _, picture := range []*image.NRGBA{pictures.Cutout(131, 5), lastClear, pictures.Scene(1, 1)} {
				samePicture(t, decode(t, fixture.New(t, component), pictures.TaggedBMP(picture, "RGB ", profiles[name].Bytes), nil), profiles[name].InSRGB(picture), 1, component, name)
			}
		}
	}
}

func TestEveryBuildOfTheSRGBComponentGivesTheSamePixelsInEitherOrder(t *testing.T) {
	picture := pictures.Noise(37, 3, true)
	files := map[string][]byte{"no profile": pictures.BMP(picture), "inks and a bad profile": pictures.BMPOfInks(picture, pictures.Profile("CMYK", 300))}
	for name, profile := range pictures.ColourProfiles() {
		if files[name] = pictures.TaggedBMP(picture, profile.Space, profile.Bytes); profile.Space == "CMYK" {
			files[name] = pictures.BMPOfInks(picture, profile.Bytes)
		}
	}
	converter, reference, growing := fixture.New(t, toSRGB), fixture.New(t, toSRGB+".reference"), fixture.New(t, toSRGB+".growing")
	for name, file := range files {
		want := converter.Output(file, nil)
		sameBytes(t, reference.Output(file, nil), want, name)
		redFirst := growing.Output(file, qip.Uniforms{"rgba": "1"})
		sameBytes(t, redFirst[138:], decode(t, converter, file, nil).Pix, name)
		sameBytes(t, converter.Output(redFirst, nil), want, name)
	}
}

func TestTheSRGBComponentReadsAnyBMP(t *testing.T) {
	converter, picture, profile := fixture.New(t, toSRGB), pictures.Scene(17, 9), pictures.ColourProfiles()["prophoto"]
	for _, form := range []pictures.Form{{Header: 124, Depth: 24}, {Header: 124, Depth: 8, RLE: true}} {
		samePicture(t, decode(t, converter, form.Encode(picture), nil), picture, 0, form)
		form.Profile = profile.Bytes
		samePicture(t, decode(t, converter, form.Encode(picture), nil), profile.InSRGB(picture), 1, form.Depth)
	}
	converter.Rejects("too_many_pixels", pictures.BMP(picture), qip.Uniforms{"max_pixels": "152"})
	converter.Rejects("malformed", pictures.PNG(picture), nil)
}

func TestAProfileThatCannotBeUsedIsIgnoredAtLittleCost(t *testing.T) {
	converter, picture, profiles := fixture.New(t, toSRGB), pictures.Scene(9, 9), pictures.ColourProfiles()
	changed := func(name, tag string, at int, text string) []byte {
		profile := slices.Clone(profiles[name].Bytes)
		if tag != "" {
			at += tagOffset(profile, tag)
		}
		copy(profile[at:], text)
		return profile
	}
	for name, profile := range map[string][]byte{
		"no tags":                 pictures.Profile("RGB ", 300),
		"no signature":            changed("display-p3", "", 36, "nope"),
		"other connection space":  changed("display-p3", "", 20, "Luv "),
		"unknown curve":           changed("display-p3", "rTRC", 9, "\x05"),
		"a grid of 100 MB":        changed("rgb-lut16-lab", "A2B0", 10, "\xff"),
		"a table for two inputs":  changed("rgb-lut16-lab", "A2B0", 8, "\x02"),
		"a table with one output": changed("rgb-lut16-lab", "A2B0", 9, "\x01"),
	} {
		samePicture(t, decode(t, converter, pictures.TaggedBMP(picture, "RGB ", profile), nil), picture, 0, name)
		if peak := converter.Counter("peak_bytes"); peak > 1<<17 {
			t.Errorf("%s: it took %d bytes", name, peak)
		}
	}
	inks := pictures.Noise(9, 9, true)
	samePicture(t, decode(t, converter, pictures.BMPOfInks(inks, changed("cmyk-lut16", "A2B0", 10, "\x41")), nil), eachColour(inks, func(c color.NRGBA) color.NRGBA {
		light := func(ink uint8) uint8 { return uint8((int(^ink)*int(^c.A) + 127) / 255) }
		return color.NRGBA{light(c.R), light(c.G), light(c.B), 255}
	}), 1)
}

func TestNoWrongByteInAProfileTrapsTheSRGBComponent(t *testing.T) {
	converter, picture, profiles := fixture.New(t, toSRGB+".growing"), pictures.Noise(8, 2, true), pictures.ColourProfiles()
	for _, name := range []string{"prophoto", "gray-lab", "rgb-lut-v4", "cmyk-only-corners"} {
		file := pictures.TaggedBMP(picture, profiles[name].Space, profiles[name].Bytes)
		for at := len(file) - len(profiles[name].Bytes) + 128; at < len(file); at++ {
			damaged := slices.Clone(file)
			damaged[at] ^= []byte{0xff, 0x01, 0x80}[at%3]
			converter.Output(damaged, nil)
		}
	}
}

func TestAProfileThatFillsTheHeapIsOutOfMemory(t *testing.T) {
	huge := pictures.ColourProfiles()["display-p3"].WithTag("zero", make([]byte, 60<<20))
	fixture.New(t, toSRGB).Rejects("out_of_memory", pictures.TaggedBMP(pictures.Scene(1, 1), "RGB ", huge), nil)
}

func TestReportedJPEGFilesLookAsInChromium(t *testing.T) {
	for name, want := range map[string]struct {
		left, right color.NRGBA
		tolerance   int
	}{
		"jpeg-display-p3.jpg":             {color.NRGBA{219, 41, 22, 255}, color.NRGBA{0, 163, 69, 255}, 1},
		"jpeg-cmyk-with-profile.jpg":      {color.NRGBA{0, 165, 232, 255}, color.NRGBA{232, 30, 133, 255}, 3},
		"jpeg-gray-profile-gamma-1.8.jpg": {color.NRGBA{43, 43, 43, 255}, color.NRGBA{81, 81, 81, 255}, 1},
	} {
		file := fixture.Must(os.ReadFile(fixture.PublicFile(t, "reported/"+name)))
		decoder, half := fixture.New(t, jpegDecoder), qip.Uniforms{"width": "32"}
		for route, bmp := range map[string][]byte{
			"whole":         decoder.Output(file, nil),
			"red first":     decoder.Output(file, qip.Uniforms{"rgba": "1"}),
			"reduced":       decoder.Output(file, half),
			"resized after": fixture.New(t, resizer).Output(decoder.Output(file, nil), half),
		} {
			shown := decode(t, fixture.New(t, toSRGB), bmp, nil)
			size := shown.Rect.Size()
			centres := pictures.Paint(2, 1, func(x, _ int) color.NRGBA { return shown.NRGBAAt((1+2*x)*size.X/4, size.Y/4) })
			samePicture(t, centres, pictures.Paint(2, 1, func(x, _ int) color.NRGBA { return []color.NRGBA{want.left, want.right}[x] }), want.tolerance, name, route)
		}
	}
}
