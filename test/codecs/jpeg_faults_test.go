package codecs

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

var lenientJPEG = qip.Uniforms{"lenient": "1"}

const separateDCScans = "0: 0 0 0 1; 1: 0 0 0 0; 2: 0 0 0 0; 2: 1 63 0 0; 1: 1 63 0 0; 0: 1 63 0 0; 0: 0 0 1 0;"

// scanScript returns the path of a file for cjpeg's -scans.
func scanScript(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "scans")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// jpegCodings has the settings of each way in which Huffman scans can hold a picture.
func jpegCodings(t *testing.T) []string {
	return []string{
		"", "-restart 1", "-progressive", "-progressive -restart 1", "-progressive -grayscale", "-lossless 1",
		"-scans " + scanScript(t, "0; 1; 2;"),
		"-scans " + scanScript(t, separateDCScans),
	}
}

// tolerantDjpeg gives what libjpeg makes of a file, despite its warnings.
func tolerantDjpeg(t *testing.T, file []byte, size image.Point) *image.NRGBA {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "in.jpg"), file, 0o666); err != nil {
		t.Fatal(err)
	}
	// It exits with an error after any warning, and the output is still there.
	fixture.Convert("djpeg", nil, "-rgb", "-outfile", filepath.Join(folder, "picture"), filepath.Join(folder, "in.jpg"))
	return pictures.FromNetpbm(fixture.Must(os.ReadFile(filepath.Join(folder, "picture"))), size)
}

func TestGrayLosslessJPEG(t *testing.T) {
	decoder := fixture.New(t, jpegDecoder)
	for _, size := range oddSizes {
		noise := pictures.Noise(size[0], size[1], false)
		gray := pictures.Paint(size[0], size[1], func(x, y int) color.NRGBA { v := noise.NRGBAAt(x, y).R; return color.NRGBA{v, v, v, 255} })
		samePicture(t, decode(t, decoder, native(t, "cjpeg", pictures.PGM(gray), "-lossless", "4", "-outfile", "out.jpg", "in.pgm"), nil), gray, 0, size)
	}
}

func TestAWholeJPEGNeedsNoEndMarker(t *testing.T) {
	decoder := fixture.New(t, jpegDecoder)
	for _, settings := range jpegCodings(t) {
		file := cjpeg(t, pictures.Scene(90, 70), settings)
		for _, uniforms := range []qip.Uniforms{nil, box(9, 0, false), lenientJPEG} {
			for lost := 1; lost <= 2; lost++ {
				sameBytes(t, decoder.Output(file[:len(file)-lost], uniforms), decoder.Output(file, uniforms), settings, uniforms, lost)
			}
		}
	}
}

func TestWhatFollowsAJPEGsOnlyScanIsNotRead(t *testing.T) {
	decoder := fixture.New(t, jpegDecoder)
	for _, settings := range []string{"", "-arithmetic"} {
		file := cjpeg(t, pictures.Scene(20, 20), settings)
		sameBytes(t, decoder.Output(slices.Concat(file[:len(file)-2], []byte("\xff\xfe\x70\x00"), endOfJPEG), nil), decoder.Output(file, nil), settings)
	}
}

func TestAJPEGThatIsCutAnywhereIsRefusedAsCut(t *testing.T) {
	decoder := fixture.New(t, jpegDecoder)
	for _, settings := range append(jpegCodings(t), "-arithmetic", "-arithmetic -progressive") {
		file := cjpeg(t, pictures.Scene(19, 18), "-optimize "+settings)
		for length := 1; length < len(file)-2; length++ {
			// At an eighth of the size, scans are passed over.
			if got := decoder.Rejects("malformed", file[:length], box(2*(length%2), 0, false)); int(got.Offset) != length {
				t.Fatalf("%q cut to %d of %d bytes: %v", settings, length, len(file), got)
			}
		}
	}
}

func TestJPEGFaultsAreToldApartAndPlaced(t *testing.T) {
	decoder := fixture.New(t, jpegDecoder)
	check := func(file []byte, mode string, from, to int, about ...any) {
		t.Helper()
		if got := decoder.Rejects(mode, file, nil); int(got.Offset) < from || int(got.Offset) > to {
			t.Errorf("%v: %v; want a place from %d to %d", about, got, from, to)
		}
	}
	check(pictures.PNG(pictures.Scene(4, 4)), "malformed", 0, 0, "PNG")
	deep := pictures.WithMarker(cjpeg(t, pictures.Scene(8, 8), "-precision 12"), 0xfe, []byte("\xff\xc0 in a comment"))
	frame := bytes.Index(deep, []byte{0xff, 0xc1})
	check(deep, "unsupported", frame, frame, "12 bits")
	for _, settings := range []string{"-restart 1", "-restart 1 -progressive"} {
		file := cjpeg(t, pictures.Noise(64, 200, false), settings)
		replaced := func(at int, with string) []byte { return slices.Concat(file[:at], []byte(with), file[at+len(with):]) }
		restart := bytes.LastIndex(file, []byte{0xff, 0xd3})
		check(replaced(restart, "\xff\xd6"), "malformed", restart, restart, settings, "wrong restart")
		check(slices.Concat(file[:restart-9], endOfJPEG), "malformed", restart-9, restart-9, settings, "early end")
		check(replaced(restart+2, strings.Repeat("\xff\x00", 4)), "malformed", restart-100, restart+2, settings, "bad code")
		tables := bytes.LastIndex(file, []byte{0xff, 0xc4})
		check(replaced(tables+4, "\x1f"), "malformed", tables, tables, settings, "bad table")
		check(replaced(tables, "\xff\xc5"), "unsupported", tables, tables, settings, "hierarchical")
	}
}

