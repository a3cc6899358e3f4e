package pictures

import (
	"image"
	"image/color"
	"math"
)

// Upright is what a stored picture shows under an EXIF orientation.
func Upright(stored *image.NRGBA, orientation uint16) *image.NRGBA {
	w, h := stored.Rect.Dx(), stored.Rect.Dy()
	size := image.Pt(w, h)
	if orientation >= 5 {
		size = image.Pt(h, w)
	}
	return Paint(size.X, size.Y, func(x, y int) color.NRGBA {
		from := [][2]int{{x, y}, {x, y}, {w - 1 - x, y}, {w - 1 - x, h - 1 - y}, {x, h - 1 - y}, {y, x}, {y, h - 1 - x}, {w - 1 - y, h - 1 - x}, {w - 1 - y, x}}[orientation]
		return stored.NRGBAAt(from[0], from[1])
	})
}

// Cropped copies a part of a picture.
func Cropped(picture *image.NRGBA, part image.Rectangle) *image.NRGBA {
	return Paint(part.Dx(), part.Dy(), func(x, y int) color.NRGBA { return picture.NRGBAAt(part.Min.X+x, part.Min.Y+y) })
}

// Lanczos resizes exactly, with three lobes and premultiplied alpha. The edge pixels repeat.
func Lanczos(picture *image.NRGBA, width, height int) *image.NRGBA {
	samples := make([][4]float64, len(picture.Pix)/4)
	for i := range samples {
		p := picture.Pix[4*i:]
		alpha := float64(p[3])
		samples[i] = [4]float64{float64(p[0]) * alpha, float64(p[1]) * alpha, float64(p[2]) * alpha, alpha}
	}
	samples = filterAndTranspose(filterAndTranspose(samples, picture.Rect.Dx(), width), picture.Rect.Dy(), height)
	toByte := func(value float64) uint8 { return uint8(min(max(math.Round(value), 0), 255)) }
	return Paint(width, height, func(x, y int) color.NRGBA {
		if s := samples[y*width+x]; s[3] >= 0.5 {
			return color.NRGBA{toByte(s[0] / s[3]), toByte(s[1] / s[3]), toByte(s[2] / s[3]), toByte(s[3])}
		}
		return color.NRGBA{}
	})
}

func filterAndTranspose(samples [][4]float64, from, to int) [][4]float64 {
	rows, step := len(samples)/from, float64(from)/float64(to)
	scale, result := max(step, 1), make([][4]float64, rows*to)
	for x := range to {
		centre := (float64(x)+0.5)*step - 0.5
		first, total := int(math.Ceil(centre-3*scale)), 0.0
		weights := make([]float64, int(math.Floor(centre+3*scale))-first+1)
		for i := range weights {
			weights[i] = 1
			if angle := math.Pi * (float64(first+i) - centre) / scale; angle != 0 {
				weights[i] = 3 * math.Sin(angle) * math.Sin(angle/3) / (angle * angle)
			}
			total += weights[i]
		}
		for y := range rows {
			for i, weight := range weights {
				for c, sample := range samples[y*from+min(max(first+i, 0), from-1)] {
					result[x*rows+y][c] += sample * weight / total
				}
			}
		}
	}
	return result
}

// Premultiplied keeps of each colour only what shows, so that faint pixels compare fairly.
func Premultiplied(picture *image.NRGBA) *image.NRGBA {
	return Paint(picture.Rect.Dx(), picture.Rect.Dy(), func(x, y int) color.NRGBA {
		p := picture.NRGBAAt(x, y)
		scaled := func(value uint8) uint8 { return uint8((int(value)*int(p.A) + 127) / 255) }
		return color.NRGBA{scaled(p.R), scaled(p.G), scaled(p.B), p.A}
	})
}

// PSNR compares the premultiplied colours of two pictures of one size, in decibels.
func PSNR(a, b *image.NRGBA) float64 {
	a, b = Premultiplied(a), Premultiplied(b)
	squares := 0.0
	for i := range a.Pix {
		if difference := float64(a.Pix[i]) - float64(b.Pix[i]); i%4 < 3 {
			squares += difference * difference
		}
	}
	return 10 * math.Log10(255*255*float64(len(a.Pix)/4*3)/squares)
}
