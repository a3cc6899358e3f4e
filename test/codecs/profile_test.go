package codecs

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"testing"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

func TestAProfileSurvivesEveryChain(t *testing.T) {
	// The larger one takes three JPEG markers, and JP2's other kind of colour box.
	for _, size := range []int{536, 150000} {
		profile := pictures.Profile("RGB ", size)
		for _, picture := range []*image.NRGBA{pictures.Scene(30, 20), pictures.Cutout(30, 20)} {
			iccp := pictures.Chunk("iCCP", append([]byte("wide\x00\x00"), pictures.Deflate(profile)...))
			plain := pictures.PNG(picture)
			for first, file := range map[string][]byte{
				pngDecoder: append(append(plain[:33:33], iccp...), plain[33:]...),
				jp2Decoder: jp2.Of(picture, 0, 1, 2, 3).File(jp2.Coding{}, jp2.Box("colr", []byte{byte(2 + size/100000), 0, 0}, profile)),
			} {
				bmp := fixture.New(t, first).Output(file, nil)
				for _, pair := range [][2]string{{webpLossless, webpDecoder}, {pngEncoder, pngDecoder}, {webpLossy, webpDecoder}, {jpegEncoder, jpegDecoder}, {webpOpaque, webpDecoder}} {
					bmp = fixture.New(t, pair[1]).Output(fixture.New(t, pair[0]).Output(bmp, nil), nil)
					sameBytes(t, profileOf(t, bmp), profile, first, pair)
					if pair[0] == webpLossless {
						samePicture(t, decode(t, fixture.New(t, resizer+".1mp"), bmp, nil), picture, 0, first)
					}
				}
			}
		}
	}
}

func TestNativeToolsReadOurJPEGProfile(t *testing.T) {
	profile := pictures.Profile("RGB ", 150000)
	file := fixture.New(t, jpegEncoder).Output(pictures.Form{Header: 124, Depth: 24, Profile: profile}.Encode(pictures.Scene(8, 8)), nil)
	sameBytes(t, native(t, "djpeg", file, "-outfile", "pixels", "-icc", "out.icc", "in.jpg"), profile)
}

// profileAfterDecoding gives a decoder a file with this profile, for pixels of that space.
func profileAfterDecoding(t *testing.T, decoder fixture.Component, space string, profile []byte) []byte {
	t.Helper()
	return profileOf(t, decoder.Output(pictures.TaggedBMP(pictures.Scene(2, 2), space, profile), nil))
}

func TestOnlyAProfileThatMeansSRGBIsDropped(t *testing.T) {
	decoder := fixture.New(t, resizer)
	for name, profile := range pictures.ColourProfiles() {
		if profile.Space == "CMYK" {
			continue
		}
		kept := profileAfterDecoding(t, decoder, profile.Space, profile.Bytes)
		if (kept == nil) != profile.IsSRGB {
			t.Errorf("%s: %d bytes of profile are kept", name, len(kept))
		}
		if ramps := levelRamps(profile.Space); profile.IsSRGB {
			samePicture(t, profile.InSRGB(ramps), ramps, 1, name)
		} else if profile.Space == "RGB " {
			sameBytes(t, kept, profile.Bytes, name)
		}
	}
}

func TestAProfileThatIsTwoLevelsFromSRGBIsKept(t *testing.T) {
	decoder, srgb := fixture.New(t, resizer), pictures.ColourProfiles()["srgb-1024-entries"].Bytes
	for name, change := range map[string]struct {
		tag    string
		at, by int
	}{
		"red leaks into blue": {"rXYZ", 18, 32},
		"a bump in the dark":  {"gTRC", 12 + 2*20, 40},
		"a duller white":      {"bTRC", 12 + 2*1023, -1200},
	} {
		profile := slices.Clone(srgb)
		word := profile[tagOffset(profile, change.tag)+change.at:]
		binary.BigEndian.PutUint16(word, binary.BigEndian.Uint16(word)+uint16(change.by))
		sameBytes(t, profileAfterDecoding(t, decoder, "RGB ", profile), profile, name)
	}
}

