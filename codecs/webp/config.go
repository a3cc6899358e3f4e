package webp

import (
	"encoding/binary"
	"image"
	"io"

	"rules_wasm_c/codecs/internal/pixels"
)

// DecodeConfig reads only the header.
func DecodeConfig(r io.Reader) (image.Config, error) {
	const shortest, longest = 25, 30
	header := make([]byte, longest+1)
	size, err := io.ReadAtLeast(r, header[:shortest], shortest)
	kind := string(header[:4]) + string(header[8:16])
	if err == nil && kind != "RIFFWEBPVP8L" {
		_, err = io.ReadFull(r, header[size:longest])
	}
	bits := func(at, shift, count int) uint32 {
		return binary.LittleEndian.Uint32(header[at:]) >> shift & (1<<count - 1)
	}
	var width, height uint32
	switch kind {
	case "RIFFWEBPVP8 ":
		width, height = bits(26, 0, 14), bits(26, 16, 14)
	case "RIFFWEBPVP8L":
		width, height = bits(21, 0, 14)+1, bits(21, 14, 14)+1
	case "RIFFWEBPVP8X":
		width, height = bits(24, 0, 24)+1, bits(27, 0, 24)+1
	}
	return pixels.Config("WebP", width, height, err)
}
