package codecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

// jp2Dirtier returns a function that fills the instance's input, output and heap with a byte.
func jp2Dirtier(t *testing.T, decoder fixture.Component) func(fill byte) {
	blank := jp2.Blank{Width: 1, Height: 1}.Codestream()
	decoder.Output(blank, nil)
	outputAddress := uint32(fixture.Must(decoder.Call(t.Context(), "render", uint64(len(blank))))[0] >> 32)
	// OpenJPEG copies a header box before it finds the fault in it. This one is too large for the 1 MP build's output.
	const size = 5_200_000
	file := jp2.Wrap(blank, jp2.Box("free", make([]byte, size)))
	content := file[bytes.Index(file, []byte("free"))+4:][:size]
	return func(fill byte) {
		copy(content, bytes.Repeat([]byte{fill}, size))
		decoder.Rejects("malformed", file, nil)
		if peak := decoder.Counter("peak_bytes"); peak < size {
			t.Fatalf("only %d bytes of the heap are dirty", peak)
		}
		copy(fixture.Must(decoder.View(outputAddress, 4<<20)), content)
	}
}

// withoutPackets empties one tile-part, or takes the end off its data.
func withoutPackets(r *rand.Rand, file []byte) []byte {
	parts := bytes.Split(file[:len(file)-2], []byte{0xff, jp2.SOT, 0, 10})
	at := 1 + r.IntN(len(parts)-1)
	header := bytes.Index(parts[at], []byte{0xff, 0x93}) + 2
	size := jp2Choice(r, 8, header, header+1, header+r.IntN(len(parts[at])-header+1))
	part := slices.Clone(parts[at][:min(size, len(parts[at]))])
	binary.BigEndian.PutUint32(part[2:], uint32(4+len(part)))
	parts[at] = part
	return append(bytes.Join(parts, []byte{0xff, jp2.SOT, 0, 10}), jp2.End...)
}

func incompleteJP2Files(r *rand.Rand) (files [][]byte) {
	highThroughput := fixture.Must(os.ReadFile(fixture.Path("scene.j2c")))
	palette := slices.Concat(jp2.Box("pclr", uint16(2), []byte{3, 7, 7, 7, 1, 2, 3, 4, 5, 6}), jp2.Box("cmap", []byte{0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 2}))
	indexed := jp2.Of(pictures.Scene(40, 20), 0).File(jp2.Coding{Levels: 2, Tile: 16}, jp2.Colour(16), palette)
	tiled := jp2.Of(pictures.Scene(40, 20), 0, 1, 2).Encode(jp2.Coding{Levels: 2, Tile: 16})
	files = [][]byte{highThroughput, indexed}
	for range *jp2Rounds / 6 {
		if file, err := randomJP2Image(r).TryEncode(randomJP2Coding(r)); err == nil {
			files = append(files, file, damageJP2(r, file), withoutPackets(r, file), withoutPackets(r, file))
		}
		files = append(files, damageJP2(r, highThroughput), damaged(r, indexed), withoutPackets(r, tiled))
	}
	return files
}

func TestUsedJP2DecoderGivesWhatAFreshOneDoes(t *testing.T) {
	files := incompleteJP2Files(rand.New(rand.NewPCG(1, 2)))
	for _, name := range []string{jp2Decoder + ".1mp", jp2Decoder + ".reference"} {
		r, used, accepted := rand.New(rand.NewPCG(3, 4)), fixture.New(t, name), 0
		dirty := jp2Dirtier(t, used)
		for i, file := range files {
			uniforms := qip.Uniforms{"reduce": jp2Choice(r, "0", "0", "1", "3"), "max_pixels": "1000000"}
			dirty(jp2Choice[byte](r, 0xff, 0x01, 0xa5))
			t.Run(fmt.Sprint(name, i), func(t *testing.T) {
				got, want := used.In(t).Try(file, uniforms), fixture.New(t, name).Try(file, uniforms)
				if !got.Equal(want) {
					t.Errorf("got %v; a fresh instance gave %v", got, want)
				}
				if got.Rejection == nil {
					accepted++
				}
			})
		}
		if t.Logf("%s accepted %d files of %d", name, accepted, len(files)); accepted < len(files)/3 {
			t.Error("that is too few")
		}
	}
}

// The rest of the file is still in the input, where it would complete the cut one.
func TestJP2DecoderReadsNothingPastItsInput(t *testing.T) {
	decoder := fixture.New(t, jp2Decoder)
	file := jp2.Of(pictures.Scene(12, 9), 0, 1, 2).File(jp2.Coding{Levels: 1, Tile: 8}, jp2.Colour(16))
	openEnded := slices.Clone(file)
	clear(openEnded[bytes.LastIndex(file, []byte{0xff, jp2.SOT})+6:][:4])
	for _, whole := range [][]byte{file, openEnded} {
		decoder.Output(whole, nil)
		for size := range len(whole) {
			decoder.Rejects("malformed", whole[:size], nil)
		}
	}
}
