package codecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math/rand"
	"slices"
	"testing"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

func TestAJPEGIsReducedAsByDjpegAndThenResized(t *testing.T) {
	decoder, component, scene := fixture.New(t, jpegDecoder), fixture.New(t, resizer), pictures.Scene(360, 360)
	for _, settings := range []string{"", "-progressive", "-arithmetic", "-arithmetic -progressive", "-sample 2x1", "-grayscale -progressive", "-rgb", "-scans " + scanScript(t, separateDCScans)} {
		file := cjpeg(t, scene, settings)
		// The first and the last width of each scale.
		for scale, widths := range map[int][]int{1: {121}, 2: {120, 73}, 4: {72, 41}, 8: {40, 1}} {
			reduced := native(t, "djpeg", file, "-rgb", "-scale", fmt.Sprint("1/", scale), "-outfile", "out.ppm", "in.jpg")
			bmp := pictures.BMP(pictures.FromNetpbm(reduced, scene.Rect.Size().Div(scale)))
			for _, width := range widths {
				samePicture(t, decode(t, decoder, file, box(width, 0, false)), decode(t, component, bmp, box(width, 0, false)), 1, settings, width)
			}
		}
	}
}

func TestAReducedJPEGIsCloseToExactLanczosAtAnySize(t *testing.T) {
	decoder := fixture.New(t, jpegDecoder)
	for _, size := range []image.Point{{401, 303}, {407, 297}} {
		file := cjpeg(t, pictures.Scene(size.X, size.Y), "-quality 90")
		whole := decode(t, decoder, file, nil)
		for _, width := range []int{130, 79, 43} {
			got := decode(t, decoder, file, box(width, 0, false))
			if psnr := pictures.PSNR(got, pictures.Lanczos(whole, width, got.Rect.Dy())); psnr < 40 {
				t.Errorf("%v to %d: %.1f dB", size, width, psnr)
			}
		}
	}
}

func TestALosslessJPEGIsResizedFromFullSize(t *testing.T) {
	scene := pictures.Scene(90, 60)
	sameLook(t, decode(t, fixture.New(t, jpegDecoder), cjpeg(t, scene, "-lossless 1"), box(9, 0, false)), pictures.Lanczos(scene, 9, 6))
}

func TestReducingJPEGKernelsEqualTheReference(t *testing.T) {
	random, decoders := rand.New(rand.NewSource(6)), newTwins(t, jpegDecoder)
	check := func(file []byte, width int, about ...any) {
		for _, shrink := range []int{3, 5, 9} {
			if !decoders.agree(t, file, box(width/shrink, 0, false), about...) {
				t.Errorf("%v was rejected", about)
			}
		}
	}
	for _, sampling := range jpegSamplings {
		for _, coding := range []string{"", "-optimize -restart 3B", "-progressive", "-progressive -restart 5B", "-arithmetic"} {
			for range 2 {
				settings := fmt.Sprint(sampling, " ", coding, " -baseline -quality ", min(100, 20+random.Intn(100)))
				picture := jpegPicture(random, random.Intn(jpegPictureKinds), 18+random.Intn(300), 30+random.Intn(60))
				check(cjpeg(t, picture, settings), picture.Rect.Dx()*3/4, picture.Rect, settings)
			}
		}
	}
	for _, kind := range []string{"cmyk", "ycck"} {
		check(cmykJPEG(t, pictures.Noise(91, 45, true), kind), 81, kind)
	}
	// A file that is closed after a scan is smoothed.
	file := cjpeg(t, pictures.Scene(90, 90), "-progressive")
	for _, start := range jpegScanStarts(file)[1:] {
		check(slices.Concat(file[:start], endOfJPEG), 90, start)
	}
	// With other quantizers than a file was made for, its values wrap.
	for kind := range jpegPictureKinds {
		clean := cjpeg(t, jpegPicture(random, kind, 45, 45), fmt.Sprint("-grayscale -quality ", 100-kind%3*20))
		scan := jpegScanStarts(clean)[0]
		for round := range 32 {
			table := []byte{0xff, 0xdb, 0, 131, 0x10}
			for range 64 {
				table = binary.BigEndian.AppendUint16(table, uint16(random.Intn(2<<(round%16))>>(random.Intn(16)*(round/16))))
			}
			check(slices.Concat(clean[:scan], table, clean[scan:]), 45, kind, round)
		}
	}
}

func TestAJPEGIsNeverHeldWhole(t *testing.T) {
	// What is held grows with the width alone, and this is that of 24 MP.
	wide := pictures.Paint(6000, 400, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x), uint8(y), 0, 255} })
	decoder := fixture.New(t, jpegDecoder)
	for _, settings := range []string{"", "-progressive"} {
		file := cjpeg(t, wide, settings)
		for _, width := range []int{800, 0} {
			if decoder.Output(file, box(width, 0, false)); decoder.Counter("peak_bytes") > 2<<20 {
				t.Errorf("%q to %d: it allocated %d bytes", settings, width, decoder.Counter("peak_bytes"))
			}
		}
	}
}

func TestAnEighthOfAProgressiveJPEGDoesNotReadLumaAC(t *testing.T) {
	decoder, file := fixture.New(t, jpegDecoder), cjpeg(t, pictures.Noise(90, 90, false), "-progressive")
	// The last scan refines luma's AC.
	holed := slices.Concat(file[:len(file)-200], endOfJPEG)
	if !bytes.HasPrefix(file[slices.Max(jpegScanStarts(holed))+4:], []byte{1, 1}) {
		t.Fatal("the last scan is not luma's")
	}
	decoder.Rejects("malformed", holed, nil)
	sameBytes(t, decoder.Output(holed, box(10, 0, false)), decoder.Output(file, box(10, 0, false)))
}
