// Package pictures makes test images, the same on every machine, and writes and reads their files.
package pictures

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"

	"rules_wasm_c/internal/painting"
)

// The pictures and files that also train the codecs' profiles.
var (
	Paint      = painting.Paint
	Scene      = painting.Scene
	Cutout     = painting.Cutout
	Haze       = painting.Haze
	Screenshot = painting.Screenshot
	PAM        = painting.PAM
	BMP        = painting.BMP
	BGRA       = painting.BGRA
)

// Form is a way to store an image as BMP.
type Form = painting.Form

// Noise is the hardest image to compress.
func Noise(width, height int, alpha bool) *image.NRGBA {
	random := rand.New(rand.NewPCG(2, 2))
	return Paint(width, height, func(int, int) color.NRGBA {
		bits := random.Uint32()
		if !alpha {
			bits |= 255 << 24
		}
		return color.NRGBA{uint8(bits), uint8(bits >> 8), uint8(bits >> 16), uint8(bits >> 24)}
	})
}

// Copy converts any image, by the top 8 bits of its straight samples.
func Copy(source image.Image) *image.NRGBA {
	bounds := source.Bounds()
	return Paint(bounds.Dx(), bounds.Dy(), func(x, y int) color.NRGBA {
		pixel := source.At(bounds.Min.X+x, bounds.Min.Y+y)
		if wide, ok := pixel.(color.NRGBA64); ok {
			return color.NRGBA{uint8(wide.R >> 8), uint8(wide.G >> 8), uint8(wide.B >> 8), uint8(wide.A >> 8)}
		}
		return color.NRGBAModel.Convert(pixel).(color.NRGBA)
	})
}

// Flatten blends an image over a background, by the contract's formula.
func Flatten(picture *image.NRGBA, background color.NRGBA) *image.NRGBA {
	return Paint(picture.Rect.Dx(), picture.Rect.Dy(), func(x, y int) color.NRGBA {
		p := picture.NRGBAAt(x, y)
		blend := func(over, under uint8) uint8 {
			return uint8((int(over)*int(p.A) + int(under)*(255-int(p.A)) + 127) / 255)
		}
		return color.NRGBA{blend(p.R, background.R), blend(p.G, background.G), blend(p.B, background.B), 255}
	})
}

// Compare describes the first sample that differs by more than a tolerance.
func Compare(got, want *image.NRGBA, tolerance int) error {
	if got.Rect != want.Rect {
		return fmt.Errorf("the size is %v; want %v", got.Rect.Size(), want.Rect.Size())
	}
	for i := range got.Pix {
		if difference := int(got.Pix[i]) - int(want.Pix[i]); max(difference, -difference) > tolerance {
			x, y := i/4%got.Rect.Dx(), i/4/got.Rect.Dx()
			return fmt.Errorf("pixel (%d, %d) is %v; want %v", x, y, got.NRGBAAt(x, y), want.NRGBAAt(x, y))
		}
	}
	return nil
}

// Profile has the header of an ICC profile for a colour space such as "RGB ", and then filler.
func Profile(space string, size int) []byte {
	profile := Noise(size/4+1, 1, true).Pix[:size]
	clear(profile[:132])
	profile[0], profile[1], profile[2], profile[3] = byte(size>>24), byte(size>>16), byte(size>>8), byte(size)
	copy(profile[8:], "\x02\x10\x00\x00mntr"+space+"XYZ ")
	copy(profile[36:], "acsp")
	copy(profile[68:], "\x00\x00\xf6\xd6\x00\x01\x00\x00\x00\x00\xd3\x2d")
	return profile
}
