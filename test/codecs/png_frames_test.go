package codecs

import (
	"bytes"
	"cmp"
	"encoding/binary"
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

func pngFrame(index int) qip.Uniforms { return qip.Uniforms{"frame": fmt.Sprint(index)} }

// playAPNG follows the specification step by step, and returns what each frame shows.
func playAPNG(frames []pictures.APNGFrame, bounds image.Rectangle) (shown []*image.NRGBA) {
	canvas := image.NewNRGBA(bounds)
	for _, frame := range frames {
		next, r := pictures.Copy(canvas), frame.Picture.Rect
		for i := range r.Dx() * r.Dy() {
			x, y := r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx()
			c, below := frame.Picture.NRGBAAt(x, y), canvas.NRGBAAt(x, y)
			if upper, lower := float64(c.A), float64(below.A)*float64(255-c.A)/255; frame.Blend == pictures.APNGOver && lower > 0 {
				mix := func(a, b uint8) uint8 {
					return uint8(math.Round((float64(a)*upper + float64(b)*lower) / (upper + lower)))
				}
				c = color.NRGBA{mix(c.R, below.R), mix(c.G, below.G), mix(c.B, below.B), uint8(math.Round(upper + lower))}
			}
			next.SetNRGBA(x, y, c)
			if frame.Disposal == pictures.APNGClear {
				canvas.SetNRGBA(x, y, color.NRGBA{})
			} else if frame.Disposal != pictures.APNGRestore {
				canvas.SetNRGBA(x, y, c)
			}
		}
		shown = append(shown, next)
	}
	return shown
}

func TestAPNGFramesAreFullyComposed(t *testing.T) {
	random, decoders := rand.New(rand.NewPCG(7, 7)), newTwins(t, pngDecoder)
	palette := color.Palette{color.NRGBA{}, color.NRGBA{200, 60, 40, 255}, color.NRGBA{40, 160, 80, 255}, color.NRGBA{50, 70, 190, 128}, color.NRGBA{250, 250, 9, 30}}
	paint := func(r image.Rectangle) *image.NRGBA {
		picture := image.NewNRGBA(r)
		for i := range r.Dx() * r.Dy() {
			picture.Set(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx(), palette[random.IntN(len(palette))])
		}
		return picture
	}
	for round := range 64 {
		bounds := image.Rect(0, 0, 1+random.IntN(20), 1+random.IntN(40))
		animation := pictures.APNG{Interlaced: round&1 != 0}
		if round&2 != 0 {
			animation.Palette = palette
		}
		if round&4 != 0 {
			animation.Default = paint(bounds)
		}
		for i := range 6 {
			r := bounds
			if (i > 0 || animation.Default != nil) && random.IntN(3) > 0 {
				corner := image.Pt(random.IntN(r.Dx()), random.IntN(r.Dy()))
				r = r.Intersect(image.Rect(0, 0, 1+random.IntN(20), 1+random.IntN(40)).Add(corner))
			}
			animation.Frames = append(animation.Frames, pictures.APNGFrame{Picture: paint(r), Disposal: byte(random.IntN(3)), Blend: byte(random.IntN(2))})
		}
		file := animation.Encode()
		for i, want := range playAPNG(animation.Frames, bounds) {
			samePicture(t, decode(t, decoders.tuned, file, pngFrame(i)), want, 1, round, i)
			decoders.agree(t, file, pngFrame(i), round)
			decoders.agree(t, damaged(random, file), qip.Uniforms{"frame": fmt.Sprint(i), "lenient": fmt.Sprint(i % 2)}, round)
		}
		samePicture(t, decode(t, decoders.tuned, file, nil), cmp.Or(animation.Default, animation.Frames[0].Picture), 0, round)
	}
}

func TestAnAPNGIsNotTakenForAStill(t *testing.T) {
	decoder, still := fixture.New(t, pngDecoder), qip.Uniforms{"still": "1"}
	hidden, shown := pictures.Scene(9, 7), pictures.Cutout(9, 7)
	one := pictures.APNG{Default: hidden, Frames: []pictures.APNGFrame{{Picture: shown}}}.Encode()
	two := pictures.APNG{Default: hidden, Frames: []pictures.APNGFrame{{Picture: shown}, {Picture: shown}}}.Encode()
	if at := decoder.Rejects("animation", two, still).Offset; at != 33 {
		t.Errorf("the offset is %d", at)
	}
	decoder.Rejects("no_such_frame", two, pngFrame(2))
	decoder.Rejects("no_such_frame", pictures.PNG(hidden), pngFrame(1))
	samePicture(t, decode(t, decoder, one, still), shown, 0, "one frame")
	samePicture(t, decode(t, decoder, pictures.PNGWith(pictures.PNG(hidden), two[33:53]), pngFrame(0)), hidden, 0, "a count and no frames")
	for i, count := range [][]byte{withBadCRC(two[33:53]), pictures.PNGNumbers("acTL", 0, 0), pictures.PNGNumbers("acTL", 1<<31, 0), pictures.PNGNumbers("acTL", 2, 0, 0)} {
		samePicture(t, decode(t, decoder, slices.Concat(two[:33], count, two[53:]), still), hidden, 0, "damaged acTL", i)
	}
}

func TestAnAPNGFrameIsTurnedAndResized(t *testing.T) {
	decoder, file := fixture.New(t, pngDecoder), pictures.TaggedAPNG()
	whole := decode(t, decoder, file, pngFrame(2))
	got := decode(t, fixture.New(t, pngDecoder+".growing"), file, qip.Uniforms{"frame": "2", "width": "5"})
	if whole.Rect.Size() != image.Pt(10, 17) {
		t.Errorf("got %v", whole.Rect)
	}
	sameLook(t, got, pictures.Lanczos(whole, 5, 9))
}

func TestADamagedAPNGFrameIsRefusedWhereItIs(t *testing.T) {
	decoder, picture := fixture.New(t, pngDecoder), pictures.Scene(9, 7)
	file := pictures.APNG{Frames: []pictures.APNGFrame{{Picture: picture}, {Picture: picture}}}.Encode()
	control := bytes.LastIndex(file, []byte("fcTL")) - 4
	for name, at := range map[string]int{"sequence": 3, "width": 7, "x": 15, "y": 16, "disposal": 24, "blend": 25} {
		bad := slices.Clone(file)
		bad[control+8+at] = 200
		decoder.Output(pictures.WithGoodChecksums(bad), pngFrame(0))
		if got := decoder.Rejects("malformed", bad, pngFrame(1)).Offset; int(got) != control {
			t.Errorf("%s: the offset is %d; want %d", name, got, control)
		}
	}
	for _, size := range []int{control, control + 20, len(file) - 30} {
		if got := decoder.Rejects("malformed", file[:size], pngFrame(1)).Offset; int(got) != size {
			t.Errorf("cut at %d: the offset is %d", size, got)
		}
	}
}

func TestAnAPNGCostsOnlyTheFramesThatShow(t *testing.T) {
	const side, count = 2000, 60
	stream, decoder := pictures.Deflate(make([]byte, (1+side/8)*side)), fixture.New(t, pngDecoder)
	file := func(disposal, blend byte) []byte {
		chunks := [][]byte{pictures.PNGNumbers("acTL", count, 0), pictures.Chunk("IDAT", stream)}
		for i := range uint32(count) {
			control := fixture.Must(binary.Append(nil, binary.BigEndian, []uint32{2 * i, side, side, 0, 0, 0}))
			chunks = append(chunks, pictures.Chunk("fcTL", append(control, disposal, blend)), pictures.Chunk("fdAT", append(binary.BigEndian.AppendUint32(nil, 2*i+1), stream...)))
		}
		return pngOf(side, side, 0, 1, 0, chunks...)
	}
	rejectsCheaply(t, decoder, "unsupported", file(0, pictures.APNGOver), pngFrame(count-1))
	decoder.Output(file(0, pictures.APNGOver), pngFrame(1))
	decoder.Output(file(0, 0), pngFrame(count-1))
	decoder.Output(file(pictures.APNGClear, pictures.APNGOver), pngFrame(count-1))
	decoder.Output(file(pictures.APNGRestore, pictures.APNGOver), pngFrame(count-1))

	dot := pictures.APNG{Default: pictures.Scene(1, 1), Frames: []pictures.APNGFrame{{Picture: pictures.Scene(1, 1)}}}.Encode()
	copy(dot[16:], "\x00\x00\x13\x88\x00\x00\x13\x88")
	rejectsCheaply(t, fixture.New(t, pngDecoder), "malformed", pictures.WithGoodChecksums(dot), pngFrame(0))
}
