//go:build linux

package wasmc

import (
	"image"
	"image/color"
	"os"
	"testing"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/looks"
	"rules_wasm_c/test/pictures"
)

func (f folder) picture(name string) *image.NRGBA {
	picture, _, err := pictures.Decoded(f.read(name))
	f.must(err)
	return picture
}

func TestConvertResizes(t *testing.T) {
	f := newFolder(t, files{"a.png": pictures.PNG(scene)})
	f.exits(0, "wasmc convert a.png --width 20 -o a.bmp; wasmc convert a.png --width 80 --height 10 --fit cover -o b.png; wasmc convert a.bmp --height 99 -o c.jpg")
	f.must(pictures.Compare(f.picture("a.bmp"), pictures.Lanczos(scene, 20, 15), 1))
	f.prints("wasmc info b.png - <c.jpg", "b.png: format=png width=80 height=10 frames=1 alpha=false\nstandard input: format=jpeg width=20 height=15 frames=1 alpha=false\n")
	f.mentions(f.exits(1, "head -c 9 a.png >cut; wasmc info cut absent a.png", "cut: cannot read the PNG header", "absent"), "a.png: format=png")
}

func TestARefusalNamesTheOptionThatLiftsIt(t *testing.T) {
	f := newFolder(t, files{"moving": looks.Files()["two-frames.png"], "deep": pictures.RawPNG(9, 9, 2, 16, false), "cut": pictures.PNG(scene)[:500]})
	for _, c := range []struct{ operands, said, option string }{
		{"moving", "the file is an animation, and no `frame` of it is picked. Give --frame a number from 0 to 1", "--frame 1"},
		{"deep --lossless", "Pass --round", "--round"},
		{"cut", "at byte 500: the file is cut short. Pass --lenient", "--lenient"},
	} {
		f.exits(1, "wasmc convert -o out.webp "+c.operands, c.said)
		f.exits(0, "test ! -e out.webp; wasmc convert -o out.webp "+c.operands+" "+c.option+"; rm out.webp")
	}
}

func TestTheColourModuleRunsOnlyWhereItMust(t *testing.T) {
	f := newFolder(t, files(looks.Files()))
	for operands, codecs := range map[string]string{
		"display-p3.jpg":        "jpeg-to-bmp-bgra32\n",
		"display-p3.jpg --srgb": "jpeg-to-bmp-bgra32, bmp-bgra32-to-srgb\n",
		"srgb.jpg --srgb":       "jpeg-to-bmp-bgra32\n",
		"cmyk.jpg":              "jpeg-to-bmp-bgra32, bmp-bgra32-to-srgb\n",
	} {
		f.exits(0, "wasmc convert -v -o out.bmp "+operands, codecs)
	}
}

// The colours are Chromium's, at the centres of the two upper quarters.
func TestReportedFilesLookRight(t *testing.T) {
	f := newFolder(t, nil)
	for name, c := range map[string]struct {
		options     string
		left, right color.NRGBA
		tolerance   int
	}{
		"jpeg-display-p3.jpg":             {"", color.NRGBA{219, 41, 22, 255}, color.NRGBA{0, 163, 69, 255}, 3},
		"jpeg-cmyk-with-profile.jpg":      {"", color.NRGBA{0, 165, 232, 255}, color.NRGBA{232, 30, 133, 255}, 8},
		"jpeg-gray-profile-gamma-1.8.jpg": {"", color.NRGBA{43, 43, 43, 255}, color.NRGBA{81, 81, 81, 255}, 3},
		"png-gama-1.0.png":                {"", color.NRGBA{229, 133, 110, 255}, color.NRGBA{110, 208, 152, 255}, 3},
		"png-cicp-display-p3.png":         {"", color.NRGBA{217, 42, 23, 255}, color.NRGBA{0, 163, 69, 255}, 3},
		"png-exif-orientation-6.png":      {"", color.NRGBA{50, 70, 190, 255}, color.NRGBA{200, 60, 40, 255}, 3},
		"jpeg-no-eoi-progressive.jpg":     {"", color.NRGBA{201, 60, 40, 255}, color.NRGBA{41, 160, 80, 255}, 3},
		"jpeg-lossless-gray.jpg":          {"", color.NRGBA{128, 128, 128, 255}, color.NRGBA{128, 128, 128, 255}, 0},
		"jpeg-cut-90.jpg":                 {"--lenient", color.NRGBA{201, 60, 40, 255}, color.NRGBA{41, 160, 80, 255}, 3},
		"apng-two-frames.png":             {"--frame 0", color.NRGBA{200, 60, 40, 255}, color.NRGBA{40, 160, 80, 255}, 3},
		"webp-two-frames.webp":            {"--frame 0", color.NRGBA{200, 60, 40, 255}, color.NRGBA{40, 160, 80, 255}, 3},
	} {
		f.write("in", fixture.Must(os.ReadFile(fixture.PublicFile(t, "reported/"+name))))
		// By way of a file, which must keep the colour space.
		f.exits(0, "wasmc convert in -o out.png "+c.options+"; wasmc convert out.png --srgb -o out.bmp")
		shown := f.picture("out.bmp")
		got := pictures.Paint(2, 1, func(x, _ int) color.NRGBA { return shown.NRGBAAt(shown.Rect.Dx()*(2*x+1)/4, shown.Rect.Dy()/4) })
		if err := pictures.Compare(got, pictures.Paint(2, 1, func(x, _ int) color.NRGBA { return []color.NRGBA{c.left, c.right}[x] }), c.tolerance); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
