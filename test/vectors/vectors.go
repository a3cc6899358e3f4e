// Package vectors compares two programs that apply SIMD operations to each two vectors of their input.
package vectors

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

const pairs = 900

// edgyVector has lanes of one width, most of them at the edge of some range.
func edgyVector(random *rand.Rand, kind int) (vector []byte) {
	floats := []float64{0, 0.5, 1.5, 2.5, 0.49999997, 1 << 23, 1<<31 - 1, 1 << 31, 1<<31 + 256, 1<<32 - 1, 1 << 32, 1 << 52, 1 << 63, 1e-40, 1e-310, 1e39,
		1 - 1e-12, 1<<24 + 1, 1<<31 - 0.5, 1<<31 + 0.5, 1<<53 - 1, math.Inf(1), math.NaN(), random.Float64() * 1000}
	for len(vector) < 16 {
		float := math.Copysign(floats[random.IntN(len(floats))], random.Float64()-0.5)
		switch kind {
		case 4:
			vector = binary.LittleEndian.AppendUint32(vector, math.Float32bits(float32(float)))
		case 5:
			vector = binary.LittleEndian.AppendUint64(vector, math.Float64bits(float))
		default:
			top := uint64(1) << (8<<kind - 1)
			edges := []uint64{0, 1, top - 1, top, top + 1, math.MaxUint64, random.Uint64N(40), random.Uint64()}
			vector = append(vector, binary.LittleEndian.AppendUint64(nil, edges[random.IntN(len(edges))])[:1<<kind]...)
		}
	}
	return vector
}

// Input is the same pairs of vectors on every call.
func Input() (input []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 2 * pairs {
		input = append(input, edgyVector(random, i/2%6)...)
	}
	return input
}

// Compare reports the first difference of each operation. A line of an output is a name and a
// result, and each pair of Input must have at least `operations` lines.
func Compare(t *testing.T, gotOutput, wantOutput string, operations int) {
	t.Helper()
	got, want := strings.Split(gotOutput, "\n"), strings.Split(wantOutput, "\n")
	if len(got) != len(want) || len(want) < operations*pairs {
		t.Fatalf("got %d lines; want %d, and at least %d", len(got), len(want), operations*pairs)
	}
	input, reported := Input(), map[string]bool{}
	for i, line := range got {
		if name, _, _ := strings.Cut(line, " "); line != want[i] && !reported[name] {
			reported[name] = true
			operands := input[i/(len(want)/pairs)*32:]
			t.Errorf("of %x and %x:\n got %s\nwant %s", operands[:16], operands[16:32], line, want[i])
		}
	}
}
