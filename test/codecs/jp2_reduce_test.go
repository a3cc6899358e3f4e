package codecs

import (
	"image"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

func TestJP2ThumbnailSkipsResolutionsAndStaysCloseToLanczos(t *testing.T) {
	decoder, m := fixture.New(t, jp2Decoder), jp2.Of(pictures.Scene(403, 301), 0, 1, 2)
	for _, coding := range []jp2.Coding{{Levels: 5}, {Levels: 5, Ratio: 5}, {Levels: 2, Tile: 64}} {
		file := m.Encode(coding)
		for _, reduce := range []string{"0", "1"} {
			whole := decode(t, decoder, file, qip.Uniforms{"reduce": reduce})
			for _, width := range []int{50, 37, 20} {
				uniforms := box(width, 0, false)
				uniforms["reduce"] = reduce
				got := decode(t, decoder, file, uniforms)
				want := pictures.Lanczos(whole, width, got.Rect.Dy())
				if psnr := pictures.PSNR(got, want); psnr < 39 {
					t.Errorf("%+v, %v: %.1f dB", coding, uniforms, psnr)
				}
				skipped := pictures.Compare(got, want, 1) != nil
				if !skipped {
					t.Errorf("%+v, %v: it skips no resolution", coding, uniforms)
				}
			}
		}
	}
}

func TestJP2SkipsNoResolutionThatItNeeds(t *testing.T) {
	decoder, picture, coding := fixture.New(t, jp2Decoder), pictures.Noise(64, 48, true), jp2.Coding{Levels: 3}
	gray := func(x0, precision int32) *jp2.Image {
		return (&jp2.Image{Grid: jp2.Grid{X0: x0, X1: x0 + 64, Y1: 48}}).Add(jp2.Sampling{DX: 1, DY: 1, Precision: precision},
			func(x, y int32) int32 { return (x*x + y/3) % (1 << precision) })
	}
	palette := slices.Concat(jp2.Box("pclr", uint16(256), []byte{3, 7, 7, 7}, picture.Pix[:768]), jp2.Box("cmap", []byte{0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 2}))
	for name, file := range map[string][]byte{
		"alpha":                jp2.Of(picture, 0, 1, 2, 3).Encode(coding),
		"a palette":            jp2.Of(picture, 0).File(coding, jp2.Colour(16), palette),
		"one bit":              gray(0, 1).Encode(coding),
		"an odd origin":        gray(1, 8).Encode(coding),
		"a tile's own wavelet": jp2.Blank{Width: 64, Height: 48, Style: jp2.Style{Levels: 3}, TileSegments: jp2.Style{}.Segment()}.Codestream(),
	} {
		sameLook(t, decode(t, decoder, file, box(8, 0, false)), pictures.Lanczos(decode(t, decoder, file, nil), 8, 6), name)
	}
	file := gray(0, 8).Encode(coding)
	sameLook(t, decode(t, decoder, file, box(20, 0, false)), pictures.Lanczos(decode(t, decoder, file, nil), 20, 15), "a large result")
	decoder.Rejects("too_many_pixels", file, qip.Uniforms{"width": "4", "max_pixels": "3071"})
}

func TestJP2ThumbnailTakesLittleMemory(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder+".growing")
	file := jp2.Blank{Width: 6000, Height: 4000, Components: 3, Style: jp2.Style{Levels: 5}, Packets: 18}.Codestream()
	if size := decode(t, decoder, file, box(800, 0, false)).Rect.Size(); size != image.Pt(800, 533) {
		t.Errorf("the size is %v", size)
	}
	if memory := len(decoder.Bytes()); memory > 20<<20 {
		t.Errorf("its memory has grown to %d bytes", memory)
	}
}

// The small build cuts this image into panels, and its rows into two bands.
func TestJP2InPanelsIsTurnedInBands(t *testing.T) {
	decoder, stored := fixture.New(t, jp2Decoder+".1mp"), pictures.Scene(7001, 142)
	file := append(jp2.Of(stored, 0, 1, 2).File(jp2.Coding{Levels: 3}, jp2.Colour(16)), jp2.UUID(jp2.ExifTool, pictures.EXIF(6))...)
	samePicture(t, decode(t, decoder, file, nil), pictures.Upright(stored, 6), 0)
}
