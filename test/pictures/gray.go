package pictures

import (
	"fmt"
	"image"
	"slices"
)

// PGM has a picture's red as its gray, for native JPEG tools.
func PGM(picture *image.NRGBA) []byte {
	file := fmt.Appendf(nil, "P5\n%d %d\n255\n", picture.Rect.Dx(), picture.Rect.Dy())
	for pixel := range slices.Chunk(picture.Pix, 4) {
		file = append(file, pixel[0])
	}
	return file
}
