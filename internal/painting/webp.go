package painting

import (
	"encoding/binary"
	"image"
	"slices"
)

// The flags of a WebP file's VP8X chunk.
const (
	WebPAnimation = 2
	WebPEXIF      = 8
	WebPAlpha     = 16
	WebPProfile   = 32
)

// RIFFChunk makes a chunk of a WebP file, or with "RIFF" the whole.
func RIFFChunk(kind string, data ...[]byte) []byte {
	body := slices.Concat(data...)
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(body))), body, make([]byte, len(body)%2))
}

func threeBytesEach(numbers ...int) (fields []byte) {
	for _, number := range numbers {
		fields = append(fields, byte(number), byte(number>>8), byte(number>>16))
	}
	return fields
}

// WebPChunks returns the chunks of a still picture's file, less VP8X.
func WebPChunks(file []byte) []byte {
	if string(file[12:16]) == "VP8X" {
		return file[20+binary.LittleEndian.Uint32(file[16:]):]
	}
	return file[12:]
}

// ExtendedWebP makes a file of a VP8X chunk and the given ones.
func ExtendedWebP(flags byte, size image.Point, chunks ...[]byte) []byte {
	return RIFFChunk("RIFF", []byte("WEBP"), RIFFChunk("VP8X", []byte{flags, 0, 0, 0}, threeBytesEach(size.X-1, size.Y-1)), slices.Concat(chunks...))
}

// WebPFrame is a frame of an animation.
type WebPFrame struct {
	File               []byte          // of a still picture
	Place              image.Rectangle // with an even corner
	Replaces, Disposed bool
}

// Chunk returns the frame's ANMF chunk.
func (f WebPFrame) Chunk() []byte {
	flags := map[bool]byte{true: 1}[f.Disposed] | map[bool]byte{true: 2}[f.Replaces]
	return RIFFChunk("ANMF", threeBytesEach(f.Place.Min.X/2, f.Place.Min.Y/2, f.Place.Dx()-1, f.Place.Dy()-1, 100), []byte{flags}, WebPChunks(f.File))
}

// AnimatedWebP makes an animation whose background colour, which no viewer shows, is magenta. `more` follows its frames.
func AnimatedWebP(flags byte, size image.Point, frames []WebPFrame, more ...[]byte) []byte {
	chunks := [][]byte{RIFFChunk("ANIM", []byte{255, 0, 255, 255, 0, 0})}
	for _, frame := range frames {
		chunks = append(chunks, frame.Chunk())
	}
	return ExtendedWebP(flags|WebPAnimation, size, append(chunks, more...)...)
}
