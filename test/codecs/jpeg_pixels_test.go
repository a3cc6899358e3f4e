package codecs

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// Each size is one of the ways in which rows and columns fall into fours.
func TestEverySizeIsTurnedUpright(t *testing.T) {
	decoder := fixture.New(t, jpegDecoder)
	for _, size := range []image.Point{{1, 9}, {9, 1}, {4, 4}, {8, 20}, {7, 32}, {33, 35}} {
		file := cjpeg(t, pictures.Noise(size.X, size.Y, false), "")
		for orientation := range uint16(9) {
			turned := pictures.WithMarker(file, 0xe1, append([]byte("Exif\x00\x00"), pictures.EXIF(orientation)...))
			samePicture(t, decode(t, decoder, turned, nil), pictures.Upright(decode(t, decoder, file, nil), orientation), 0, size, orientation)
		}
	}
}

func TestJPEGColourKernelsEqualTheReference(t *testing.T) {
	decoders := newTwins(t, jpegDecoder)
	for _, size := range oddSizes {
		noise := pictures.Noise(size[0], size[1], true)
		for i, file := range [][]byte{cmykJPEG(t, noise, "cmyk"), cmykJPEG(t, noise, "ycck"), cmykJPEG(t, noise, "bare"), cjpeg(t, noise, "-rgb")} {
			if !decoders.agree(t, file, nil, size, i) || !decoders.agree(t, file, qip.Uniforms{"rgba": "1"}, size, i) {
				t.Errorf("file %d at %v was rejected", i, size)
			}
		}
	}
	// A lossless file cannot be converted from YCbCr, which this marker says that it has.
	lossless := cjpeg(t, pictures.Scene(8, 8), "-lossless 1")
	if decoders.agree(t, pictures.WithMarker(lossless, 0xe0, []byte("JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00")), nil) {
		t.Error("a lossless YCbCr file was accepted")
	}
}

// Pixels are made of inks four at a time, and the last few singly. A picture one pixel wide ends with three such.
func TestInksShowTheSameInAnyPlace(t *testing.T) {
	decoder, inks := fixture.New(t, jpegDecoder), pictures.Noise(60, 1, true)
	for x := range inks.Rect.Dx() {
		flat := pictures.Paint(1, 7, func(int, int) color.NRGBA { return inks.NRGBAAt(x, 0) })
		file := cmykJPEG(t, flat, []string{"cmyk", "bare"}[x%2])
		if x%3 > 0 {
			file = pictures.WithMarker(file, 0xe2, append([]byte("ICC_PROFILE\x00\x01\x01"), pictures.Profile("CMYK", 300)...))
		}
		bmp := decoder.Output(file, qip.Uniforms{"rgba": fmt.Sprint(x / 2 % 2)})
		pixels := bmp[binary.LittleEndian.Uint32(bmp[10:]):]
		sameBytes(t, pixels[:4], pixels[24:28], x)
	}
}
