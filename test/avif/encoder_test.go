package avif

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// harsh has the largest differences that a transform can be given.
func harsh(width, height int) *image.NRGBA {
	noise := pictures.Noise(width, height, true)
	return pictures.Paint(width, height, func(x, y int) color.NRGBA {
		grain := 1 << (y / 16 % 4)
		p := noise.NRGBAAt(x/grain, y/grain)
		return color.NRGBA{255 * (p.R / 128), 255 * (p.R / 128), 255 * (p.B / 128), 255}
	})
}

func TestTheEncoderGivesTheBytesOfTheNativeLibraries(t *testing.T) {
	sources := []*image.NRGBA{pictures.Scene(131, 70), pictures.Cutout(67, 90), pictures.Screenshot(390, 100), harsh(80, 70), tiled(400, 80), pictures.Haze(150, 141), pictures.Noise(1, 40, true)}
	for speed := range 11 {
		t.Run(fmt.Sprint("speed ", speed), func(t *testing.T) {
			t.Parallel()
			encoder := fixture.New(t, encoderName)
			for p, picture := range sources {
				for round := range 1 + speed/4 {
					turn := speed + p + 3*round
					uniforms := qip.Uniforms{"speed": fmt.Sprint(speed), "subsample": fmt.Sprint((speed + p + round) % 3), "quality": fmt.Sprint([]int{60, 0, 35, 85, 100, 15, 98}[turn%7]), "lossless": fmt.Sprint(turn % 11 / 10), "tune_ssim": fmt.Sprint(turn % 5 / 3)}
					if input := pictures.BMP(picture); !bytes.Equal(encoder.Output(input, uniforms), natively(encoderName, input, uniforms)) {
						t.Errorf("picture %d differs with %v", p, uniforms)
					}
				}
			}
		})
	}
}

// The tool converts the whole picture at once, where the adapter goes by strips. This size has several tiles.
func TestTheAdapterAddsNothingToLibavif(t *testing.T) {
	encoder, picture := fixture.New(t, encoderName), pictures.Cutout(1101, 731)
	for settings, uniforms := range map[string]qip.Uniforms{"": nil, "color:tune=ssim": {"tune_ssim": "1"}, "color:tune=ssim tiles=0": {"tune_ssim": "1", "tiles": "0"}, "yuv=420 speed=9": {"subsample": "2", "speed": "9"}, "quality=100 matrix=0 speed=9": {"lossless": "1", "speed": "9"}} {
		if !bytes.Equal(encoder.Output(pictures.BMP(picture), uniforms), of(settings, picture).encode()) {
			t.Errorf("it differs with %v", uniforms)
		}
	}
}

func roundTrip(t *testing.T, suffix string, picture *image.NRGBA, uniforms qip.Uniforms) *image.NRGBA {
	encoder, decoder := fixture.New(t, encoderName+suffix), fixture.New(t, decoderName+suffix)
	file := encoder.Output(pictures.BMP(picture), uniforms)
	got := pixelsOf(decoder.Output(file, nil))
	t.Logf("%d MiB; the heaps reached %d and %d MiB", len(file)>>20, encoder.Counter("peak_bytes")>>20, decoder.Counter("peak_bytes")>>20)
	return got
}

// speckled has few colours, and no two blocks alike.
func speckled(width, height int) *image.NRGBA {
	noise := pictures.Noise(width, height, false)
	return pictures.Paint(width, height, func(x, y int) color.NRGBA {
		return [2]color.NRGBA{{0, 0, 0, 128}, {255, 255, 255, 255}}[noise.NRGBAAt(x, y).R/128]
	})
}

func TestLargePicturesFitTheirBudgets(t *testing.T) {
	fastest := qip.Uniforms{"lossless": "1", "speed": "10"}
	for name, picture := range map[string]func() *image.NRGBA{
		"noise in the largest frame": func() *image.NRGBA { return pictures.Noise(4096, 3072, true) },
		"noise in a grid":            func() *image.NRGBA { return pictures.Noise(5000, 5000, true) },
		"the widest":                 func() *image.NRGBA { return pictures.Cutout(65536, 190) },
		"the highest":                func() *image.NRGBA { return pictures.Cutout(1, 65536) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want := picture()
			if err := pictures.Compare(roundTrip(t, "", want, fastest), want, 0); err != nil {
				t.Error(err)
			}
		})
	}
	for name, c := range map[string]struct {
		suffix   string
		picture  func() *image.NRGBA
		uniforms qip.Uniforms
	}{
		"a screenshot, whose blocks are all hashed": {"", func() *image.NRGBA { return speckled(4096, 3072) }, nil},
		"the same at more sizes of block":           {"", func() *image.NRGBA { return speckled(2730, 2048) }, qip.Uniforms{"speed": "3"}},
		"the same in the largest tiles":             {"", func() *image.NRGBA { return speckled(4096, 3072) }, qip.Uniforms{"tiles": "0"}},
		"noise in the largest tiles":                {"", func() *image.NRGBA { return pictures.Noise(4096, 3072, true) }, qip.Uniforms{"lossless": "1", "speed": "10", "tiles": "0"}},
		"a thin one":                                {"", func() *image.NRGBA { return speckled(120, 65536) }, nil},
		"100 MP with odd sides":                     {".growing", func() *image.NRGBA { return pictures.Scene(9999, 10001) }, qip.Uniforms{"speed": "10", "subsample": "2"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want := c.picture()
			if _, err := pictures.Within(roundTrip(t, c.suffix, want, c.uniforms), want, pictures.Loss{Luma: 12, Colour: 22}); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestTheDecoderTakesItsLargestFrames(t *testing.T) {
	for suffix, r := range map[string]recipe{
		"":         of("depth=12 speed=10 quality=30 film-grain-test=1", pictures.Cutout(5000, 5000)),
		".1mp":     of("depth=12 speed=10 film-grain-test=1", pictures.Cutout(32768, 30)),
		".growing": of("yuv=420 speed=10 quality=30", pictures.Scene(10000, 10000)),
	} {
		r.decodesAsLibavif(t, fixture.New(t, decoderName+suffix), asStored)
	}
}