func TestLenientChangesNothingForAWholeJPEG(t *testing.T) {
	decoder := fixture.New(t, jpegDecoder)
	for _, settings := range append(jpegCodings(t), "-arithmetic") {
		file := cjpeg(t, pictures.Scene(50, 40), settings)
		for _, width := range []string{"0", "30", "5"} {
			sameBytes(t, decoder.Output(file, qip.Uniforms{"width": width, "lenient": "1"}), decoder.Output(file, qip.Uniforms{"width": width}), settings, width)
		}
	}
}

func TestLenientGivesTheRowsOfACutJPEG(t *testing.T) {
	const width, height = 48, 160
	decoder := fixture.New(t, jpegDecoder)
	for _, settings := range []string{"", "-restart 1", "-grayscale", "-arithmetic", "-lossless 1"} {
		file := cjpeg(t, pictures.Noise(width, height, false), settings)
		got, want := decode(t, decoder, file[:len(file)*6/10], lenientJPEG), decode(t, decoder, file, nil)
		rows := bytes.Index(got.Pix, make([]byte, 4*width)) / (4 * width)
		if rows < height*4/10 || rows > height*6/10 {
			t.Fatalf("%q: got %d rows", settings, rows)
		}
		clear(want.Pix[4*width*rows:])
		samePicture(t, got, want, 0, settings)
		// With no row at all, there is nothing to show.
		decoder.Rejects("malformed", file[:jpegScanStarts(file)[0]+16], lenientJPEG)
	}
}

func TestLenientGivesTheScansOfACutJPEG(t *testing.T) {
	decoder, scene := fixture.New(t, jpegDecoder), pictures.Scene(96, 160)
	file := cjpeg(t, scene, "-progressive")
	parts := jpegScans(file)
	for count := 2; count < len(parts); count++ {
		whole, next := slices.Concat(parts[:count]...), parts[count]
		want := decode(t, decoder, slices.Concat(whole, endOfJPEG), nil)
		samePicture(t, decode(t, decoder, whole, lenientJPEG), want, 0, count)
		samePicture(t, decode(t, decoder, slices.Concat(whole, next[:7]), lenientJPEG), want, 0, count, "and a part of a segment")
		if got := decode(t, decoder, slices.Concat(whole, next[:len(next)-3]), lenientJPEG); pictures.PSNR(got, scene) < pictures.PSNR(want, scene)-0.5 {
			t.Errorf("most of scan %d made the picture worse", count)
		}
	}
	got := decode(t, decoder, slices.Concat(parts[0], parts[1][:len(parts[1])*2/3]), lenientJPEG)
	if top, bottom := got.NRGBAAt(0, 0), got.NRGBAAt(0, 159); top.A != 255 || bottom.A != 0 {
		t.Errorf("a part of the first scan gave %v at the top and %v at the bottom", top, bottom)
	}
}

func TestLenientRefusesALosslessJPEGCutAfterItsFirstScan(t *testing.T) {
	file := cjpeg(t, pictures.Scene(40, 40), "-lossless 1 -scans "+scanScript(t, "0: 1 0 0 0; 1: 1 0 0 0; 2: 1 0 0 0;"))
	decoder := fixture.New(t, jpegDecoder)
	samePicture(t, decode(t, decoder, file, nil), pictures.Scene(40, 40), 0)
	decoder.Rejects("malformed", file[:len(file)-100], lenientJPEG)
}

func TestLenientJPEGResynchronisesAtRestarts(t *testing.T) {
	decoder, noise := fixture.New(t, jpegDecoder), pictures.Noise(64, 96, false)
	for _, settings := range []string{"-restart 1", "-restart 1 -progressive"} {
		file := cjpeg(t, noise, settings)
		restart := bytes.LastIndex(file, []byte{0xff, 0xd1})
		holed := slices.Concat(file[:restart-10], file[restart+12:])
		decoder.Rejects("malformed", holed, nil)
		got, bottom := decode(t, decoder, holed, lenientJPEG), image.Rect(0, 90, 64, 96)
		samePicture(t, got, tolerantDjpeg(t, holed, noise.Rect.Size()), 0, settings)
		if !strings.Contains(settings, "progressive") {
			samePicture(t, pictures.Cropped(got, bottom), pictures.Cropped(decode(t, decoder, file, nil), bottom), 0)
		}
	}
}

func TestReducedAndLenientJPEGsAgreeWithTheReferenceBuildWhenDamaged(t *testing.T) {
	decoders, random := newTwins(t, jpegDecoder), rand.New(rand.NewPCG(6, 6))
	for _, settings := range append(jpegCodings(t), "-arithmetic -progressive") {
		file := cjpeg(t, pictures.Scene(72, 40), "-quality 95 "+settings)
		for round := range 160 {
			uniforms := box([]int{0, 24, 14, 8}[round%4], 0, false)
			uniforms["lenient"], uniforms["max_pixels"] = []string{"0", "1"}[round/4%2], "50000"
			decoders.agree(t, damaged(random, file), uniforms, settings, round)
		}
	}
}
