package codecs

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

func TestJP2Conformance(t *testing.T) {
	index := string(fixture.Must(os.ReadFile(fixture.PublicFile(t, "jpeg2000-conformance/index.tsv"))))
	// These have components beyond the colours that cannot be alpha.
	noPicture := []string{"p0_06.j2k", "p0_13.j2k", "p1_03.j2k", "p1_07.j2k"}
	decoder := fixture.New(t, jp2Decoder)
	for _, line := range strings.Split(strings.TrimSpace(index), "\n")[1:] {
		name, _, _ := strings.Cut(line, "\t")
		t.Run(name, func(t *testing.T) {
			file := fixture.Must(os.ReadFile(fixture.PublicFile(t, "jpeg2000-conformance/"+name)))
			if slices.Contains(noPicture, name) {
				decoder.In(t).Rejects("unsupported", file, nil)
				return
			}
			want := jp2.Decode(file, 0)
			if strings.Contains(line, "e-sRGB") {
				want.ClipToSRGB()
			}
			samePicture(t, decode(t, decoder.In(t), file, nil), want.Picture(), strings.Count(line, "9/7"))
		})
	}
}

func TestJP2KeepsEveryPixel(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder)
	scene, cutout := pictures.Scene(300, 70), pictures.Cutout(300, 70)
	for _, coding := range []jp2.Coding{{}, {Levels: 5}, {Levels: 2, Tile: 16}} {
		samePicture(t, decode(t, decoder, jp2.Of(scene, 0, 1, 2).File(coding, jp2.Colour(16)), nil), scene, 0, coding)
		samePicture(t, decode(t, decoder, jp2.Of(cutout, 0, 1, 2, 3).Encode(coding), nil), cutout, 0, coding)
	}
	samePicture(t, decode(t, decoder, fixture.Must(os.ReadFile(fixture.Path("scene.j2c"))), nil), pictures.Scene(45, 27), 0, "HTJ2K")
}

func TestJP2NeverHoldsAWholePlane(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder)
	for _, tile := range []int{0, 64} {
		decoder.Output(jp2.Of(pictures.Scene(1024, 1024), 0, 1, 2).Encode(jp2.Coding{Levels: 3, Tile: tile}), nil)
		if peak, plane := decoder.Counter("peak_bytes"), uint32(4<<20); peak > plane {
			t.Errorf("with tiles of %d, the peak is %d bytes, and one plane is %d", tile, peak, plane)
		}
	}
}

func TestJP2Reduce(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder)
	for _, ratio := range []int{0, 10} {
		file := subsampled(jp2.Grid{X0: 3, Y0: 5, X1: 140, Y1: 90}, 2, 2).Encode(jp2.Coding{Levels: 3, Tile: 64, Ratio: ratio})
		for _, reduce := range []int{0, 1, 2, 3, 4, 99} {
			got := decode(t, decoder, file, qip.Uniforms{"reduce": fmt.Sprint(reduce)})
			samePicture(t, got, jp2.Decode(file, min(reduce, 3)).Picture(), min(ratio, 1), ratio, reduce)
		}
	}
}

// A sample that no tile covers would be 0, and not gray.
func TestReducedJP2HasNoEdgeThatTheImageLacks(t *testing.T) {
	pair, r := newTwins(t, jp2Decoder), rand.New(rand.NewPCG(1, 1))
	for range 400 {
		blank := jp2.Blank{
			X0: r.Uint32N(20), Y0: r.Uint32N(20), Width: 1 + r.Uint32N(jp2Choice[uint32](r, 9, 60)), Height: 1 + r.Uint32N(jp2Choice[uint32](r, 9, 60)),
			Components: 3, DX: jp2Choice[byte](r, 1, 1, 2, 3), DY: jp2Choice[byte](r, 1, 2), Style: jp2.Style{Levels: 4, Order: r.IntN(5)}, Packets: 15,
		}
		if r.IntN(3) > 0 {
			blank.TileX0, blank.TileY0 = r.Uint32N(blank.X0+1), r.Uint32N(blank.Y0+1)
			blank.TileWidth, blank.TileHeight = blank.X0-blank.TileX0+1+r.Uint32N(20), blank.Y0-blank.TileY0+1+r.Uint32N(20)
		}
		var want *image.NRGBA
		for reduce := range 6 {
			side := func(start, size uint32) int { return int(start+size-1)>>reduce - (int(start)-1)>>reduce }
			// It stops at the last resolution, and where the image would vanish.
			if width, height := side(blank.X0, blank.Width), side(blank.Y0, blank.Height); reduce <= blank.Levels && width*height > 0 {
				want = pictures.Paint(width, height, func(int, int) color.NRGBA { return color.NRGBA{128, 128, 128, 255} })
			}
			for _, decoder := range []fixture.Component{pair.tuned, pair.reference} {
				samePicture(t, decode(t, decoder, blank.Codestream(), qip.Uniforms{"reduce": fmt.Sprint(reduce)}), want, 0, blank, reduce)
			}
		}
	}
}

