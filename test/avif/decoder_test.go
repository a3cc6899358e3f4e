package avif

import (
	"bytes"
	"fmt"
	"image"
	"os/exec"
	"strings"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

const decoderName, encoderName = "avif-to-bmp-bgra32", "bmp-bgra32-to-avif"

// natively runs a component's adapter over the untouched libraries.
func natively(name string, input []byte, uniforms qip.Uniforms) []byte {
	oracle := exec.Command(fixture.Path(name + ".oracle"))
	for key, value := range uniforms {
		oracle.Args = append(oracle.Args, key+"="+value)
	}
	oracle.Stdin = bytes.NewReader(input)
	return fixture.Must(oracle.Output())
}

func pixelsOf(bmp []byte) *image.NRGBA {
	picture, _, err := pictures.Decoded(bmp)
	return fixture.Must(picture, err)
}

// decodesAsLibavif takes libavif's own pixels, which come from floats, through `shape`.
func (r recipe) decodesAsLibavif(t *testing.T, decoder fixture.Component, shape func(*image.NRGBA) *image.NRGBA) {
	t.Helper()
	file := r.encode()
	for frame := range r.frames {
		if frame > 0 && strings.Contains(r.settings, "layers") {
			break
		}
		uniforms := qip.Uniforms{"frame": fmt.Sprint(frame)}
		output := decoder.Output(file, uniforms)
		if inBudget := len(r.frames[0].Pix)/4 <= 25_000_000; inBudget && !bytes.Equal(output, natively(decoderName, file, uniforms)) {
			t.Errorf("%s: frame %d is not that of native dav1d", r.settings, frame)
		}
		got, want := pixelsOf(output), image.NewNRGBA(r.frames[0].Rect)
		want.Pix = fixture.Must(fixture.Convert("avif_tool", file, "decode", "in.avif", "out.rgba", fmt.Sprint("frame=", frame)))
		if strings.Contains(r.settings, "premultiplied") {
			got, want = pictures.Premultiplied(got), pictures.Premultiplied(want)
		}
		if err := pictures.Compare(got, shape(want), 1); err != nil {
			t.Errorf("%s: frame %d: %v", r.settings, frame, err)
		}
	}
}

func asStored(picture *image.NRGBA) *image.NRGBA { return picture }

func TestEachSampleDecodesAsLibavifDoes(t *testing.T) {
	decoder := fixture.New(t, decoderName)
	for name, r := range samples() {
		if name != "turned" {
			r.decodesAsLibavif(t, decoder, asStored)
		}
	}
}

func TestEachDepthSamplingAndRangeDecodesAsLibavifDoes(t *testing.T) {
	decoder, round := fixture.New(t, decoderName), 0
	sizes := [][2]int{{131, 70}, {1, 1}, {2, 37}, {64, 65}, {203, 3}}
	tools := []string{"speed=3 tune=psnr enable-cdef=1", "film-grain-test=7 quality=30", "premultiplied=1 quality=90", "matrix=1 speed=9", "matrix=9 quality=5 speed=4", "matrix=12 primaries=9", "quality=100"}
	for _, depth := range []int{8, 10, 12} {
		for _, yuv := range []int{400, 420, 422, 444} {
			for limited := range 2 {
				for range 3 {
					round++
					size := sizes[round%len(sizes)]
					of(fmt.Sprintf("depth=%d yuv=%d limited=%d %s", depth, yuv, limited, tools[round%len(tools)]), pictures.Cutout(size[0], size[1])).decodesAsLibavif(t, decoder, asStored)
				}
			}
			common := fmt.Sprintf("depth=%d yuv=%d ", depth, yuv)
			of(common+"speed=5", panning(pictures.Cutout(150, 100), 5)...).decodesAsLibavif(t, decoder, asStored)
			of(common+"cell=64", pictures.Cutout(150, 100)).decodesAsLibavif(t, decoder, asStored)
			of(common+"tune-content=screen", pictures.Screenshot(450, 140)).decodesAsLibavif(t, decoder, asStored)
		}
		for _, matrix := range []string{"matrix=0", "matrix=0 limited=1", "matrix=8", "matrix=2"} {
			of(fmt.Sprint(matrix, " depth=", depth), pictures.Noise(37, 29, false)).decodesAsLibavif(t, decoder, asStored)
		}
	}
}

func TestAPictureIsCroppedThenTurnedThenMirrored(t *testing.T) {
	const anticlockwise, topToBottom, leftToRight = 8, 4, 2
	decoder := fixture.New(t, decoderName)
	for turns := range 4 {
		for mirror, orientation := range map[int]uint16{-1: 1, 0: topToBottom, 1: leftToRight} {
			of(fmt.Sprintf("turns=%d mirror=%d crop=%d yuv=420", turns, mirror, turns), pictures.Cutout(45, 28)).decodesAsLibavif(t, decoder, func(picture *image.NRGBA) *image.NRGBA {
				picture = pictures.Cropped(picture, image.Rect(turns, 0, 45, 28-2*turns))
				for range turns {
					picture = pictures.Upright(picture, anticlockwise)
				}
				return pictures.Upright(picture, orientation)
			})
		}
	}
}
