// Package avif holds the AVIF components to the native libraries, which have none of our kernels.
package avif

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rules_wasm_c/test/catalog"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// recipe is a file, as the settings of avif_tool and its frames.
type recipe struct {
	settings string
	frames   []*image.NRGBA
}

func of(settings string, frames ...*image.NRGBA) recipe { return recipe{settings, frames} }

func (r recipe) encode() []byte {
	var pixels []byte
	for _, frame := range r.frames {
		pixels = append(pixels, frame.Pix...)
	}
	size := r.frames[0].Rect.Size()
	return fixture.Must(fixture.Convert("avif_tool", pixels, strings.Fields(fmt.Sprintf("encode in.rgba out.avif width=%d height=%d %s", size.X, size.Y, r.settings))...))
}

// panning gives frames that a coder predicts from each other.
func panning(whole *image.NRGBA, count int) (frames []*image.NRGBA) {
	for i := range count {
		frames = append(frames, pictures.Cropped(whole, whole.Rect.Inset(count).Add(image.Pt(i, -i/2))))
	}
	return frames
}

// tiled has sharp blocks of few colours that repeat, which a coder copies.
func tiled(width, height int) *image.NRGBA {
	glyphs := pictures.Noise(32, 16, false)
	return pictures.Paint(width, height, func(x, y int) color.NRGBA {
		return [2]color.NRGBA{{250, 250, 240, 255}, {20, 30, 120, 255}}[glyphs.NRGBAAt(x%32, y%16).R/200]
	})
}

func samples() map[string]recipe {
	scene, cutout := pictures.Scene(45, 27), pictures.Cutout(45, 27)
	return map[string]recipe{
		"animated": of("yuv=420", panning(pictures.Cutout(53, 35), 4)...),
		"cutout":   of("", cutout),
		"deep":     of("depth=10 yuv=420 limited=1 matrix=9 primaries=12", scene),
		"deepest":  of("depth=12 yuv=422 premultiplied=1", cutout),
		"grain":    of("yuv=420 matrix=1 film-grain-test=1", scene),
		"gray":     of("yuv=400 limited=1", scene),
		"grid":     of("yuv=420 cell=64 quality=20", pictures.Scene(70, 130)),
		"layers":   of("layers=1 quality=30", scene, scene),
		"lossless": of("quality=100 matrix=0", pictures.Cutout(17, 9)),
		"restored": of("speed=2 quality=30 tune=psnr enable-cdef=1 yuv=420", pictures.Scene(90, 70)),
		"screen":   of("quality=40 tune-content=screen", tiled(400, 80)),
		"turned":   of("turns=1 mirror=1 crop=3 yuv=420", scene),
	}
}

// With `bazel run`, this writes them.
func TestTheStoredSamplesFollowTheirRecipes(t *testing.T) {
	if root := os.Getenv("BUILD_WORKSPACE_DIRECTORY"); root != "" {
		for name, r := range samples() {
			fixture.Must(0, os.WriteFile(filepath.Join(root, "components/image/avif/samples", name+".avif"), r.encode(), 0o666))
		}
		return
	}
	for name, file := range catalog.Samples("image/avif") {
		if !bytes.Equal(file, samples()[strings.TrimSuffix(name, ".avif")].encode()) {
			t.Errorf("%s differs. Write it with `bazel run //test/avif:avif_test -- -test.run=Stored`", name)
		}
	}
}
