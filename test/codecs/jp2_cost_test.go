package codecs

import (
	"bytes"
	"image/color"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

// progressions makes a POC marker that says the same as many times as OpenJPEG allows.
func progressions(order byte, layers uint16, resolutions byte) []byte {
	return jp2.Segment(jp2.POC, bytes.Repeat([]byte{0, 0, byte(layers >> 8), byte(layers), resolutions, 8, order}, 31))
}

func TestJP2ThatClaimsFarMoreThanItHoldsIsRefused(t *testing.T) {
	smallPrecincts := jp2.Style{Levels: 1, Layers: 1000, Precincts: []byte{0x22, 0x22}}
	var tables [][]byte
	for i := range uint16(4) {
		tables = append(tables, jp2.Segment(jp2.MCT, []uint16{0, 1 + i, 0}, make([]byte, 15000)))
	}
	// One resolution has the narrowest precincts, and another the lowest.
	crossed := jp2.Style{Order: jp2.PCRL, Levels: 2, Precincts: []byte{0xff, 0xf1, 0x1f}}
	for name, c := range map[string]struct {
		jp2.Blank
		reduce string
	}{
		"layers of small precincts": {Blank: jp2.Blank{Width: 512, Height: 512, Components: 3, Style: smallPrecincts, Packets: 960}},
		"the same in a tile header": {Blank: jp2.Blank{Width: 512, Height: 512, Components: 3, TileSegments: smallPrecincts.Segment()}},
		"layers":                    {Blank: jp2.Blank{Width: 8, Height: 8, Components: 4, Style: jp2.Style{Levels: 32, Layers: 65535}}},
		"layers in each tile":       {Blank: jp2.Blank{Width: 16, Height: 16, TileWidth: 1, TileHeight: 1, Style: jp2.Style{Layers: 65535}}},
		"layers of small blocks":    {Blank: jp2.Blank{Width: 512, Height: 512, Style: jp2.Style{Layers: 999, LogBlock: 2}, Packets: 999}},
		"a precinct for each pixel": {Blank: jp2.Blank{Width: 512, Height: 512, Style: jp2.Style{Precincts: []byte{0}}}},
		"positions":                 {Blank: jp2.Blank{Width: 1024, Height: 1024, Components: 4, Style: crossed}},
		"progressions by layer":     {Blank: jp2.Blank{Width: 8, Height: 8, Style: jp2.Style{Layers: 30000}, MainSegments: progressions(jp2.LRCP, 30000, 255)}},
		"progressions by position":  {Blank: jp2.Blank{Width: 512, Height: 512, Style: jp2.Style{Precincts: []byte{0x33}}, TileSegments: progressions(jp2.RPCL, 1, 255)}},
		"resolutions in each tile":  {Blank: jp2.Blank{Width: 32, Height: 32, TileWidth: 2, TileHeight: 2, Components: 4, Style: jp2.Style{Levels: 32}}},
		"rows of tiles":             {Blank: jp2.Blank{Width: 1, Height: 20000, TileHeight: 1}},
		"a table for each tile":     {Blank: jp2.Blank{Width: 64, Height: 64, TileWidth: 1, TileHeight: 1, MainSegments: slices.Concat(tables...)}},
		"a huge picture, reduced":   {jp2.Blank{Width: 1 << 20, Height: 1 << 20, Style: jp2.Style{Levels: 16}}, "16"},
		"one column":                {Blank: jp2.Blank{Width: 1, Height: 16_000_000, Style: jp2.Style{Levels: 5}}},
		"a tile for each column":    {Blank: jp2.Blank{Width: 2000, Height: 2000, TileWidth: 1}},
	} {
		t.Run(name, func(t *testing.T) {
			pair, uniforms := newTwins(t, jp2Decoder), qip.Uniforms{}
			if c.reduce != "" {
				uniforms["reduce"] = c.reduce
			}
			pair.tuned.Rejects("unsupported", c.Codestream(), uniforms)
			pair.reference.Rejects("unsupported", c.Codestream(), uniforms)
			// Only the reference build has all its records in the arena.
			if peak := pair.reference.Counter("peak_bytes"); c.TileWidth|c.TileHeight == 0 && peak > 1<<20 {
				t.Errorf("it took %d bytes first", peak)
			}
		})
	}
}

func TestJP2WithEndlessChannelDefinitionsIsRefused(t *testing.T) {
	definitions := jp2.Box("cdef", uint16(65535), slices.Repeat([]uint16{0, 0, 2, 1, 0, 3, 2, 0, 1}, 65535/3))
	file := jp2.Of(pictures.Scene(4, 4), 0, 1, 2).File(jp2.Coding{}, jp2.Colour(16), definitions)
	fixture.New(t, jp2Decoder).Rejects("unsupported", file, nil)
}

// A blank picture has the fewest bytes with which to pay for its headers.
func TestUnusualJP2IsWithinTheLimits(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder)
	for name, blank := range map[string]jp2.Blank{
		"999 layers":             {Width: 512, Height: 512, Components: 3, Style: jp2.Style{Levels: 5, Layers: 999}, Packets: 999 * 18},
		"50 layers, all lost":    {Width: 2000, Height: 2000, Components: 3, Style: jp2.Style{Levels: 2, Layers: 50, LogBlock: 5, Precincts: []byte{0x77, 0x77, 0x77}}},
		"the smallest blocks":    {Width: 1024, Height: 1024, Components: 4, Style: jp2.Style{Levels: 5, LogBlock: 2}, Packets: 24},
		"the smallest precincts": {Width: 256, Height: 256, Style: jp2.Style{Order: jp2.RPCL, Precincts: []byte{0}}, Packets: 256 * 256},
		"32 levels in each tile": {Width: 512, Height: 512, TileWidth: 32, TileHeight: 32, Components: 3, Style: jp2.Style{Levels: 32}, Packets: 18},
		"small tiles":            {Width: 512, Height: 512, TileWidth: 8, TileHeight: 8, Components: 4, Style: jp2.Style{Levels: 3}, Packets: 16},
		"a tile for each row":    {Width: 1000, Height: 4000, TileHeight: 1, Components: 3, Packets: 3},
		"progressions":           {Width: 512, Height: 512, Components: 3, Style: jp2.Style{Levels: 5, Layers: 20}, MainSegments: progressions(jp2.CPRL, 20, 33), Packets: 360},
		"one row":                {Width: 4_000_000, Height: 1, Style: jp2.Style{Levels: 5}},
		"the longest column":     {Width: 1, Height: 1 << 20, Style: jp2.Style{Levels: 5}},
	} {
		t.Run(name, func(t *testing.T) {
			gray := color.NRGBA{128, 128, 128, 255}
			if blank.Components == 4 {
				gray.A = 128
			}
			want := pictures.Paint(int(blank.Width), int(blank.Height), func(int, int) color.NRGBA { return gray })
			samePicture(t, decode(t, decoder.In(t), blank.Codestream(), nil), want, 0)
		})
	}
	decoder.Output(jp2.Blank{Width: 16, Height: 1<<20 + 1}.Codestream(), nil)
	decoder.Rejects("unsupported", jp2.Blank{Width: 15, Height: 1<<20 + 1}.Codestream(), nil)
	decoder.Output(jp2.Blank{Width: 20000, Height: 20000, Style: jp2.Style{Levels: 6, Layers: 10}}.Codestream(), qip.Uniforms{"reduce": "6"})
}

func TestJP2IsRefusedFromItsHeaders(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder)
	file := jp2.Blank{Width: 5000, Height: 5000, Components: 3, Style: jp2.Style{Levels: 5}, Packets: 18}.Codestream()
	decoder.Rejects("too_many_pixels", file, qip.Uniforms{"max_pixels": "24999999"})
	decoder.Rejects("too_many_pixels", file, qip.Uniforms{"max_pixels": "24648", "reduce": "5"})
	for size := range len(file) {
		decoder.Rejects("malformed", file[:size], nil)
	}
	if peak := decoder.Counter("peak_bytes"); peak > 0 {
		t.Errorf("it took %d bytes first", peak)
	}
	decoder.Output(file, qip.Uniforms{"max_pixels": "24649", "reduce": "5"})
}
