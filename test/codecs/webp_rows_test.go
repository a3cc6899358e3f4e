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

func TestAResizedOrTurnedWebPHoldsNoWholePicture(t *testing.T) {
	// Its copies reach back almost as far as the format allows, and so across the end of the decoder's ring.
	noise := pictures.Noise(500, 8, true)
	stored := pictures.Paint(500, 5000, func(x, y int) color.NRGBA {
		if y%2090 < 8 {
			return noise.NRGBAAt((x+y/2090*7)%500, y%2090)
		}
		return color.NRGBA{uint8(y), uint8(x / 100), 9, 200}
	})
	for settings, most := range map[string]uint32{"-m 0 -noalpha": 1 << 20, "-m 0": 5 << 20, "-lossless -exact -m 1 -q 100": 5 << 20} {
		decoder, plain := fixture.New(t, webpDecoder), webpOf(t, stored, settings)
		turned := pictures.ExtendedWebP(pictures.WebPEXIF|pictures.WebPAlpha, stored.Rect.Size(), pictures.WebPChunks(plain), webpEXIF(6))
		if decoder.Output(turned, box(3000, 0, false)); decoder.Counter("peak_bytes") > most {
			t.Errorf("%s: the heap's peak is %d", settings, decoder.Counter("peak_bytes"))
		}
		sameBytes(t, pictures.PAM(decode(t, decoder, plain, nil)), dwebp(t, plain), settings)
	}
}

func TestAReducedWebPStaysCloseToLanczos(t *testing.T) {
	decoder := fixture.New(t, webpDecoder)
	for name, stored := range map[string]*image.NRGBA{"scene": pictures.Scene(403, 301), "cutout": pictures.Cutout(403, 301), "screenshot": pictures.Screenshot(403, 301)} {
		for _, settings := range []string{"-q 90 -m 1", "-z 0"} {
			file := webpOf(t, stored, settings)
			full := decode(t, decoder, file, nil)
			for width, least := range map[int]float64{300: 48, 190: 42, 140: 31, 90: 36, 45: 37, 20: 37} {
				got := decode(t, decoder, file, box(width, 0, false))
				if psnr := pictures.PSNR(pictures.Premultiplied(got), pictures.Premultiplied(pictures.Lanczos(full, width, got.Rect.Dy()))); psnr < least {
					t.Errorf("%s, %s, %d wide: %.1f dB", name, settings, width, psnr)
				}
			}
		}
	}
}

func TestAReducedWebPHidesTheColoursUnderZeroAlpha(t *testing.T) {
	stored := pictures.Paint(131, 67, func(x, y int) color.NRGBA { return []color.NRGBA{{0, 0, 0, 0}, white}[(x/3+y/5)%2] })
	lossy, lossless, decoder := webpOf(t, stored, "-q 100 -exact"), webpOf(t, stored, "-z 0 -exact"), fixture.New(t, webpDecoder)
	for width, file := range map[int][]byte{45: lossy, 15: lossy, 7: lossy, 44: lossless} {
		got := decode(t, decoder, file, box(width, 0, false))
		for i := 0; i < len(got.Pix); i += 4 {
			if p := got.Pix[i : i+4]; p[3] > 30 && p[1] < 245 {
				t.Fatalf("%d wide: pixel %d is %v", width, i/4, p)
			}
		}
	}
}

func TestALosslessWebPKeepsAlphaThatItsHintDenies(t *testing.T) {
	stored := pictures.Scene(20, 40)
	stored.Pix[len(stored.Pix)-1] = 7
	decoder, file := fixture.New(t, webpDecoder), webpOf(t, stored, "-z 0 -exact")
	want := decoder.Output(file, nil)
	file[24] &^= 0x10
	sameBytes(t, decoder.Output(file, nil), want)
}

func TestReducedAndLenientWebPAgreeWithTheReferenceBuild(t *testing.T) {
	decoders, random := newTwins(t, webpDecoder), rand.New(rand.NewPCG(14, 3))
	for p, picture := range variedPictures() {
		for f, file := range decoderInputs[webpDecoder](picture) {
			for round := range damageRounds() / 2 {
				uniforms := qip.Uniforms{"lenient": "1", "height": fmt.Sprint(picture.Rect.Dy() >> (round % 5)), "rgba": fmt.Sprint(round % 2)}
				input := file
				if round > 4 {
					input = damaged(random, file)
					input = input[:len(input)-round%2*random.IntN(len(input))]
				}
				decoders.agree(t, input, uniforms, p, f, round)
			}
		}
	}
}
