package codecs

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

var jp2Rounds = flag.Int("jp2_rounds", 300, "how many seeded files the JPEG 2000 decoder is compared on")

func jp2Choice[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomJP2Image(r *rand.Rand) *jp2.Image {
	side := func() int32 { return 1 + r.Int32N(jp2Choice[int32](r, 4, 20, 80, 150)) }
	x, y := jp2Choice(r, 0, 0, r.Int32N(20)), jp2Choice(r, 0, 0, r.Int32N(20))
	m := &jp2.Image{Grid: jp2.Grid{X0: x, Y0: y, X1: x + side(), Y1: y + side()}}
	s := jp2.Sampling{DX: 1, DY: 1, Precision: jp2Choice[int32](r, 8, 8, 8, 8, 1, 5, 12, 16, 23), Signed: jp2Choice[int32](r, 0, 0, 0, 1)}
	chromaX, chromaY := jp2Choice[int32](r, 1, 1, 1, 1, 2, 3), jp2Choice[int32](r, 1, 1, 1, 1, 1, 2)
	for i := range jp2Choice(r, 1, 2, 3, 3, 3, 4) {
		s := s
		if i == 1 || i == 2 {
			s.DX, s.DY = chromaX, chromaY
		}
		if r.IntN(10) == 0 {
			s.Precision = 7
		}
		most := int32(1)<<s.Precision - 1
		flat := r.Int32N(most + 1)
		at := jp2Choice(r,
			func(_, _ int32) int32 { return r.Int32N(most + 1) },
			func(_, _ int32) int32 { return r.Int32N(2) * most },
			func(x, y int32) int32 { return (x + y) % 2 * most },
			func(_, _ int32) int32 { return flat },
			func(_, _ int32) int32 { return min(most, flat+r.Int32N(50)/49*r.Int32N(most+1)) },
			func(x, y int32) int32 { return (x*x/16 + 3*y + r.Int32N(4)) & most },
		)
		m.Add(s, func(x, y int32) int32 { return at(x, y) - s.Signed<<(s.Precision-1) })
	}
	return m
}

func randomJP2Coding(r *rand.Rand) jp2.Coding {
	block := jp2Choice(r, [2]int{}, [2]int{}, [2]int{4, 4}, [2]int{32, 16}, [2]int{4, 1024}, [2]int{1024, 4}, [2]int{8, 64})
	return jp2.Coding{Levels: r.IntN(6), Tile: jp2Choice(r, 0, 0, 0, 21, 33, 64), Ratio: jp2Choice(r, 0, 0, 0, 1, 3, 20), Details: jp2.Details{
		Style:      jp2Choice(r, 0, r.IntN(64)),
		BlockWidth: block[0], BlockHeight: block[1],
		Precinct:          jp2Choice(r, 0, 0, 0, 4, 32),
		Layers:            jp2Choice(r, 0, 0, 3),
		Progression:       r.IntN(5),
		Parts:             jp2Choice[int](r, 0, 0, 'R', 'L', 'C'),
		ROIShift:          jp2Choice(r, 0, 0, 0, 0, 0, r.IntN(12)),
		NoColourTransform: jp2Choice(r, 0, 0, 0, 1),
		Resolutions:       jp2Choice(r, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2),
	}}
}

// damageJP2 changes a few bytes of the headers or of the data. After 0xff, a byte from 0x80 to 0x8f has a carry.
func damageJP2(r *rand.Rand, file []byte) []byte {
	file = slices.Clone(file)
	data := bytes.Index(file, []byte{0xff, 0x93})
	for range 1 + r.IntN(3) {
		switch at := data + r.IntN(len(file)-data-1); r.IntN(4) {
		case 0:
			// Past the high bytes of the sizes, since large images are slow.
			file[data-r.IntN(data-bytes.Index(file, []byte{0xff, 0x51})-38)] ^= 1 << r.IntN(jp2Choice(r, 2, 8))
		case 1:
			copy(file[at:], []byte{0xff, byte(0x7c + r.IntN(24))})
		default:
			file[at] = byte(r.Uint32())
		}
	}
	return file
}

func TestJP2KernelsMatchTheReference(t *testing.T) {
	pair := newTwins(t, jp2Decoder)
	whole, damaged := 0, 0
	for seed := range *jp2Rounds {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		m, coding := randomJP2Image(r), randomJP2Coding(r)
		file, err := m.TryEncode(coding)
		if err != nil {
			continue
		}
		for try := range 8 {
			uniforms := qip.Uniforms{"rgba": jp2Choice(r, "0", "1"), "reduce": jp2Choice(r, "0", "0", "0", "1", "3")}
			if try == 0 && pair.agree(t, file, uniforms, seed, m.Grid, coding) {
				whole++
			} else if try > 0 && pair.agree(t, damageJP2(r, file), uniforms, seed, "damaged", try, m.Grid, coding) {
				damaged++
			}
		}
	}
	if t.Logf("%d whole and %d damaged files decoded", whole, damaged); whole < *jp2Rounds/2 || damaged < *jp2Rounds {
		t.Error("that is too few")
	}
}

func TestDamagedHTJ2KMatchesTheReference(t *testing.T) {
	pair, file := newTwins(t, jp2Decoder), fixture.Must(os.ReadFile(fixture.Path("scene.j2c")))
	for seed := range *jp2Rounds {
		pair.agree(t, damageJP2(rand.New(rand.NewPCG(uint64(seed), 0)), file), nil, seed)
	}
}

// The small build cuts these images into panels.
func TestJP2PanelsMatchTheReference(t *testing.T) {
	pair := twins{fixture.New(t, jp2Decoder+".1mp"), fixture.New(t, jp2Decoder+".reference")}
	wide := jp2.Of(pictures.Cutout(7001, 70), 0, 1, 2, 3)
	for _, m := range []*jp2.Image{wide, subsampled(jp2.Grid{X0: 1, X1: 14000, Y1: 70}, 3, 2)} {
		for _, coding := range []jp2.Coding{{Levels: 5}, {Levels: 3, Ratio: 8}, {Levels: 2, Tile: 1001}} {
			if !pair.agree(t, m.Encode(coding), nil, coding) {
				t.Errorf("%+v is rejected", coding)
			}
		}
	}
}

// No encoder writes these, but OpenJPEG reads them.
func TestOddJP2ColourTransformsMatchTheReference(t *testing.T) {
	pair := newTwins(t, jp2Decoder)
	ramp := func(x, y int32) int32 { return (x*x + 7*y) % 256 }
	plane := func(dx, dy int32) jp2.Sampling { return jp2.Sampling{DX: dx, DY: dy, Precision: 8} }
	grid := jp2.Grid{X1: 40, Y1: 24}
	for _, ratio := range []int{0, 2} {
		skewed := (&jp2.Image{Grid: grid}).Add(plane(2, 1), ramp).Add(plane(1, 2), ramp).Add(plane(2, 1), ramp).
			Encode(jp2.Coding{Levels: 2, Ratio: ratio})
		skewed[bytes.Index(skewed, []byte{0xff, 0x52})+8] = 1

		// A COC marker gives the second component the other wavelet.
		mixed := subsampled(grid, 1, 1).Encode(jp2.Coding{Levels: 2, Ratio: ratio})
		cod := bytes.Index(mixed, []byte{0xff, 0x52})
		mixed = slices.Insert(mixed, cod+14, slices.Concat([]byte{0xff, 0x53, 0, 9, 1, 0}, mixed[cod+9:cod+13], []byte{mixed[cod+13] ^ 1})...)

		for name, file := range map[string][]byte{"skewed": skewed, "mixed": mixed} {
			if !pair.agree(t, file, nil, name, ratio) {
				t.Errorf("%s, at ratio %d, is rejected", name, ratio)
			}
		}
	}
}
