package pictures

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
)

// PPM is the file that native JPEG tools take.
func PPM(picture *image.NRGBA) []byte {
	file := fmt.Appendf(nil, "P6\n%d %d\n255\n", picture.Rect.Dx(), picture.Rect.Dy())
	for pixel := range slices.Chunk(picture.Pix, 4) {
		file = append(file, pixel[:3]...)
	}
	return file
}

// PNG stores an image as Go's encoder does.
func PNG(picture *image.NRGBA) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// Chunk makes a PNG chunk.
func Chunk(kind string, data []byte) []byte {
	body := append([]byte(kind), data...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
}

// WithGoodChecksums mends each whole chunk of a PNG, in place. Any other file stays as it is.
func WithGoodChecksums(file []byte) []byte {
	rest, isPNG := bytes.CutPrefix(file, []byte("\x89PNG\r\n\x1a\n"))
	for isPNG && len(rest) >= 12 && int(binary.BigEndian.Uint32(rest)) <= len(rest)-12 {
		rest = rest[copy(rest, Chunk(string(rest[4:8]), rest[8:][:binary.BigEndian.Uint32(rest)])):]
	}
	return file
}

// Deflate makes a zlib stream.
func Deflate(data []byte) []byte {
	var stream bytes.Buffer
	writer := zlib.NewWriter(&stream)
	writer.Write(data)
	writer.Close()
	return stream.Bytes()
}

// adam7 has each pass's first column and row, and its steps across and down.
var adam7 = [][4]int{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}

// RawPNG makes a PNG of any colour type and depth, with random samples and every row filter.
func RawPNG(width, height int, colourType, depth byte, interlaced bool, chunks ...[]byte) []byte {
	passes := [][4]int{{0, 0, 1, 1}}
	header := append(binary.BigEndian.AppendUint64(nil, uint64(width)<<32|uint64(height)), depth, colourType, 0, 0, 0)
	if interlaced {
		passes = adam7
		header[12] = 1
	}
	bits := int(depth) * []int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colourType]
	random := Noise((width*bits/8+8)*height/4+8, 1, true).Pix
	var rows []byte
	for _, p := range passes {
		size := ((width-p[0]+p[2]-1)/p[2]*bits + 7) / 8
		for y := p[1]; y < height && size > 0; y += p[3] {
			rows, random = append(append(rows, byte(y%5)), random[:size]...), random[size:]
		}
	}
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), Chunk("IHDR", header), slices.Concat(chunks...), Chunk("IDAT", Deflate(rows)), Chunk("IEND", nil))
}

// WithMarker puts a marker segment at the start of a JPEG.
func WithMarker(jpeg []byte, marker byte, data []byte) []byte {
	return slices.Concat(jpeg[:2], []byte{0xff, marker, byte((len(data) + 2) >> 8), byte(len(data) + 2)}, data, jpeg[2:])
}

// FromNetpbm reads the PPM or PAM that a native tool has written for a picture of a known size.
func FromNetpbm(file []byte, size image.Point) *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	if bytes.HasPrefix(file, []byte("P7")) {
		copy(picture.Pix, file[len(file)-len(picture.Pix):])
		return picture
	}
	samples := file[len(file)-3*size.X*size.Y:]
	for i := range size.X * size.Y {
		copy(picture.Pix[4*i:], samples[3*i:3*i+3])
		picture.Pix[4*i+3] = 255
	}
	return picture
}
