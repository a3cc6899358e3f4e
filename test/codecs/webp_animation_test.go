package codecs

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// paintWebPFrame follows the format's own formula for blending.
func paintWebPFrame(canvas, picture *image.NRGBA, frame pictures.WebPFrame) *image.NRGBA {
	return pictures.Paint(canvas.Rect.Dx(), canvas.Rect.Dy(), func(x, y int) color.NRGBA {
		below, above := canvas.NRGBAAt(x, y), picture.NRGBAAt(x-frame.Place.Min.X, y-frame.Place.Min.Y)
		if !image.Pt(x, y).In(frame.Place) {
			return below
		} else if frame.Replaces || below.A == 0 {
			return above
		}
		upper, lower := float64(above.A), float64(below.A)*(1-float64(above.A)/255)
		mix := func(a, b uint8) uint8 {
			return uint8(math.Round((float64(a)*upper + float64(b)*lower) / (upper + lower)))
		}
		return color.NRGBA{mix(above.R, below.R), mix(above.G, below.G), mix(above.B, below.B), uint8(math.Round(upper + lower))}
	})
}

func TestAWebPFrameIsFullyComposed(t *testing.T) {
	decoders, random, size := newTwins(t, webpDecoder), rand.New(rand.NewPCG(14, 2)), image.Pt(30, 22)
	var files [][]byte
	for _, picture := range []*image.NRGBA{pictures.Scene(30, 22), pictures.Cutout(30, 22), pictures.Noise(13, 9, true), pictures.Scene(11, 14), pictures.Cutout(20, 7)} {
		files = append(files, webpOf(t, picture, "-q 80"), webpOf(t, picture, "-z 1"))
	}
	for round := range 25 {
		var frames []pictures.WebPFrame
		var want []*image.NRGBA
		canvas := image.NewNRGBA(image.Rectangle{Max: size})
		for range 6 {
			file := files[random.IntN(len(files))]
			picture := decode(t, decoders.tuned, file, nil)
			room := size.Sub(picture.Rect.Max)
			frame := pictures.WebPFrame{File: file, Place: picture.Rect.Add(image.Pt(random.IntN(room.X+1)&^1, random.IntN(room.Y+1)&^1))}
			frame.Replaces, frame.Disposed = random.IntN(3) == 0, random.IntN(3) == 0
			canvas = paintWebPFrame(canvas, picture, frame)
			frames, want = append(frames, frame), append(want, canvas)
			if frame.Disposed {
				canvas = paintWebPFrame(canvas, image.NewNRGBA(picture.Rect), pictures.WebPFrame{Place: frame.Place, Replaces: true})
			}
		}
		orientation := uint16(round % 9)
		file := pictures.AnimatedWebP(pictures.WebPAlpha|pictures.WebPEXIF, size, frames, webpEXIF(orientation))
		for i := range frames {
			uniforms := qip.Uniforms{"frame": fmt.Sprint(i)}
			got := decode(t, decoders.tuned, file, uniforms)
			samePicture(t, pictures.Premultiplied(got), pictures.Premultiplied(pictures.Upright(want[i], orientation)), 1, round, i)
			uniforms["lenient"], uniforms["rgba"], uniforms["width"] = fmt.Sprint(i%2), fmt.Sprint(round%2), fmt.Sprint(5*i)
			decoders.agree(t, damaged(random, file), uniforms, round, i)
		}
	}
}

func TestAWebPAnimationLosesNoFrameUnasked(t *testing.T) {
	decoder, size := fixture.New(t, webpDecoder), image.Pt(16, 16)
	frame := pictures.WebPFrame{File: webpOf(t, pictures.Scene(16, 16), ""), Place: image.Rectangle{Max: size}}
	one, two := pictures.AnimatedWebP(0, size, []pictures.WebPFrame{frame}), pictures.AnimatedWebP(0, size, []pictures.WebPFrame{frame, frame})
	want := decoder.Output(frame.File, nil)
	decoder.Rejects("animation", one, nil)
	decoder.Rejects("animation", two, qip.Uniforms{"still": "1"})
	decoder.Rejects("no_such_frame", two, qip.Uniforms{"frame": "2"})
	decoder.Rejects("no_such_frame", frame.File, qip.Uniforms{"frame": "1"})
	sameBytes(t, decoder.Output(one, qip.Uniforms{"still": "1"}), want)

	for _, cut := range [][]byte{two[:len(one)+10], two[:len(two)-10]} {
		decoder.Rejects("malformed", cut, qip.Uniforms{"frame": "0"})
		sameBytes(t, decoder.Output(cut, qip.Uniforms{"frame": "0", "lenient": "1"}), want)
	}
}

func TestAWebPAnimationCostsOnlyItsFramesFromTheLastKeyFrame(t *testing.T) {
	decoder, size := fixture.New(t, webpDecoder), image.Pt(4000, 4000)
	// This one is a column short of the canvas, so it never hides the frames before it.
	large := pictures.WebPFrame{File: pictures.ClearWebP(3999, 4000, 1), Place: image.Rect(0, 0, 3999, 4000)}
	frames := slices.Repeat([]pictures.WebPFrame{large}, 100)
	rejectsCheaply(t, decoder, "unsupported", pictures.AnimatedWebP(0, size, frames), qip.Uniforms{"frame": "99"})

	size = image.Pt(8, 8)
	good := pictures.WebPFrame{File: webpOf(t, pictures.Cutout(8, 8), "-z 0"), Place: image.Rectangle{Max: size}}
	bad, replacing := good, good
	bad.File, replacing.Replaces = pictures.RIFFChunk("RIFF", []byte("WEBP"), pictures.RIFFChunk("VP8L", good.File[20:30])), true
	disposed, second := bad, qip.Uniforms{"frame": "1"}
	disposed.Disposed = true
	decoder.Rejects("malformed", pictures.AnimatedWebP(0, size, []pictures.WebPFrame{bad, good}), second)
	decoder.Output(pictures.AnimatedWebP(0, size, []pictures.WebPFrame{bad, replacing}), second)
	decoder.Output(pictures.AnimatedWebP(0, size, []pictures.WebPFrame{disposed, good}), second)
}
