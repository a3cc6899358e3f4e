package size

import (
	"math"
	"testing"
)

func TestTilesAreInProportionAndDoNotOverlap(t *testing.T) {
	var parts []part
	for size := 900; size > 0; size = size * 4 / 5 {
		parts = append(parts, part{Bytes: size})
	}
	const slack = 1e-6
	tiles := layOut(append(parts, part{}), 16, 9)
	if len(tiles) != len(parts) {
		t.Fatalf("%d parts have %d tiles", len(parts), len(tiles))
	}
	for i, a := range tiles {
		share, shape := a.Width*a.Height/1e4, 16*a.Width/(9*a.Height)
		if math.Abs(share-float64(a.Bytes)/float64(total(parts))) > slack || max(a.Left+a.Width, a.Top+a.Height) > 100+slack || max(shape, 1/shape) > 4 {
			t.Errorf("tile %d is %+v", i, a)
		}
		for _, b := range tiles[:i] {
			if min(a.Left+a.Width, b.Left+b.Width)-max(a.Left, b.Left) > slack && min(a.Top+a.Height, b.Top+b.Height)-max(a.Top, b.Top) > slack {
				t.Errorf("%+v overlaps %+v", a, b)
			}
		}
	}
}