func TestAPlainGrayProfileBecomesAnRGBOneAndAnyOtherIsKept(t *testing.T) {
	decoder, profiles := fixture.New(t, resizer), pictures.ColourProfiles()
	for _, name := range []string{"gray-gamma-1.8", "gray-dot-gain"} {
		rgb := profileAfterDecoding(t, decoder, "GRAY", profiles[name].Bytes)
		// libpng checks a profile, and drops a bad one.
		plain := pictures.PNG(levelRamps("GRAY"))
		bmp := fixture.New(t, pngDecoder).Output(slices.Concat(plain[:33], pictures.Chunk("iCCP", append([]byte("p\x00\x00"), pictures.Deflate(rgb)...)), plain[33:]), nil)
		sameBytes(t, profileOf(t, bmp), rgb, name)
		samePicture(t, decode(t, fixture.New(t, toSRGB), bmp, nil), profiles[name].InSRGB(levelRamps("GRAY")), 1, name)
	}
	for _, name := range []string{"gray-lab", "gray-lut", "display-p3"} {
		sameBytes(t, profileAfterDecoding(t, decoder, "GRAY", profiles[name].Bytes), profiles[name].Bytes, name)
	}
}

func TestAProfileOfOtherChannelsIsDropped(t *testing.T) {
	profiles := pictures.ColourProfiles()
	for _, c := range [][2]string{{"gray-gamma-1.8", "-baseline"}, {"cmyk-lut8", "-baseline"}, {"cmyk-lut8", "-grayscale"}} {
		file := pictures.WithMarker(cjpeg(t, pictures.Scene(8, 8), c[1]), 0xe2, append([]byte("ICC_PROFILE\x00\x01\x01"), profiles[c[0]].Bytes...))
		sameBytes(t, profileOf(t, fixture.New(t, jpegDecoder).Output(file, nil)), nil, c)
	}
}

func TestAProfileThatSaysPQOrHLGIsRefused(t *testing.T) {
	for _, name := range []string{resizer, toSRGB} {
		component := fixture.New(t, name)
		withTransfer := func(code byte) []byte {
			profile := pictures.ColourProfiles()["display-p3"].WithTag("cicp", []byte{'c', 'i', 'c', 'p', 0, 0, 0, 0, 12, code, 0, 1})
			return pictures.TaggedBMP(pictures.Scene(2, 2), "RGB ", profile)
		}
		component.Rejects("hdr", withTransfer(16), nil)
		component.Rejects("hdr", withTransfer(18), nil)
		component.Output(withTransfer(13), nil)
	}
}

func TestACutSRGBProfileIsCarriedUnchanged(t *testing.T) {
	decoder, whole := fixture.New(t, resizer), pictures.ColourProfiles()["srgb-26-entries"].Bytes
	for size := 128; size < tagOffset(whole, "rXYZ")+20; size++ {
		// The rest still follows it, for a reader that goes too far.
		file := pictures.TaggedBMP(pictures.Scene(2, 2), "RGB ", whole)
		binary.LittleEndian.PutUint32(file[130:], uint32(size))
		sameBytes(t, profileOf(t, decoder.Output(file, nil)), whole[:size], size)
	}
}

func TestEachCodePointMeansWhatItDoesInChromium(t *testing.T) {
	flat := func(c color.NRGBA) *image.NRGBA { return pictures.Paint(1, 1, func(int, int) color.NRGBA { return c }) }
	decoder, converter, plain := fixture.New(t, pngDecoder), fixture.New(t, toSRGB), pictures.PNG(flat(color.NRGBA{200, 60, 40, 255}))
	// Primaries and transfer, and what Chromium 156 draws.
	for _, c := range [][5]uint8{
		{1, 13, 200, 60, 40}, {4, 13, 236, 49, 16}, {5, 13, 204, 60, 40}, {6, 13, 195, 66, 39}, {7, 13, 195, 66, 39}, {8, 13, 226, 39, 21},
		{9, 13, 247, 0, 23}, {10, 13, 255, 0, 64}, {11, 13, 212, 42, 24}, {12, 13, 217, 42, 23}, {22, 13, 202, 66, 39},
		{1, 1, 197, 49, 28}, {1, 4, 201, 57, 35}, {1, 5, 189, 36, 17}, {1, 6, 197, 49, 28}, {1, 7, 206, 77, 58}, {1, 8, 229, 133, 110},
		{1, 11, 197, 49, 28}, {1, 14, 197, 49, 28}, {1, 15, 197, 49, 28}, {1, 17, 200, 44, 23},
		{12, 2, 200, 60, 40}, {2, 8, 200, 60, 40}, {1, 9, 200, 60, 40},
	} {
		bmp := decoder.Output(slices.Concat(plain[:33], pictures.Chunk("cICP", []byte{c[0], c[1], 0, 1}), plain[33:]), nil)
		samePicture(t, decode(t, converter, bmp, nil), flat(color.NRGBA{c[2], c[3], c[4], 255}), 1, c)
		if isSRGB := [3]uint8(c[2:]) == [3]uint8{200, 60, 40}; isSRGB != (len(profileOf(t, bmp)) == 0) {
			t.Errorf("%v: it must have a profile only if it changes the colour", c)
		}
	}
}
