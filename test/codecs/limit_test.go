package codecs

import (
	"fmt"
	"image"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

var allComponents = []string{webpLossy, webpOpaque, webpLossless, jpegEncoder, pngEncoder, jp2Decoder, jpegDecoder, pngDecoder, webpDecoder, avifDecoder, avifEncoder}

// inputsFor stores a picture of few colours in the ways that reach a component's size check by different paths.
func inputsFor(t *testing.T, component string, picture *image.NRGBA) [][]byte {
	switch component {
	case avifDecoder:
		return [][]byte{avifOf(picture, qip.Uniforms{"speed": "10"})}
	case jp2Decoder:
		return [][]byte{jp2.Of(picture, 0, 1, 2).Encode(jp2.Coding{Levels: 2})}
	case jpegDecoder:
		return [][]byte{cjpeg(t, picture, ""), cjpeg(t, picture, "-progressive")}
	case pngDecoder:
		profile := append(pictures.Profile("RGB ", 132), make([]byte, 900000)...)
		copy(profile, "\x00\x0d\xbc\x24") // Its new size.
		withProfile := pictures.Chunk("iCCP", append([]byte("p\x00\x00"), pictures.Deflate(profile)...))
		return [][]byte{pictures.PNG(picture), pictures.RawPNG(picture.Rect.Dx(), picture.Rect.Dy(), 2, 8, true, withProfile)}
	case webpDecoder:
		return [][]byte{cwebp(t, picture, qip.Uniforms{"method": "0"}), pictures.ClearWebP(picture.Rect.Dx(), picture.Rect.Dy(), 1)}
	}
	return [][]byte{pictures.BMP(picture), pictures.Form{Header: 40, Depth: 8, RLE: true}.Encode(picture)}
}

func TestMaxPixelsIsExactCheckedFirstAndLastsOneRender(t *testing.T) {
	const width, height = 401, 303
	limit := func(pixels int) qip.Uniforms { return qip.Uniforms{"max_pixels": fmt.Sprint(pixels)} }
	for _, name := range allComponents {
		t.Run(name, func(t *testing.T) {
			component, small := fixture.New(t, name), inputsFor(t, name, fewColours(4, 4, 4))[0]
			for i, file := range inputsFor(t, name, fewColours(width, height, 4)) {
				want := component.Output(file, limit(width*height))
				component.Rejects("too_many_pixels", file, limit(width*height-1))
				if peak := component.Counter("peak_bytes"); peak >= width*height {
					t.Errorf("file %d took %d bytes to be rejected", i, peak)
				}
				sameBytes(t, component.Output(file, nil), want, i, "after a rejection")
				component.Output(small, limit(16))
				sameBytes(t, component.Output(file, nil), want, i, "after a success")
			}
		})
	}
}

func TestMaxPixelsRefusesAHugePictureInATinyFile(t *testing.T) {
	decoder := fixture.New(t, webpDecoder)
	rejectsCheaply(t, decoder, "too_many_pixels", pictures.ClearWebP(5000, 5000, 1), qip.Uniforms{"max_pixels": "1000000"})
}
