package codecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg"
	_ "image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// fewColours has only 0 and 255 in its channels, so every depth stores it exactly.
func fewColours(width, height, colours int) *image.NRGBA {
	return pictures.Paint(width, height, func(x, y int) color.NRGBA {
		n := (x/3 + y + x*y/7 + 1) % colours
		return color.NRGBA{uint8(n & 1 * 255), uint8(n >> 1 & 1 * 255), uint8(n >> 2 & 1 * 255), 255}
	})
}

func opaqueForms() []pictures.Form {
	forms := []pictures.Form{{Header: 12, Depth: 1}, {Header: 12, Depth: 4}, {Header: 12, Depth: 8}, {Header: 12, Depth: 24}}
	for _, header := range []int{40, 108, 124} {
		forms = append(forms, pictures.Form{Header: header, Depth: 4, RLE: true}, pictures.Form{Header: header, Depth: 8, RLE: true})
		for _, topDown := range []bool{false, true} {
			for _, form := range []pictures.Form{
				{Depth: 1}, {Depth: 4}, {Depth: 8}, {Depth: 16}, {Depth: 24}, {Depth: 32},
				{Depth: 32, ZeroPadding: true},
				{Depth: 16, Masks: []uint32{0xf800, 0x7e0, 0x1f}},
				{Depth: 32, Masks: pictures.BGRA[:3]},
				{Depth: 32, Masks: []uint32{0x3ff, 0xffc00, 0x3ff00000}},
			} {
				form.Header, form.TopDown = header, topDown
				forms = append(forms, form)
			}
		}
	}
	return forms
}

func TestEveryBMPFormGivesTheSamePixels(t *testing.T) {
	reader := fixture.New(t, resizer+".1mp")
	for _, form := range opaqueForms() {
		for _, width := range []int{1, 2, 3, 7, 33, 300} {
			want := fewColours(width, 5, min(1<<form.Depth, 8))
			if err := pictures.Compare(decode(t, reader, form.Encode(want), nil), want, 0); err != nil {
				t.Errorf("%+v at width %d: %v", form, width, err)
			}
		}
	}
}

