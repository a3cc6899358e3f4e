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

func box(width, height int, cover bool) qip.Uniforms {
	return qip.Uniforms{"width": fmt.Sprint(width), "height": fmt.Sprint(height), "cover": map[bool]string{false: "0", true: "1"}[cover]}
}

// sameLook allows a level for rounding, and one more for that of the premultiplication.
func sameLook(t *testing.T, got, want *image.NRGBA, about ...any) {
	t.Helper()
	tolerance := map[bool]int{true: 1, false: 2}[want.Opaque()]
	samePicture(t, pictures.Premultiplied(got), pictures.Premultiplied(want), tolerance, about...)
}

func TestFitGivesTheSize(t *testing.T) {
	component := fixture.New(t, resizer)
	for _, c := range []struct {
		stored, box image.Point
		cover       bool
		want        image.Point
	}{
		{image.Pt(400, 300), image.Pt(100, 0), false, image.Pt(100, 75)},
		{image.Pt(400, 300), image.Pt(0, 100), false, image.Pt(133, 100)},
		{image.Pt(400, 300), image.Pt(100, 100), false, image.Pt(100, 75)},
		{image.Pt(300, 400), image.Pt(100, 100), false, image.Pt(75, 100)},
		{image.Pt(40, 30), image.Pt(100, 100), false, image.Pt(40, 30)},
		{image.Pt(40, 30), image.Pt(100, 15), false, image.Pt(20, 15)},
		{image.Pt(900, 2), image.Pt(10, 0), false, image.Pt(10, 1)},
		{image.Pt(400, 300), image.Pt(100, 100), true, image.Pt(100, 100)},
		{image.Pt(40, 30), image.Pt(100, 100), true, image.Pt(100, 100)},
		{image.Pt(40, 30), image.Pt(80, 0), true, image.Pt(80, 60)},
		{image.Pt(1, 900), image.Pt(300, 2), true, image.Pt(300, 2)},
		{image.Pt(40, 30), image.Pt(0, 0), true, image.Pt(40, 30)},
	} {
		got := decode(t, component, pictures.BMP(pictures.Scene(c.stored.X, c.stored.Y)), box(c.box.X, c.box.Y, c.cover))
		if got.Rect.Size() != c.want {
			t.Errorf("%+v: got %v", c, got.Rect.Size())
		}
	}
	for _, huge := range []qip.Uniforms{box(6000, 6000, true), box(1<<31-1, 0, true)} {
		rejectsCheaply(t, component, "too_many_pixels", pictures.BMP(pictures.Scene(1, 900)), huge)
	}
}

func TestResizingIsLanczosToALevel(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	side := func() int { return 1 + random.IntN([]int{4, 40, 300}[random.IntN(3)]) }
	component, growing := fixture.New(t, resizer), fixture.New(t, resizer+".growing")
	for round := range 200 {
		stored := pictures.Noise(side(), side(), round%2 == 0)
		w, h, width, height := stored.Rect.Dx(), stored.Rect.Dy(), side(), side()
		// Cover resizes the whole picture, and keeps the middle.
		whole := image.Pt(width, max(height, (2*h*width+w)/(2*w)))
		if width*h < height*w {
			whole = image.Pt(max(width, (2*w*height+h)/(2*h)), height)
		}
		if whole.X*whole.Y > 1e6 {
			continue
		}
		corner := image.Pt((whole.X-width+1)/2, (whole.Y-height+1)/2)
		want := pictures.Cropped(pictures.Lanczos(stored, whole.X, whole.Y), image.Rect(0, 0, width, height).Add(corner))
		file, uniforms := pictures.BMP(stored), box(width, height, true)
		sameLook(t, decode(t, component, file, uniforms), want, round, stored.Rect, uniforms)
		sameBytes(t, growing.Output(file, uniforms), component.Output(file, uniforms), round, "growing")
	}
}

