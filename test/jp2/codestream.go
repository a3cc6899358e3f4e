package jp2

import (
	"bytes"
	"cmp"
	"slices"
)

// The second bytes of markers.
const (
	SIZ = 0x51
	COD = 0x52
	TLM = 0x55
	QCD = 0x5c
	POC = 0x5f
	MCT = 0x74
	SOT = 0x90
)

// Progression orders.
const (
	LRCP = iota
	RLCP
	RPCL
	PCRL
	CPRL
)

// End closes a codestream.
var End = []byte{0xff, 0xd9}

// Segment makes a marker segment of big-endian fields.
func Segment(marker byte, fields ...any) []byte {
	content := bigEndian(fields...)
	return bigEndian([]byte{0xff, marker}, uint16(2+len(content)), content)
}

// TilePart makes a tile-part that does not say how many its tile has.
func TilePart(tile, part int, segments, data []byte) []byte {
	size := uint32(14 + len(segments) + len(data))
	return slices.Concat(Segment(SOT, uint16(tile), size, []byte{byte(part), 0}), segments, []byte{0xff, 0x93}, data)
}

// Style is what a COD marker says. Its zero value has one layer, no wavelet, and blocks of 64x64.
type Style struct {
	Order, Levels int
	Layers        int
	LogBlock      int
	Precincts     []byte // For each resolution, the logarithms of the height and the width, four bits each.
}

// Segment returns the COD marker.
func (s Style) Segment() []byte {
	block := byte(cmp.Or(s.LogBlock, 6) - 2)
	return Segment(COD, len(s.Precincts) > 0, byte(s.Order), uint16(max(s.Layers, 1)), []byte{0, byte(s.Levels), block, block, 0, 1}, s.Precincts)
}

// Blank describes a gray image with no coded sample, whose headers may claim what no encoder could finish.
type Blank struct {
	X0, Y0, Width, Height uint32
	TileX0, TileY0        uint32
	TileWidth, TileHeight uint32 // 0 is enough for the image.
	Components            int    // 0 is 1.
	DX, DY                byte   // Of each component but the first. 0 is 1.
	Style
	MainSegments, TileSegments []byte
	Packets                    int // How many each tile has, of a byte each. 0 is 1.
}

// Codestream returns the file.
func (b Blank) Codestream() []byte {
	x1, y1, components := b.X0+b.Width, b.Y0+b.Height, max(b.Components, 1)
	tileWidth, tileHeight := cmp.Or(b.TileWidth, x1), cmp.Or(b.TileHeight, y1)
	size := Segment(SIZ, uint16(0), []uint32{x1, y1, b.X0, b.Y0, tileWidth, tileHeight, b.TileX0, b.TileY0},
		uint16(components), []byte{7, 1, 1}, bytes.Repeat([]byte{7, max(b.DX, 1), max(b.DY, 1)}, components-1))
	file := slices.Concat([]byte{0xff, 0x4f}, size, b.Style.Segment(), Segment(QCD, bytes.Repeat([]byte{0x40}, 3*b.Levels+2)), b.MainSegments)
	for tile := range int(((x1-b.TileX0-1)/tileWidth + 1) * ((y1-b.TileY0-1)/tileHeight + 1)) {
		file = append(file, TilePart(tile, 0, b.TileSegments, bytes.Repeat([]byte{0x80}, max(b.Packets, 1)))...)
	}
	return append(file, End...)
}