func TestBMPAlpha(t *testing.T) {
	cutout := pictures.Cutout(40, 30)
	withAlpha := func(alpha uint8) *image.NRGBA {
		return pictures.Paint(40, 30, func(x, y int) color.NRGBA {
			pixel := cutout.NRGBAAt(x, y)
			pixel.A = alpha
			return pixel
		})
	}
	plain := pictures.Form{Header: 40, Depth: 32}
	reader := fixture.New(t, resizer+".1mp")
	for name, c := range map[string]struct {
		file []byte
		want *image.NRGBA
	}{
		"an undeclared fourth byte is alpha":   {plain.Encode(cutout), cutout},
		"unless it is zero throughout":         {plain.Encode(withAlpha(0)), withAlpha(255)},
		"declared alpha may be zero":           {pictures.BMP(withAlpha(0)), withAlpha(0)},
		"and so may a mask beside BI_RGB":      {patch(pictures.BMP(withAlpha(0)), 30, 0), withAlpha(0)},
		"bit fields need a mask for alpha":     {patch(pictures.BMP(cutout), 66, 0), withAlpha(255)},
		"a 56-byte header has room for a mask": {pictures.Form{Header: 56, Depth: 32, Masks: pictures.BGRA}.Encode(cutout), cutout},
	} {
		if err := pictures.Compare(decode(t, reader, c.file, nil), c.want, 0); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBMPCarriesOnlyAnRGBProfile(t *testing.T) {
	reader := fixture.New(t, resizer+".1mp")
	for space, carried := range map[string]bool{"RGB ": true, "CMYK": false} {
		want := pictures.Profile(space, 501)
		file := pictures.Form{Header: 124, Depth: 24, Profile: want}.Encode(pictures.Scene(9, 9))
		if got := profileOf(t, reader.Output(file, nil)); bytes.Equal(got, want) != carried {
			t.Errorf("a %s profile came out as %d bytes", space, len(got))
		}
	}
}

// patch returns a copy of a file with one little-endian field changed.
func patch(file []byte, at int, value uint32) []byte {
	file = slices.Clone(file)
	binary.LittleEndian.PutUint32(file[at:], value)
	return file
}

func TestBadBMPIsRejectedAtItsFault(t *testing.T) {
	good := pictures.BMP(pictures.Scene(8, 8))
	runs := pictures.Form{Header: 40, Depth: 8, RLE: true}.Encode(fewColours(8, 8, 2))
	reader := fixture.New(t, resizer+".1mp")
	for name, c := range map[string]struct {
		file   []byte
		mode   string
		offset uint32
	}{
		"empty":                      {nil, "malformed", 0},
		"another format":             {[]byte("GIF89a" + strings.Repeat(" ", 99)), "malformed", 0},
		"cut short":                  {good[:200], "malformed", 200},
		"header size that wraps":     {patch(good, 14, 0xfffffff8), "malformed", 14},
		"pixels inside the header":   {patch(good, 10, 60), "malformed", 10},
		"no width":                   {patch(good, 18, 0), "malformed", 18},
		"negative width":             {patch(good, 18, 0xfffffff8), "malformed", 18},
		"lowest height":              {patch(good, 22, 0x80000000), "too_many_pixels", 18},
		"pixel count that wraps":     {patch(patch(good, 18, 1<<16), 22, 1<<16), "too_many_pixels", 18},
		"embedded PNG":               {patch(good, 30, 5), "unsupported", 30},
		"mask with a hole":           {patch(good, 58, 0xf0f00), "malformed", 58},
		"profile outside the file":   {patch(patch(patch(good, 70, 0x4d424544), 126, 0xfffffff0), 130, 200), "malformed", uint32(len(good))},
		"runs that stop early":       {runs[:len(runs)-20], "malformed", uint32(len(runs) - 20)},
		"palette larger than stored": {patch(runs, 46, 3), "malformed", 54},
	} {
		t.Run(name, func(t *testing.T) {
			if got := reader.In(t).Rejects(c.mode, c.file, nil); got.Offset != c.offset {
				t.Errorf("the offset is %d; want %d", got.Offset, c.offset)
			}
		})
	}
}

func TestBMPSuite(t *testing.T) {
	index := string(fixture.Must(os.ReadFile(fixture.PublicFile(t, "bmpsuite/index.tsv"))))
	read := func(name string) []byte { return fixture.Must(os.ReadFile(fixture.PublicFile(t, "bmpsuite/"+name))) }
	reader := fixture.New(t, resizer+".1mp")
	decoded := map[string]int{}
	for _, line := range strings.Split(strings.TrimSpace(index), "\n")[1:] {
		fields := strings.Split(line, "\t")
		name, class := fields[0], fields[1]
		t.Run(name, func(t *testing.T) {
			outcome := reader.In(t).Try(read(name), nil)
			if class == "bad" || (class == "questionable" && outcome.Rejection != nil) {
				t.Log(outcome)
				return
			}
			got := decode(t, reader.In(t), read(name), nil)
			var mismatches []error
			for reference := range strings.SplitSeq(fields[2], ",") {
				want, _, err := image.Decode(bytes.NewReader(read(reference)))
				if err != nil {
					t.Fatal(err)
				}
				// References for channels of more than 8 bits are rounded another way.
				tolerance := map[string]int{"good": 0, "questionable": 1}[class]
				if err = pictures.Compare(hideClear(got), hideClear(pictures.Copy(want)), tolerance); err == nil {
					decoded[class]++
					return
				}
				mismatches = append(mismatches, fmt.Errorf("%s: %w", reference, err))
			}
			t.Error(mismatches)
		})
	}
	if t.Log(decoded); decoded["good"] != strings.Count(index, "\tgood\t") || decoded["good"] == 0 {
		t.Error("not every good file was decoded")
	}
}

// hideClear drops the colour of pixels that cannot be seen.
func hideClear(picture *image.NRGBA) *image.NRGBA {
	return pictures.Paint(picture.Rect.Dx(), picture.Rect.Dy(), func(x, y int) color.NRGBA {
		if pixel := picture.NRGBAAt(x, y); pixel.A != 0 {
			return pixel
		}
		return color.NRGBA{}
	})
}
