package codecs

import (
	"bytes"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

func TestEveryKindOfPNGEqualsGosDecoder(t *testing.T) {
	decoder := fixture.New(t, pngDecoder)
	random := pictures.Noise(256, 1, true).Pix
	for colourType, depths := range map[byte][]byte{0: {1, 2, 4, 8, 16}, 2: {8, 16}, 3: {1, 2, 4, 8}, 4: {8, 16}, 6: {8, 16}} {
		for _, depth := range depths {
			var palette []byte
			if colourType == 3 {
				palette = pictures.Chunk("PLTE", random[:3<<depth])
			}
			transparencies := [][]byte{nil}
			// The first pixel is the first noise, unfiltered, so these keys match something.
			if key := map[byte][]byte{0: {0, 1}, 2: {0, random[0], 0, random[1], 0, random[2]}, 3: {0, 99}}[colourType]; key != nil {
				transparencies = append(transparencies, pictures.Chunk("tRNS", key))
			}
			for _, transparency := range transparencies {
				for i, size := range append(oddSizes, oddSizes...) {
					file := pictures.RawPNG(size[0], size[1], colourType, depth, i < len(oddSizes), palette, transparency)
					// Go drops the low byte of a 16-bit sample, and we round.
					samePicture(t, decode(t, decoder, file, nil), pictures.Copy(fixture.Must(png.Decode(bytes.NewReader(file)))), int(depth/16), colourType, depth, i, transparency)
				}
			}
		}
	}
}

func TestPNGAsPeopleHaveIt(t *testing.T) {
	decoder := fixture.New(t, pngDecoder)
	with := func(chunks ...[]byte) []byte { return pictures.RawPNG(9, 9, 2, 8, false, chunks...) }
	clean, text := with(), pictures.Chunk("tEXt", []byte("Title\x00x"))
	want := decoder.Output(clean, nil)
	for name, file := range map[string][]byte{
		"gamma, text and animation chunks": with(pictures.PNGNumbers("gAMA", 45455), text, pictures.Chunk("acTL", make([]byte, 8))),
		"text with a wrong checksum":       with(patch(text, len(text)-4, 0)),
		"a broken profile":                 with(pictures.Chunk("iCCP", []byte("p\x00\x00junk"))),
		"a large private chunk":            with(pictures.Chunk("prVt", make([]byte, 9<<20))),
		"bytes after the end":              slices.Concat(clean, []byte("\r\n")),
	} {
		sameBytes(t, decoder.Output(file, nil), want, name)
	}
	decoder.Rejects("malformed", patch(clean, len(clean)-16, 0), nil)
}

// Runs of one filter and mixtures take different loops, and each has edges at the first and last few columns and rows.
func TestPNGKernelsEqualLibpngForAnyFilters(t *testing.T) {
	decoders, random := newTwins(t, pngDecoder), rand.New(rand.NewPCG(3, 3))
	kinds := [][3]int{{0, 1, 1}, {0, 2, 1}, {0, 4, 1}, {0, 8, 1}, {0, 16, 1}, {2, 8, 3}, {2, 16, 3}, {3, 2, 1}, {3, 8, 1}, {4, 8, 2}, {4, 16, 2}, {6, 8, 4}, {6, 16, 4}}
	for round := range 40 * len(kinds) {
		kind, width, height := kinds[round%len(kinds)], 1+random.IntN(70), 1+random.IntN(50)
		filters := [][]byte{{0, 1, 2, 3, 4}, {4}, {3}, {0, 1, 2}, {2, 2, 2, 4}}[random.IntN(5)]
		// Few values give Paeth's ties, and pixels that equal the key.
		values := []int{1, 2, 256}[random.IntN(3)]
		noise := func(count int) (bytes []byte) {
			for range count {
				bytes = append(bytes, byte(random.IntN(values)))
			}
			return bytes
		}
		var rows, palette []byte
		for range height {
			rows = append(append(rows, filters[random.IntN(len(filters))]), noise((width*kind[1]*kind[2]+7)/8)...)
		}
		transparency := pictures.Chunk("tRNS", noise(2*kind[2]*random.IntN(2)))
		if kind[0] == 3 {
			palette = pictures.Chunk("PLTE", pictures.Noise(256, 1, true).Pix[:3+3*random.IntN(256)])
		}
		file := pngOf(uint64(width), uint64(height), byte(kind[0]), byte(kind[1]), 0, palette, transparency, pictures.Chunk("IDAT", pictures.Deflate(rows)))
		if !decoders.agree(t, file, qip.Uniforms{"rgba": []string{"0", "1"}[round%2]}, round, kind) {
			t.Errorf("round %d was rejected", round)
		}
		decoders.agree(t, damaged(random, file), lenientPNG, round, kind)
	}
}

func TestPNGRowsStreamToTheResizer(t *testing.T) {
	decoder := fixture.New(t, pngDecoder+".growing")
	decoder.Output(pngOf(6000, 4000, 0, 1, 0, zerosIDAT(751*4000)), qip.Uniforms{"width": "800"})
	if peak := decoder.Counter("peak_bytes"); peak > 8<<20 {
		t.Errorf("it allocated %d bytes", peak)
	}
}
