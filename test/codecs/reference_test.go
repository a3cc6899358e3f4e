package codecs

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/catalog"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

// twins are a component, and the untouched library behind the same adapter.
type twins struct{ tuned, reference fixture.Component }

func newTwins(t testing.TB, name string) twins {
	return twins{fixture.New(t, name), fixture.New(t, name+".reference")}
}

// agree fails unless both give the same bytes or the same rejection, and reports which.
func (w twins) agree(t testing.TB, input []byte, uniforms qip.Uniforms, about ...any) (accepted bool) {
	t.Helper()
	got, want := w.tuned.In(t).Try(input, uniforms), w.reference.In(t).Try(input, uniforms)
	if !got.Equal(want) {
		t.Errorf("%v, %v: got %v; the reference build gave %v", about, uniforms, got, want)
	}
	return got.Rejection == nil
}

func variedPictures() []*image.NRGBA {
	return []*image.NRGBA{
		pictures.Scene(131, 70), pictures.Cutout(67, 90), pictures.Haze(300, 41), pictures.Screenshot(290, 100),
		pictures.Noise(50, 37, true), pictures.Noise(1, 300, false), fewColours(200, 60, 3), fewColours(17, 200, 200),
	}
}

// decoderInputs gives each decoder files that are long enough for its fast paths.
var decoderInputs = map[string]func(*image.NRGBA) [][]byte{
	webpDecoder: func(picture *image.NRGBA) (files [][]byte) {
		for _, settings := range []string{"-q 100", "-q 30 -nostrong -m 0", "-q 70 -low_memory -m 2", "-z 0", "-z 6 -exact"} {
			files = append(files, fixture.Must(fixture.Convert("cwebp", pictures.PAM(picture), append(strings.Fields(settings), "in.pam", "-o", "out.webp")...)))
		}
		return files
	},
	avifDecoder: func(picture *image.NRGBA) [][]byte {
		return [][]byte{avifOf(picture, qip.Uniforms{"quality": "90", "speed": "8"}), avifOf(picture, qip.Uniforms{"subsample": "2"})}
	},
	pngDecoder: func(picture *image.NRGBA) [][]byte { return [][]byte{pictures.PNG(picture)} },
	jpegDecoder: func(picture *image.NRGBA) (files [][]byte) {
		for _, settings := range []string{"-quality 100 -sample 1x1", "-optimize -restart 3B", "-progressive", "-progressive -sample 2x1 -quality 95"} {
			files = append(files, fixture.Must(fixture.Convert("cjpeg", pictures.PPM(picture), append(strings.Fields(settings), "-outfile", "out.jpg", "in.ppm")...)))
		}
		return files
	},
	jp2Decoder: func(picture *image.NRGBA) [][]byte {
		return [][]byte{jp2.Of(picture, 0, 1, 2).Encode(jp2.Coding{}), jp2.Of(picture, 0, 1, 2, 3).Encode(jp2.Coding{Tile: 32})}
	},
}

// damaged changes a few bytes. In a PNG, it mends the checksums of the chunks, so that the decoder reads on.
func damaged(random *rand.Rand, file []byte) []byte {
	file = slices.Clone(file)
	for range 1 + random.IntN(3) {
		at := random.IntN(len(file))
		file[at] = [...]byte{0, 255, file[at] ^ 1<<random.IntN(8), byte(random.Uint32())}[random.IntN(4)]
	}
	if random.IntN(8) == 0 {
		file = file[:len(file)-random.IntN(min(len(file), 50))]
	}
	return pictures.WithGoodChecksums(file)
}

func damageRounds() int {
	if os.Getenv("LARGE") != "" {
		return 400
	}
	return 25
}

func TestDecodersAgreeWithTheReferenceBuildOnGoodAndDamagedFiles(t *testing.T) {
	for name, encode := range decoderInputs {
		t.Run(name, func(t *testing.T) {
			decoders, random, accepted := newTwins(t, name), rand.New(rand.NewPCG(5, 5)), map[bool]int{}
			for p, picture := range variedPictures() {
				for f, file := range encode(picture) {
					if !decoders.agree(t, file, nil, p, f) || !decoders.agree(t, file, qip.Uniforms{"rgba": "1"}, p, f) {
						t.Errorf("file %d of picture %d was rejected", f, p)
					}
					for round := range damageRounds() {
						accepted[decoders.agree(t, damaged(random, file), nil, p, f, round)]++
					}
				}
			}
			if accepted[true] == 0 || accepted[false] == 0 {
				t.Errorf("of the damaged files, %d were accepted and %d rejected", accepted[true], accepted[false])
			}
		})
	}
}

func TestLargeNumbersOfDamagedFiles(t *testing.T) {
	if os.Getenv("LARGE") == "" {
		t.Skip("takes minutes")
	}
	t.Run("reference", TestDecodersAgreeWithTheReferenceBuildOnGoodAndDamagedFiles)
	t.Run("stale", TestNoBytesOfAnEarlierRenderReachAResult)
}

// $CORPUS has a folder for each decoder, of what its fuzzer has found to reach new code.
func TestLargeFuzzCorpusDecodesAsInTheReferenceBuild(t *testing.T) {
	if os.Getenv("CORPUS") == "" {
		t.Skip("CORPUS is not set")
	}
	for _, format := range catalog.Formats() {
		name := format.Decoder
		decoders, small, paths := newTwins(t, name), fixture.New(t, name+".1mp"), fixture.Must(filepath.Glob(filepath.Join(os.Getenv("CORPUS"), name, "*")))
		if len(paths) == 0 {
			t.Errorf("%s has no corpus", name)
		}
		for _, path := range paths {
			// A few bytes can declare a huge picture, which the fuzzers too leave out.
			file := fixture.Must(os.ReadFile(path))
			if rejection := small.Try(file, nil).Rejection; rejection == nil || rejection.Name != "too_many_pixels" {
				for _, uniforms := range []qip.Uniforms{nil, {"lenient": "1", "frame": "0"}, {"width": "9"}} {
					decoders.agree(t, file, uniforms, path)
				}
			}
		}
	}
}

func TestRedFirstGivesTheSamePicture(t *testing.T) {
	for name, encode := range decoderInputs {
		decoder, encoder := fixture.New(t, name), fixture.New(t, resizer+".1mp")
		for _, file := range encode(pictures.Cutout(37, 21)) {
			usual, redFirst := decoder.Output(file, nil), decoder.Output(file, qip.Uniforms{"rgba": "1"})
			want := decode(t, decoder, file, nil)
			sameBytes(t, redFirst[len(redFirst)-len(want.Pix):], want.Pix, name)
			sameBytes(t, encoder.Output(redFirst, nil), usual, name)
		}
	}
}

func TestLosslessWebPAgreesWithTheReferenceBuild(t *testing.T) {
	encoders := newTwins(t, webpLossless)
	for p, picture := range variedPictures() {
		for _, level := range []int{0, 1 + p} {
			encoders.agree(t, pictures.BMP(picture), qip.Uniforms{"level": fmt.Sprint(level)}, p)
		}
	}
}