func TestJP2MayHaveMorePartsThanItsIndexLists(t *testing.T) {
	pair, scene := newTwins(t, jp2Decoder), pictures.Scene(45, 27)
	header, rest, _ := bytes.Cut(jp2.Of(scene, 0, 1, 2).Encode(jp2.Coding{Levels: 2}), []byte{0xff, 0x90})
	data := rest[12 : len(rest)-2]
	for _, count := range []int{2, 3, 10, 40, 255} {
		var parts [][]byte
		for i := range count {
			parts = append(parts, jp2.TilePart(0, i, nil, data[i*len(data)/count:(i+1)*len(data)/count]))
		}
		index := jp2.Segment(jp2.TLM, []byte{0, 0x50, 0}, uint32(len(parts[0])))
		file := slices.Concat(header, index, slices.Concat(parts...), jp2.End)
		for _, decoder := range []fixture.Component{pair.tuned, pair.reference} {
			samePicture(t, decode(t, decoder, file, nil), scene, 0, count)
		}
	}
}

func TestReportedJP2Files(t *testing.T) {
	read := func(name string) []byte { return fixture.Must(os.ReadFile(fixture.PublicFile(t, "reported/"+name))) }
	pair := newTwins(t, jp2Decoder)
	for _, decoder := range []fixture.Component{pair.tuned, pair.reference} {
		decoder.Rejects("unsupported", read("jp2-1000-layers.j2k"), nil)
		samePicture(t, decode(t, decoder, read("jp2-tlm-extra-parts.j2c"), nil), pictures.Scene(45, 27), 0)
		gray := decode(t, decoder, read("jp2-reduce-offset.j2k"), nil).NRGBAAt(0, 0)
		want := pictures.Paint(4, 4, func(int, int) color.NRGBA { return gray })
		samePicture(t, decode(t, decoder, read("jp2-reduce-offset.j2k"), qip.Uniforms{"reduce": "1"}), want, 0)
	}
}

func subsampled(grid jp2.Grid, dx, dy int32) *jp2.Image {
	m := &jp2.Image{Grid: grid}
	m.Add(jp2.Sampling{DX: 1, DY: 1, Precision: 8}, func(x, y int32) int32 { return 60 + (x*7+y*3)%130 })
	m.Add(jp2.Sampling{DX: dx, DY: dy, Precision: 8}, func(x, y int32) int32 { return 90 + (x*11+y*5)%80 })
	return m.Add(jp2.Sampling{DX: dx, DY: dy, Precision: 8}, func(x, y int32) int32 { return 170 - (x*3+y*13)%80 })
}

func TestSubsampledJP2IsRightUpToEveryEdge(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder)
	for _, size := range [][2]int32{{1, 1}, {3, 5}, {17, 9}, {300, 3}} {
		for origin := range int32(4) {
			for _, step := range [][2]int32{{2, 2}, {2, 1}, {3, 4}} {
				grid := jp2.Grid{X0: origin & 1, Y0: origin >> 1, X1: origin&1 + size[0], Y1: origin>>1 + size[1]}
				m := subsampled(grid, step[0], step[1])
				t.Run(fmt.Sprint(size, origin, step), func(t *testing.T) {
					samePicture(t, decode(t, decoder.In(t), m.File(jp2.Coding{}, jp2.Colour(18)), nil), m.Picture(), 0)
				})
			}
		}
	}
}

func TestSubsampledGrayHasOnePixelASample(t *testing.T) {
	m := (&jp2.Image{Grid: jp2.Grid{X1: 9, Y1: 6}}).Add(jp2.Sampling{DX: 2, DY: 2, Precision: 8}, func(x, y int32) int32 { return 10*x + y })
	want := pictures.Paint(5, 3, func(x, y int) color.NRGBA { v := uint8(20*x + 2*y); return color.NRGBA{v, v, v, 255} })
	samePicture(t, decode(t, fixture.New(t, jp2Decoder), m.Encode(jp2.Coding{}), nil), want, 0)
}

func TestJP2RampsRunFromBlackToWhite(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder)
	for _, precision := range []int32{1, 4, 8, 12, 16, 24} {
		for signed := range int32(2) {
			most := int64(1)<<precision - 1
			value := func(x int) int64 { return int64(x) * most / 299 }
			m := (&jp2.Image{Grid: jp2.Grid{X1: 300, Y1: 4}}).Add(jp2.Sampling{DX: 1, DY: 1, Precision: precision, Signed: signed},
				func(x, _ int32) int32 { return int32(value(int(x))) - signed<<(precision-1) })
			want := pictures.Paint(300, 4, func(x, _ int) color.NRGBA {
				v := uint8((value(x)*255 + most/2) / most)
				return color.NRGBA{v, v, v, 255}
			})
			samePicture(t, decode(t, decoder, m.File(jp2.Coding{}, jp2.Colour(17)), nil), want, 0, precision, signed)
		}
	}
}

