// Package painting makes pictures that are the same on every machine, to train profiles and to test with.
package painting

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
)

// Paint makes an image from a function.
func Paint(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, at(x, y))
		}
	}
	return picture
}

// Scene has what a photograph has: gradients, edges, texture and a little grain.
func Scene(width, height int) *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 1))
	wave := func(n int) int { return max(n%400-200, 200-n%400) }
	return Paint(width, height, func(x, y int) color.NRGBA {
		light := random.IntN(6)
		if (x/23+y/17)%3 == 0 {
			light += 30 + x*y%13
		}
		return color.NRGBA{uint8(wave(2*x+y) + light), uint8(wave(3*y+90) + light), uint8(wave((x*x+y*y)/97) + light), 255}
	})
}

// Cutout is a Scene whose alpha runs from clear through a gradient to opaque.
func Cutout(width, height int) *image.NRGBA {
	picture := Scene(width, height)
	for i := range width * height {
		picture.Pix[4*i+3] = uint8(min(max((i%width*9+i/width*5+130)%520-100, 0), 255))
	}
	return picture
}

// Haze is the quiet part of a photograph: slow gradients, with faint grain in patches.
func Haze(width, height int) *image.NRGBA {
	random := rand.New(rand.NewPCG(3, 3))
	return Paint(width, height, func(x, y int) color.NRGBA {
		light := int(60+50*math.Sin(float64(x)/97)*math.Cos(float64(y)/61)) + random.IntN(1+(x/150+y/110)%4)
		return color.NRGBA{uint8(light + 60*y/height), uint8(light + 40), uint8(light + 130 - 70*x/width), 255}
	})
}

// Screenshot has flat panels with lines of repeated glyphs, in some hundred colours.
func Screenshot(width, height int) *image.NRGBA {
	random := rand.New(rand.NewPCG(4, 4))
	var glyphs [40][16][8]uint8
	for i := range 30 * 10 * 6 {
		glyphs[i/60][3+i%60/6][i%6] = [...]uint8{0, 0, 0, 0, 60, 130, 200, 200}[random.IntN(8)]
	}
	text := random.Perm(4001)
	return Paint(width, height, func(x, y int) color.NRGBA {
		panel, line := (x/410+y/300*5)%7, y/16
		paper, ink := uint8(255-7*panel), uint8(0)
		if x%410 > 16 && x%410 < 40+text[line%4001]%340 && line%5 != 0 {
			ink = glyphs[text[(line*131+x/8)%4001]%40][y%16][x%8]
		}
		return color.NRGBA{paper - ink, paper - ink + uint8(panel), paper - ink/uint8(1+line%3), 255}
	})
}

// PAM is the file that native tools take with alpha.
func PAM(picture *image.NRGBA) []byte {
	header := "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
	return append(fmt.Appendf(nil, header, picture.Rect.Dx(), picture.Rect.Dy()), picture.Pix...)
}
