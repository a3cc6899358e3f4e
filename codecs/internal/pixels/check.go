package pixels

import (
	"cmp"
	"fmt"
	"image"
	"slices"
)

// checkImage refuses one of the standard images if its slices do not hold what its bounds say.
func checkImage(m image.Image) error {
	bounds := m.Bounds()
	plane := func(name string, samples []byte, stride, rowSize, rows int) error {
		if spare := len(samples) - rowSize; spare < 0 || stride < 0 || (rows > 1 && stride > spare/(rows-1)) {
			return fmt.Errorf("the image's %s has %d bytes, too few for the bounds %v with a stride of %d", name, len(samples), bounds, stride)
		}
		return nil
	}
	packed := func(pix []byte, stride, pixelSize int) error {
		return plane("Pix", pix, stride, pixelSize*bounds.Dx(), bounds.Dy())
	}
	switch m := m.(type) {
	case *image.Alpha:
		return packed(m.Pix, m.Stride, 1)
	case *image.Alpha16:
		return packed(m.Pix, m.Stride, 2)
	case *image.CMYK:
		return packed(m.Pix, m.Stride, 4)
	case *image.Gray:
		return packed(m.Pix, m.Stride, 1)
	case *image.Gray16:
		return packed(m.Pix, m.Stride, 2)
	case *image.NRGBA:
		return packed(m.Pix, m.Stride, 4)
	case *image.NRGBA64:
		return packed(m.Pix, m.Stride, 8)
	case *image.RGBA:
		return packed(m.Pix, m.Stride, 4)
	case *image.RGBA64:
		return packed(m.Pix, m.Stride, 8)
	case *image.Paletted:
		if err := packed(m.Pix, m.Stride, 1); err != nil {
			return err
		}
		return checkIndices(m)
	case *image.YCbCr:
		// With a stride of 1, a column's last offset counts the rows.
		columns, rows := *m, *m
		columns.CStride, rows.CStride = 0, 1
		chromaWidth, chromaHeight := columns.COffset(bounds.Max.X-1, bounds.Min.Y)+1, rows.COffset(bounds.Min.X, bounds.Max.Y-1)+1
		return cmp.Or(plane("Y", m.Y, m.YStride, bounds.Dx(), bounds.Dy()),
			plane("Cb", m.Cb, m.CStride, chromaWidth, chromaHeight), plane("Cr", m.Cr, m.CStride, chromaWidth, chromaHeight))
	case *image.NYCbCrA:
		return cmp.Or(checkImage(&m.YCbCr), plane("A", m.A, m.AStride, bounds.Dx(), bounds.Dy()))
	}
	return nil
}

func checkIndices(m *image.Paletted) error {
	for y := range m.Rect.Dy() {
		if index := slices.Max(m.Pix[y*m.Stride:][:m.Rect.Dx()]); int(index) >= len(m.Palette) {
			return fmt.Errorf("the image uses index %d of a Palette of %d colours", index, len(m.Palette))
		}
	}
	return nil
}