func TestJP2Palettes(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder)
	for _, precision := range []int32{4, 8} {
		count := int32(1) << precision
		colours := pictures.Noise(int(count), 1, false)
		m := (&jp2.Image{Grid: jp2.Grid{X1: count, Y1: 1}}).Add(jp2.Sampling{DX: 1, DY: 1, Precision: precision}, func(x, _ int32) int32 { return x })
		entries := pictures.PPM(colours)
		file := m.File(jp2.Coding{}, jp2.Colour(16), jp2.Box("pclr", uint16(count), []byte{3, 7, 7, 7}, entries[len(entries)-3*int(count):]),
			jp2.Box("cmap", []byte{0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 2}))
		samePicture(t, decode(t, decoder, file, nil), colours, 0, precision)
	}
}

func TestJP2ChannelDefinitions(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder)
	cutout := pictures.Cutout(60, 20)
	for name, c := range map[string]struct {
		stored []int
		space  uint32
		cdef   []uint16 // the count, and then channel, type and colour for each
		want   func(color.NRGBA) color.NRGBA
	}{
		"RGBA":           {[]int{0, 1, 2, 3}, 16, []uint16{4, 0, 0, 1, 1, 0, 2, 2, 0, 3, 3, 1, 0}, func(p color.NRGBA) color.NRGBA { return p }},
		"ABGR":           {[]int{3, 2, 1, 0}, 16, []uint16{4, 0, 1, 0, 1, 0, 3, 2, 0, 2, 3, 0, 1}, func(p color.NRGBA) color.NRGBA { return p }},
		"GBAR":           {[]int{1, 2, 3, 0}, 16, []uint16{4, 3, 0, 1, 2, 1, 0, 0, 0, 2, 1, 0, 3}, func(p color.NRGBA) color.NRGBA { return p }},
		"alpha and gray": {[]int{3, 0}, 17, []uint16{2, 0, 1, 0, 1, 0, 1}, func(p color.NRGBA) color.NRGBA { return color.NRGBA{p.R, p.R, p.R, p.A} }},
		"one of no use":  {[]int{0, 1, 2, 3}, 16, []uint16{4, 0, 0, 1, 1, 0, 2, 2, 0, 3, 3, 0xffff, 0xffff}, func(p color.NRGBA) color.NRGBA { return color.NRGBA{p.R, p.G, p.B, 255} }},
	} {
		file := jp2.Of(cutout, c.stored...).File(jp2.Coding{}, jp2.Colour(c.space), jp2.Box("cdef", c.cdef))
		samePicture(t, decode(t, decoder, file, nil), pictures.Paint(60, 20, func(x, y int) color.NRGBA { return c.want(cutout.NRGBAAt(x, y)) }), 0, name)
	}
}

func TestJP2ColourSpaces(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder)
	solid := func(precision, signed int32, values ...int32) *jp2.Image {
		m := &jp2.Image{Grid: jp2.Grid{X1: 4, Y1: 4}}
		for _, value := range values {
			m.Add(jp2.Sampling{DX: 1, DY: 1, Precision: precision, Signed: signed}, func(int32, int32) int32 { return value })
		}
		return m
	}
	premultiplied := jp2.Box("cdef", []uint16{4, 0, 0, 1, 1, 0, 2, 2, 0, 3, 3, 2, 0})
	for want, file := range map[color.NRGBA][]byte{
		{254, 0, 0, 255}:     solid(8, 0, 76, 85, 255).File(jp2.Coding{}, jp2.Colour(18)),
		{128, 128, 128, 255}: solid(12, 1, 0, 0, 0).File(jp2.Coding{}, jp2.Colour(18)),
		{100, 83, 189, 255}:  solid(8, 1, -28, 50, 0).File(jp2.Coding{}, jp2.Colour(24)),
		{0, 204, 102, 255}:   solid(8, 0, 255, 0, 127, 51).File(jp2.Coding{}, jp2.Colour(12)),
		{0, 100, 255, 255}:   solid(16, 0, 9000, 24576+100<<7, 65535).File(jp2.Coding{}, jp2.Colour(20)),
		{0, 255, 255, 9}:     solid(8, 0, 255, 0, 0, 0, 9).File(jp2.Coding{}, jp2.Colour(12)),
		{255, 100, 0, 51}:    solid(8, 0, 51, 20, 0, 51).File(jp2.Coding{}, jp2.Colour(16), premultiplied),
	} {
		samePicture(t, decode(t, decoder, file, nil), pictures.Paint(4, 4, func(int, int) color.NRGBA { return want }), 0)
	}
	// YCbCr, CMY, CMYK without its black, and CIELab.
	for _, space := range []uint32{3, 11, 12, 14} {
		decoder.Rejects("unsupported", solid(8, 0, 1, 2, 3).File(jp2.Coding{}, jp2.Colour(space)), nil)
	}
}
