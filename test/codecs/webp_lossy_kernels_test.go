package codecs

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// A lossyTexture gives one channel of a pixel.
type lossyTexture func(x, y int) int

// randomLossyTexture is a flat shade, a slope, stripes or squares, at up to full contrast and under up to saturating noise.
func randomLossyTexture(random *rand.Rand) lossyTexture {
	pick := func(values ...int) int { return values[random.IntN(len(values))] }
	base, noise, contrast := pick(0, 255, 128, random.IntN(256)), pick(0, 0, 1, 3, 8, 30, 128, 5000), pick(0, 2, 20, 100, 255, -255)
	across, down, period := random.IntN(5)-2, random.IntN(5)-2, pick(1, 2, 3, 4, 7, 16)
	shape := []lossyTexture{
		func(x, y int) int { return 0 },
		func(x, y int) int { return (across*x + down*y) / period },
		func(x, y int) int { return (across*x + down*y + 1<<16) / period % 2 * contrast },
		func(x, y int) int { return (x/period + y/period) % 2 * contrast },
	}[random.IntN(4)]
	return func(x, y int) int { return min(max(base+shape(x, y)+random.IntN(2*noise+1)-noise, 0), 255) }
}

// lossyPatchwork is a picture of square patches, each grey or with a texture to each channel.
func lossyPatchwork(random *rand.Rand, width, height int, hasAlpha bool) *image.NRGBA {
	side := []int{5, 16, 24, 64, 1000}[random.IntN(5)]
	patches := map[image.Point]func(x, y int) color.NRGBA{}
	return pictures.Paint(width, height, func(x, y int) color.NRGBA {
		at := image.Pt(x/side, y/side)
		if patches[at] == nil {
			r, g, b, a := randomLossyTexture(random), randomLossyTexture(random), randomLossyTexture(random), randomLossyTexture(random)
			isGrey := random.IntN(2) == 0
			patches[at] = func(x, y int) color.NRGBA {
				pixel := color.NRGBA{uint8(r(x, y)), uint8(g(x, y)), uint8(b(x, y)), 255}
				if isGrey {
					pixel.G, pixel.B = pixel.R, pixel.R
				}
				if hasAlpha {
					pixel.A = uint8(a(x, y))
				}
				return pixel
			}
		}
		return patches[at](x, y)
	})
}

func TestLossyWebPKernelsEqualTheUntouchedLibrary(t *testing.T) {
	tuned, untouched := fixture.New(t, webpLossy), fixture.New(t, webpLossy+".reference")
	check := func(picture *image.NRGBA, quality, method, flags int, about ...any) {
		t.Helper()
		uniforms := qip.Uniforms{
			"quality": fmt.Sprint(quality), "method": fmt.Sprint(method), "sharp_yuv": fmt.Sprint(flags & 1), "low_memory": fmt.Sprint(flags >> 1),
		}
		bmp := pictures.BMP(picture)
		sameBytes(t, tuned.Output(bmp, uniforms), untouched.Output(bmp, uniforms), about, picture.Rect, uniforms)
	}
	for seed := range uint64(700) {
		random := rand.New(rand.NewPCG(seed, 0))
		// The largest have enough macroblocks for the probabilities to be updated on the way.
		side := []int{6, 20, 50, 50, 100, 300}[random.IntN(6)]
		picture := lossyPatchwork(random, 1+random.IntN(side), 1+random.IntN(side), random.IntN(5) == 0)
		quality := []int{0, 75, 95, 100, random.IntN(101), random.IntN(101)}[random.IntN(6)]
		check(picture, quality, []int{0, 1, 2, 3, 3, 4, 4, 4, 4, 5, 6}[random.IntN(11)], random.IntN(4), "seed", seed)
	}
	// Enough large levels for their counts to be halved.
	random := rand.New(rand.NewPCG(0, 1))
	harsh := pictures.Paint(700, 600, func(int, int) color.NRGBA {
		shade := uint8(255 * random.IntN(2))
		return color.NRGBA{shade, shade, uint8(255 * random.IntN(2)), 255}
	})
	for flags := range 4 {
		check(harsh, 100-flags%2*5, 4, flags, "harsh noise")
	}
	// Noise after so much calm that a block of it costs more than 16 bits can count.
	check(pictures.Paint(160, 480, func(x, y int) color.NRGBA {
		if y < 400 {
			return color.NRGBA{uint8(random.IntN(12)), uint8(random.IntN(12)), uint8(random.IntN(12)), 255}
		}
		return harsh.NRGBAAt(x, y)
	}), 100, 3, 2, "a sudden storm")
	// More output than the spent pixels have room for.
	check(pictures.Copy(harsh.SubImage(image.Rect(0, 0, 400, 360))), 100, 0, 0, "an outgrown loan")
}
