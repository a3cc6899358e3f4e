package pictures

import (
	"fmt"
	"image"
	"math"
)

// Loss is how far the worst tile of a picture is from its source, as root mean squares in levels.
// A mean over the whole of a large picture would hide a wrong part of it.
type Loss struct {
	Luma   float64 // of each pixel
	Colour float64 // of each channel's mean over 4x4 pixels, which subsampling nearly keeps
}

const lossTile, lossCell = 32, 4

// Within measures what a lossy coder has lost, and fails past a limit. Alpha must be exact, and clear pixels may have any colour.
func Within(got, want *image.NRGBA, limit Loss) (worst Loss, err error) {
	if got.Rect != want.Rect {
		return worst, fmt.Errorf("the size is %v; want %v", got.Rect.Size(), want.Rect.Size())
	}
	for i := 3; i < len(got.Pix); i += 4 {
		if got.Pix[i] != want.Pix[i] {
			return worst, fmt.Errorf("the alpha of pixel %d is %d; want %d", i/4, got.Pix[i], want.Pix[i])
		}
	}
	size := got.Rect.Size()
	for y := 0; y < size.Y; y += lossTile {
		for x := 0; x < size.X; x += lossTile {
			// The last tiles overlap their neighbours, since a sliver's mean would be unsteady. Cells stay on the coder's grid.
			left, top := min(x, lastTileAt(size.X)), min(y, lastTileAt(size.Y))
			tile := image.Rect(left, top, left+lossTile, top+lossTile).Intersect(got.Rect)
			loss := lossOf(got, want, tile)
			worst = Loss{max(worst.Luma, loss.Luma), max(worst.Colour, loss.Colour)}
			if err == nil && (loss.Luma > limit.Luma || loss.Colour > limit.Colour) {
				err = fmt.Errorf("the tile %v has lost %+.1f; the limit is %+.1f", tile, loss, limit)
			}
		}
	}
	return worst, err
}

func lastTileAt(side int) int { return max((side+lossCell-1)/lossCell*lossCell-lossTile, 0) }

func lossOf(got, want *image.NRGBA, tile image.Rectangle) (loss Loss) {
	const across = lossTile / lossCell
	var cells [across * across][3]int
	for y := range tile.Dy() {
		for x := range tile.Dx() {
			at := got.PixOffset(tile.Min.X+x, tile.Min.Y+y)
			g, w := got.Pix[at:at+4], want.Pix[at:at+4]
			if w[3] == 0 {
				continue
			}
			red, green, blue := int(g[0])-int(w[0]), int(g[1])-int(w[1]), int(g[2])-int(w[2])
			luma := float64(299*red+587*green+114*blue) / 1000
			loss.Luma += luma * luma
			cell := &cells[y/lossCell*across+x/lossCell]
			cell[0], cell[1], cell[2] = cell[0]+red, cell[1]+green, cell[2]+blue
		}
	}
	for _, sums := range cells {
		loss.Colour += float64(sums[0]*sums[0]+sums[1]*sums[1]+sums[2]*sums[2]) / (3 * lossCell * lossCell)
	}
	pixels := float64(tile.Dx() * tile.Dy())
	return Loss{math.Sqrt(loss.Luma / pixels), math.Sqrt(loss.Colour / pixels)}
}
