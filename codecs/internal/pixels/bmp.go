// Package pixels moves Go images to and from components, as BMP in the component's own memory.
package pixels

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"

	"rules_wasm_c/codecs/icc"
)

var le = binary.LittleEndian

// Offsets in a BMP file with a V5 header, whose masks declare the channels.
const (
	pixelOffsetAt   = 10
	headerAt        = 14
	widthAt         = 18
	heightAt        = 22
	planesAt        = 26
	depthAt         = 28
	compressionAt   = 30
	masksAt         = 54
	colourSpaceAt   = 70
	profileOffsetAt = 126
	profileSizeAt   = 130
	pixelsAt        = 138
)

// writeHeader describes RGBA pixels from the top down. A profile follows them.
func writeHeader(header []byte, width, height int32, profileSize int) {
	const bitFields = 3
	clear(header)
	copy(header, "BM")
	le.PutUint32(header[pixelOffsetAt:], pixelsAt)
	le.PutUint32(header[headerAt:], pixelsAt-headerAt)
	le.PutUint32(header[widthAt:], uint32(width))
	le.PutUint32(header[heightAt:], uint32(-height))
	header[planesAt], header[depthAt], header[compressionAt] = 1, 32, bitFields
	for i, mask := range []uint32{0xff, 0xff00, 0xff0000, 0xff000000} {
		le.PutUint32(header[masksAt+4*i:], mask)
	}
	if profileSize > 0 {
		copy(header[colourSpaceAt:], "DEBM")
		le.PutUint32(header[profileOffsetAt:], pixelsAt-headerAt+4*uint32(width)*uint32(height))
		le.PutUint32(header[profileSizeAt:], uint32(profileSize))
	}
}

// readBMP copies what a decoder writes with rgba: the same layout.
func readBMP(bmp []byte) (image.Image, error) {
	width, height := int64(le.Uint32(bmp[widthAt:])), -int64(int32(le.Uint32(bmp[heightAt:])))
	if height < 1 || width < 1 || width*height > int64(len(bmp)-pixelsAt)/4 {
		return nil, fmt.Errorf("the decoder wrote %d bytes for %d x %d pixels", len(bmp), width, height)
	}
	end := pixelsAt + 4*width*height
	m := &image.NRGBA{Pix: bytes.Clone(bmp[pixelsAt:end]), Stride: 4 * int(width), Rect: image.Rect(0, 0, int(width), int(height))}
	if end < int64(len(bmp)) {
		return &icc.Image{Image: m, Profile: bytes.Clone(bmp[end:])}, nil
	}
	return m, nil
}
