package bench

import (
	"math"
	"testing"
)

func TestSpread(t *testing.T) {
	var values []float64
	for value := 40.0; value > 0; value-- {
		values = append(values, value)
	}
	if got, want := spreadOf(values), (spread{Mean: 20.5, Deviation: math.Sqrt(40 * 41 / 12.0), Min: 1, P95: 38, Max: 40}); got != want {
		t.Errorf("got %+v; want %+v", got, want)
	}
	if got := spreadOf([]float64{3}); got != (spread{3, 0, 3, 3, 3}) {
		t.Errorf("one value gives %+v", got)
	}
}
