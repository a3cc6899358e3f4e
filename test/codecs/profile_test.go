package codecs

import (
	"image"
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

func TestAGrayProfileIsDropped(t *testing.T) {
	file := pictures.WithMarker(cjpeg(t, pictures.Scene(8, 8), "-grayscale"), 0xe2, append([]byte("ICC_PROFILE\x00\x01\x01"), pictures.Profile("GRAY", 300)...))
	sameBytes(t, profileOf(t, fixture.New(t, jpegDecoder).Output(file, nil)), nil)
}
