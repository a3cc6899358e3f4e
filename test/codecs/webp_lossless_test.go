package codecs

import (
	"fmt"
	"image"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// The cutout and the noise have colours under zero alpha, which must survive too.
func TestLosslessWebPEqualsNativeAndKeepsEveryPixel(t *testing.T) {
	encoder, decoder := fixture.New(t, webpLossless), fixture.New(t, webpDecoder)
	check := func(picture *image.NRGBA, level string) {
		file := encoder.Output(pictures.BMP(picture), qip.Uniforms{"level": level})
		sameBytes(t, file, native(t, "cwebp", pictures.PAM(picture), "-z", level, "-exact", "in.pam", "-o", "out.webp"), picture.Rect, level)
		samePicture(t, decode(t, decoder, file, nil), picture, 0, picture.Rect, level)
	}
	for level := range 10 {
		check(pictures.Cutout(83, 51), fmt.Sprint(level))
		check(fewColours(40, 30, 5), fmt.Sprint(level))
	}
	for _, size := range append(oddSizes, [2]int{16383, 1}) {
		check(pictures.Noise(size[0], size[1], true), "6")
		check(pictures.Scene(size[0], size[1]), "6")
	}
	check(pictures.Scene(500, 400), "6")
	encoder.Rejects("side_too_long", pictures.BMP(pictures.Scene(16384, 1)), nil)
}

func TestWebPDecodingEqualsDwebp(t *testing.T) {
	decoder := fixture.New(t, webpDecoder)
	for _, size := range oddSizes {
		for _, picture := range []*image.NRGBA{pictures.Scene(size[0], size[1]), pictures.Cutout(size[0], size[1])} {
			for _, settings := range [][]string{{"-q", "90"}, {"-q", "10", "-nostrong", "-alpha_q", "30"}, {"-lossless"}} {
				file := native(t, "cwebp", pictures.PAM(picture), append(settings, "in.pam", "-o", "out.webp")...)
				sameBytes(t, pictures.PAM(decode(t, decoder, file, nil)), dwebp(t, file), size, settings)
			}
		}
	}
}

func TestAnimatedWebPIsRejectedByName(t *testing.T) {
	frame := cwebp(t, pictures.Scene(4, 4), nil)[12:]
	chunk, size := pictures.RIFFChunk, []byte{3, 0, 0, 3, 0, 0}
	file := chunk("RIFF", []byte("WEBP"), chunk("VP8X", []byte{2, 0, 0, 0}, size), chunk("ANIM", make([]byte, 6)), chunk("ANMF", make([]byte, 6), size, make([]byte, 4), frame))
	fixture.New(t, webpDecoder).Rejects("animation", file, nil)
}
