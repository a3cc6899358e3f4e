package pictures

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
)

// PNGNumbers makes a chunk of 32-bit numbers, such as gAMA, cHRM or acTL.
func PNGNumbers(kind string, numbers ...uint32) []byte {
	data, _ := binary.Append(nil, binary.BigEndian, numbers)
	return Chunk(kind, data)
}

// PNGProfile makes an iCCP chunk.
func PNGProfile(profile []byte) []byte {
	return Chunk("iCCP", append([]byte("p\x00\x00"), Deflate(profile)...))
}

// PNGWith puts chunks just after a PNG's header.
func PNGWith(file []byte, chunks ...[]byte) []byte {
	return slices.Concat(file[:33], slices.Concat(chunks...), file[33:])
}

// An APNGFrame is drawn where its picture's bounds say.
type APNGFrame struct {
	Picture         *image.NRGBA
	Disposal, Blend byte
}

// The values of an APNGFrame's Disposal and Blend, other than 0.
const (
	APNGClear   = 1
	APNGRestore = 2
	APNGOver    = 1
)

// An APNG is an animation, or with no frames a still picture, whose rows have no filter.
type APNG struct {
	Default    *image.NRGBA // nil if the first frame is the default image
	Frames     []APNGFrame
	Interlaced bool
	Palette    color.Palette // of color.NRGBA, or nil for RGBA
}

// Stored gives a picture's rows as they are before compression.
func (a APNG) Stored(picture *image.NRGBA) (rows []byte) {
	passes := [][4]int{{0, 0, 1, 1}}
	if a.Interlaced {
		passes = adam7
	}
	for _, p := range passes {
		for y := picture.Rect.Min.Y + p[1]; y < picture.Rect.Max.Y && p[0] < picture.Rect.Dx(); y += p[3] {
			rows = append(rows, 0)
			for x := picture.Rect.Min.X + p[0]; x < picture.Rect.Max.X; x += p[2] {
				if c := picture.NRGBAAt(x, y); a.Palette == nil {
					rows = append(rows, c.R, c.G, c.B, c.A)
				} else {
					rows = append(rows, byte(slices.Index(a.Palette, color.Color(c))))
				}
			}
		}
	}
	return rows
}

func (a APNG) start(size image.Point) []byte {
	header := append(binary.BigEndian.AppendUint64(nil, uint64(size.X)<<32|uint64(size.Y)), 8, 6, 0, 0, 0)
	if a.Interlaced {
		header[12] = 1
	}
	var colours, alphas, chunks []byte
	for _, entry := range a.Palette {
		c := entry.(color.NRGBA)
		colours, alphas = append(colours, c.R, c.G, c.B), append(alphas, c.A)
	}
	if a.Palette != nil {
		header[9], chunks = 3, slices.Concat(Chunk("PLTE", colours), Chunk("tRNS", alphas))
	}
	if a.Frames != nil {
		chunks = append(PNGNumbers("acTL", uint32(len(a.Frames)), 0), chunks...)
	}
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), Chunk("IHDR", header), chunks)
}

// Encode splits each frame after the default image over two chunks.
func (a APNG) Encode() (file []byte) {
	if a.Default != nil {
		file = append(a.start(a.Default.Rect.Size()), Chunk("IDAT", Deflate(a.Stored(a.Default)))...)
	} else {
		file = a.start(a.Frames[0].Picture.Rect.Size())
	}
	sequence := uint32(0)
	add := func(kind string, data []byte) {
		file = append(file, Chunk(kind, append(binary.BigEndian.AppendUint32(nil, sequence), data...))...)
		sequence++
	}
	for i, frame := range a.Frames {
		r, stream := frame.Picture.Rect, Deflate(a.Stored(frame.Picture))
		place, _ := binary.Append(nil, binary.BigEndian, []int32{int32(r.Dx()), int32(r.Dy()), int32(r.Min.X), int32(r.Min.Y)})
		add("fcTL", append(place, 0, 1, 0, 1, frame.Disposal, frame.Blend))
		if i == 0 && a.Default == nil {
			file = append(file, Chunk("IDAT", stream)...)
		} else {
			add("fdAT", stream[:len(stream)/2])
			add("fdAT", stream[len(stream)/2:])
		}
	}
	return append(file, Chunk("IEND", nil)...)
}

// TaggedAPNG is a small file of three frames, with an orientation and colour tags.
func TaggedAPNG() []byte {
	inset := Cutout(9, 5)
	inset.Rect = inset.Rect.Add(image.Pt(4, 3))
	file := APNG{Frames: []APNGFrame{{Picture: Scene(17, 10)}, {inset, APNGClear, APNGOver}, {inset, APNGRestore, APNGOver}}}.Encode()
	return PNGWith(file, Chunk("eXIf", EXIF(6)), Chunk("cICP", []byte{2, 2, 0, 1}), PNGNumbers("gAMA", 55555),
		PNGNumbers("cHRM", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000))
}