func TestAFlatPictureStaysFlatAtAnyRatio(t *testing.T) {
	component := fixture.New(t, resizer)
	for _, colour := range []color.NRGBA{{255, 1, 128, 255}, {255, 0, 77, 40}} {
		flat := func(width, height int) *image.NRGBA {
			return pictures.Paint(width, height, func(int, int) color.NRGBA { return colour })
		}
		for _, c := range [][4]int{{200000, 1, 3, 1}, {1, 200000, 1, 1}, {1, 1, 70, 70}, {999, 999, 998, 998}} {
			samePicture(t, decode(t, component, pictures.BMP(flat(c[0], c[1])), box(c[2], c[3], c[0] == c[1])), flat(c[2], c[3]), 0, c)
		}
	}
}

func TestHiddenColoursDoNotBleed(t *testing.T) {
	stored := pictures.Paint(64, 64, func(x, y int) color.NRGBA { return []color.NRGBA{{255, 0, 0, 0}, {0, 255, 0, 255}}[x/8%2] })
	got := decode(t, fixture.New(t, resizer), pictures.BMP(stored), box(20, 0, false))
	for i := 0; i < len(got.Pix); i += 4 {
		if p := got.Pix[i : i+4]; p[3] > 0 && (p[0] != 0 || p[1] != 255) {
			t.Fatalf("pixel %d is %v", i/4, p)
		}
	}
}

func TestAPictureIsTurnedBeforeItIsFitted(t *testing.T) {
	decoder, component := fixture.New(t, jpegDecoder), fixture.New(t, resizer)
	file := cjpeg(t, pictures.Scene(71, 52), "")
	for orientation := range uint16(9) {
		turned := pictures.WithMarker(file, 0xe1, append([]byte("Exif\x00\x00"), pictures.EXIF(orientation)...))
		upright := pictures.BMP(pictures.Upright(decode(t, decoder, file, nil), orientation))
		for _, uniforms := range []qip.Uniforms{box(45, 0, false), box(40, 41, true), box(41, 40, true), box(52, 52, true)} {
			sameLook(t, decode(t, decoder, turned, uniforms), decode(t, component, upright, uniforms), orientation, uniforms)
		}
	}
}

func TestACutBMPGivesItsRowsOnRequest(t *testing.T) {
	component, stored := fixture.New(t, resizer), fewColours(20, 10, 4)
	for _, form := range []pictures.Form{{Header: 40, Depth: 24}, {Header: 40, Depth: 24, TopDown: true}, {Header: 40, Depth: 8, RLE: true}} {
		whole := form.Encode(stored)
		cut := whole[:len(whole)-70]
		if rejection := component.Rejects("malformed", cut, nil); int(rejection.Offset) != len(cut) || rejection.Meaning != "the file is cut short" {
			t.Errorf("%+v: %v", form, rejection)
		}
		got, want := decode(t, component, cut, qip.Uniforms{"lenient": "1"}), decode(t, component, whole, nil)
		first, last := map[bool]int{false: 9}[form.TopDown], map[bool]int{true: 9}[form.TopDown]
		if got.NRGBAAt(7, first) != want.NRGBAAt(7, first) || got.NRGBAAt(7, last) != (color.NRGBA{}) {
			t.Errorf("%+v: the first stored row has %v and the last %v", form, got.NRGBAAt(7, first), got.NRGBAAt(7, last))
		}
	}
}

func TestExactRefusesDeepBMPSamples(t *testing.T) {
	component, exact := fixture.New(t, resizer), qip.Uniforms{"exact": "1"}
	file := pictures.Form{Header: 124, Depth: 32, Masks: []uint32{0x3ff00000, 0xffc00, 0x3ff}}.Encode(pictures.Paint(3, 3, func(int, int) color.NRGBA { return white }))
	component.Output(file, exact)
	file[len(file)-4] ^= 2
	component.Rejects("too_deep", file, exact)
	component.Output(file, nil)
}
