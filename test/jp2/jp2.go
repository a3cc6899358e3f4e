// Package jp2 makes JPEG 2000 test files with native OpenJPEG, and models the picture that each must give.
package jp2

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"rules_wasm_c/test/fixture"
)

// Sampling describes a component.
type Sampling struct{ DX, DY, Precision, Signed, Alpha, Width, Height int32 }

// Plane is a component with its samples.
type Plane struct {
	Sampling
	Samples []int32
}

// Grid is an image's area on the reference grid, and its OPJ_COLOR_SPACE.
type Grid struct{ X0, Y0, X1, Y1, Space int32 }

// Image is what jp2_tool reads and writes.
type Image struct {
	Grid
	Planes []Plane
}

// The values of Grid.Space that change the picture.
const (
	SYCC = 3
	EYCC = 4
	CMYK = 5
)

func divideUp(a, b int32) int32 { return (a + b - 1) / b }

// Add appends a component, whose samples come from their place on the reference grid.
func (m *Image) Add(s Sampling, at func(x, y int32) int32) *Image {
	x0, y0 := divideUp(m.X0, s.DX), divideUp(m.Y0, s.DY)
	s.Width, s.Height = divideUp(m.X1, s.DX)-x0, divideUp(m.Y1, s.DY)-y0
	plane := Plane{s, make([]int32, s.Width*s.Height)}
	for i := range s.Width * s.Height {
		plane.Samples[i] = at((x0+i%s.Width)*s.DX, (y0+i/s.Width)*s.DY)
	}
	m.Planes = append(m.Planes, plane)
	return m
}

// Of takes 8-bit channels from a picture: 0 is red and 3 is alpha.
func Of(picture *image.NRGBA, channels ...int) *Image {
	m := &Image{Grid: Grid{X1: int32(picture.Rect.Dx()), Y1: int32(picture.Rect.Dy())}}
	for _, channel := range channels {
		m.Add(Sampling{DX: 1, DY: 1, Precision: 8}, func(x, y int32) int32 { return int32(picture.Pix[picture.PixOffset(int(x), int(y))+channel]) })
	}
	return m
}

// Coding is how to encode. Its zero value is lossless, in one tile, with no wavelet.
type Coding struct {
	Levels, Tile, Ratio int
	Details
}

// Details are the rarer choices. Each is OpenJPEG's default when it is 0.
type Details struct {
	Style                   int // The code-block style's bits.
	BlockWidth, BlockHeight int
	Precinct, Layers        int
	Progression             int
	Parts                   int // 'R', 'L' or 'C': a tile-part for each resolution, layer or component.
	ROIShift                int // Of the first component.
	NoColourTransform       int
	Resolutions             int // How many the first tile has packets for.
	Markers                 int // 2 for SOP before each packet, and 4 for EPH after its header.
}

// Encode returns a raw codestream.
func (m *Image) Encode(c Coding) []byte { return fixture.Must(m.TryEncode(c)) }

// TryEncode is for choices that OpenJPEG may refuse.
func (m *Image) TryEncode(c Coding) ([]byte, error) {
	fields := []any{m.Grid, int32(len(m.Planes))}
	for _, plane := range m.Planes {
		fields = append(fields, plane.Sampling, plane.Samples)
	}
	var planes []byte
	for _, field := range fields {
		planes = fixture.Must(binary.Append(planes, binary.NativeEndian, field))
	}
	return fixture.Convert("jp2_tool", planes, "encode", "in.planes", "out.j2k",
		fmt.Sprint(c.Levels+1), fmt.Sprint(c.Tile), fmt.Sprint(c.Ratio), fmt.Sprint(c.Details))
}

// Decode returns what native opj_decode gives.
func Decode(file []byte, reduce int) *Image {
	planes := bytes.NewReader(fixture.Must(fixture.Convert("jp2_tool", file, "decode", "in.jp2", "out.planes", fmt.Sprint(reduce))))
	read := func(into any) { fixture.Must(0, binary.Read(planes, binary.NativeEndian, into)) }
	m, count := &Image{}, int32(0)
	read(&m.Grid)
	read(&count)
	m.Planes = make([]Plane, count)
	for i := range m.Planes {
		plane := &m.Planes[i]
		read(&plane.Sampling)
		plane.Samples = make([]int32, plane.Width*plane.Height)
		read(plane.Samples)
	}
	m.Grid = Grid{divideUp(m.X0, 1<<reduce), divideUp(m.Y0, 1<<reduce), divideUp(m.X1, 1<<reduce), divideUp(m.Y1, 1<<reduce), m.Space}
	return m
}

func bigEndian(fields ...any) (content []byte) {
	for _, field := range fields {
		content = fixture.Must(binary.Append(content, binary.BigEndian, field))
	}
	return content
}

// Box makes a JP2 box of big-endian fields.
func Box(kind string, fields ...any) []byte {
	content := bigEndian(fields...)
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(8+len(content))), []byte(kind), content)
}

// Colour is the box for an enumerated colour space: 12 CMYK, 16 sRGB, 17 gray, 18 sYCC, 24 e-YCC.
func Colour(space uint32) []byte { return Box("colr", []byte{1, 0, 0}, space) }

// Profile is the box for an ICC profile.
func Profile(profile []byte) []byte { return Box("colr", []byte{3, 0, 0}, profile) }

// WithPrecedence changes that of a colour box.
func WithPrecedence(box []byte, precedence int8) []byte {
	return slices.Concat(box[:9], []byte{byte(precedence)}, box[10:])
}

// The identifiers of a box with EXIF data.
const (
	ExifTool = "JpgTiffExif->JP2"
	Adobe    = "\x05\x37\xcd\xab\x9d\x0c\x44\x31\xa7\x2a\xfa\x56\x1f\x2a\x11\x3e"
)

// UUID makes a box for other data.
func UUID(identifier string, data []byte) []byte { return Box("uuid", []byte(identifier), data) }

// File returns a JP2 file with these boxes in its header.
func (m *Image) File(c Coding, boxes ...[]byte) []byte {
	first := m.Planes[0]
	header := Box("ihdr", m.Y1-m.Y0, m.X1-m.X0, uint16(len(m.Planes)), []byte{byte(first.Precision - 1 | first.Signed<<7), 7, 0, 0})
	return Wrap(m.Encode(c), header, slices.Concat(boxes...))
}

// Wrap returns a JP2 file whose header has only these boxes.
func Wrap(codestream []byte, boxes ...[]byte) []byte {
	return slices.Concat(
		Box("jP  ", []byte("\r\n\x87\n")), Box("ftyp", []byte("jp2 \x00\x00\x00\x00jp2 ")),
		Box("jp2h", slices.Concat(boxes...)), Box("jp2c", codestream))
}
