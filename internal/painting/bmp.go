package painting

import (
	"encoding/binary"
	"image"
	"image/color"
	"math/bits"
	"slices"
)

var le = binary.LittleEndian

// Form is a way to store an image as BMP.
type Form struct {
	Header      int // its size
	Depth       int // for 8 or fewer, the image must have few enough colours
	TopDown     bool
	RLE         bool
	Masks       []uint32 // red, green, blue and perhaps alpha: makes it BI_BITFIELDS
	Profile     []byte
	ZeroPadding bool // leaves the fourth byte of 32-bit BI_RGB 0
}

// BGRA is the usual masks, with alpha.
var BGRA = []uint32{0xff0000, 0xff00, 0xff, 0xff000000}

// BMP stores an image in 32 bits with declared alpha.
func BMP(picture *image.NRGBA) []byte {
	return Form{Header: 124, Depth: 32, Masks: BGRA}.Encode(picture)
}

// Encode stores an image.
func (f Form) Encode(picture *image.NRGBA) []byte {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	var palette []color.NRGBA
	pixels := make([]byte, 0, (width*f.Depth/8+4)*height)
	row := make([]uint32, width)
	for n := range height {
		y := height - 1 - n
		if f.TopDown {
			y = n
		}
		for x := range row {
			row[x] = f.value(picture.NRGBAAt(x, y), &palette)
		}
		pixels = f.appendRow(pixels, row)
	}

	header := make([]byte, max(14+f.Header, 138))
	put := func(at int, value int) { le.PutUint32(header[at:], uint32(value)) }
	copy(header, "BM")
	put(14, f.Header)
	size := 14 + f.Header
	if f.Header == 12 {
		put(18, width|height<<16)
		put(22, 1|f.Depth<<16)
	} else {
		put(18, width)
		put(22, map[bool]int{false: height, true: -height}[f.TopDown])
		put(26, 1|f.Depth<<16)
		put(46, len(palette))
	}
	if f.RLE {
		put(30, 8/f.Depth)
		pixels = append(pixels, 0, 1)
	}
	for i, mask := range f.Masks {
		put(30, 3)
		put(54+4*i, int(mask))
		size = max(size, 58+4*i)
	}
	var table []byte
	for _, c := range palette {
		table = append(table, []byte{c.B, c.G, c.R, 0}[:min(f.Header/4, 4)]...)
	}
	if f.Profile != nil {
		copy(header[70:], "DEBM")
		put(126, f.Header+len(table)+len(pixels))
		put(130, len(f.Profile))
	}
	put(2, size+len(table)+len(pixels)+len(f.Profile))
	put(10, size+len(table))
	return slices.Concat(header[:size], table, pixels, f.Profile)
}

func (f Form) value(c color.NRGBA, palette *[]color.NRGBA) (value uint32) {
	masks := f.Masks
	switch {
	case f.Depth <= 8:
		if !slices.Contains(*palette, c) {
			*palette = append(*palette, c)
		}
		return uint32(slices.Index(*palette, c))
	case masks != nil:
	case f.Depth == 16:
		masks = []uint32{0x7c00, 0x3e0, 0x1f}
	case f.ZeroPadding:
		masks = BGRA[:3]
	default:
		masks = BGRA
	}
	for i, mask := range masks {
		shift := bits.TrailingZeros32(mask)
		value |= uint32((uint64([]uint8{c.R, c.G, c.B, c.A}[i])*uint64(mask>>shift)+127)/255) << shift
	}
	return value
}

func (f Form) appendRow(out []byte, row []uint32) []byte {
	if !f.RLE {
		return f.appendPacked(out, row, 4)
	}
	// Runs and literals take turns, so that both occur.
	for literal := false; len(row) > 0; literal = !literal {
		count := 1
		if literal && len(row) >= 5 {
			count = 5
			out = f.appendPacked(append(out, 0, 5), row[:5], 2)
		} else {
			for count < min(len(row), 255) && row[count] == row[0] {
				count++
			}
			out = append(out, byte(count), byte(row[0]|row[0]<<f.Depth))
		}
		row = row[count:]
	}
	return append(out, 0, 0)
}

func (f Form) appendPacked(out []byte, values []uint32, alignment int) []byte {
	start := len(out)
	for i, value := range values {
		if f.Depth >= 8 {
			out = le.AppendUint32(out, value)[:len(out)+f.Depth/8]
			continue
		}
		if i*f.Depth%8 == 0 {
			out = append(out, 0)
		}
		out[len(out)-1] |= byte(value) << (8 - f.Depth - i*f.Depth%8)
	}
	return append(out, make([]byte, -(len(out)-start)&(alignment-1))...)
}
