// Package codecs tests the image components against upstream's own programs.
package codecs

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

const (
	avifDecoder  = "avif-to-bmp-bgra32"
	avifEncoder  = "bmp-bgra32-to-avif"
	webpLossy    = "bmp-bgra32-to-webp-lossy"
	webpOpaque   = "bmp-bgra32-to-webp-lossy-opaque"
	webpLossless = "bmp-bgra32-to-webp-lossless"
	jpegEncoder  = "bmp-bgra32-to-jpeg-lossy"
	jp2Decoder   = "jp2-to-bmp-bgra32"
	jpegDecoder  = "jpeg-to-bmp-bgra32"
	pngDecoder   = "png-to-bmp-bgra32"
	pngEncoder   = "bmp-bgra32-to-png"
	resizer      = "bmp-bgra32-resize"
	webpDecoder  = "webp-to-bmp-bgra32"
)

var (
	white    = color.NRGBA{255, 255, 255, 255}
	oddSizes = [][2]int{{1, 1}, {1, 2}, {2, 1}, {3, 3}, {4, 5}, {15, 17}, {16, 16}, {33, 1}, {1, 33}, {129, 67}}
)

func decode(t *testing.T, decoder fixture.Component, file []byte, uniforms qip.Uniforms) *image.NRGBA {
	t.Helper()
	picture, _, err := pictures.Decoded(decoder.Output(file, uniforms))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func profileOf(t *testing.T, bmp []byte) []byte {
	t.Helper()
	_, profile, err := pictures.Decoded(bmp)
	if err != nil {
		t.Fatal(err)
	}
	return profile
}

func native(t *testing.T, program string, input []byte, arguments ...string) []byte {
	t.Helper()
	output, err := fixture.Convert(program, input, arguments...)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func sameBytes(t *testing.T, got, want []byte, about ...any) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Errorf("%v: got %d bytes that differ from the %d wanted", about, len(got), len(want))
	}
}

func samePicture(t *testing.T, got, want *image.NRGBA, tolerance int, about ...any) {
	t.Helper()
	if err := pictures.Compare(got, want, tolerance); err != nil {
		t.Errorf("%v: %v", about, err)
	}
}
