package codecs

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/catalog"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// test/avif compares both components with the native libraries.

func avifSample(name string) []byte { return catalog.Samples("image/avif")[name+".avif"] }

func avifOf(picture *image.NRGBA, uniforms qip.Uniforms) []byte {
	return fixture.Render(avifEncoder, pictures.BMP(picture), uniforms)
}

func TestLosslessAVIFKeepsEveryByte(t *testing.T) {
	decoder := fixture.New(t, avifDecoder)
	for i, size := range oddSizes {
		picture := pictures.Noise(size[0], size[1], i%2 == 0)
		// The other settings then count for nothing.
		file := avifOf(picture, qip.Uniforms{"lossless": "1", "quality": "0", "subsample": "2", "tune_ssim": "1", "speed": fmt.Sprint(10 - i%5)})
		samePicture(t, decode(t, decoder, file, nil), picture, 0, size)
	}
}

func TestEachAVIFSettingHasItsEffect(t *testing.T) {
	decoder, picture := fixture.New(t, avifDecoder), pictures.Cutout(131, 70)
	nearness := func(file []byte) float64 {
		return pictures.PSNR(pictures.Premultiplied(decode(t, decoder, file, nil)), pictures.Premultiplied(picture))
	}
	usual := avifOf(picture, nil)
	sameBytes(t, usual, avifOf(picture, qip.Uniforms{"quality": "60", "speed": "6", "subsample": "0"}), "avifenc's defaults")
	low, high := avifOf(picture, qip.Uniforms{"quality": "20"}), avifOf(picture, qip.Uniforms{"quality": "90"})
	if !(len(low) < len(usual) && len(usual) < len(high) && 25 < nearness(low) && nearness(low) < nearness(usual) && nearness(usual) < nearness(high)) {
		t.Errorf("three qualities give %d, %d and %d bytes, and %.1f, %.1f and %.1f dB", len(low), len(usual), len(high), nearness(low), nearness(usual), nearness(high))
	}
	if tuned := avifOf(picture, qip.Uniforms{"tune_ssim": "1"}); bytes.Equal(tuned, usual) || nearness(tuned) < 25 {
		t.Errorf("tune_ssim gives %d bytes for %d, and %.1f dB", len(tuned), len(usual), nearness(tuned))
	}
	// A picture of this size has two tiles.
	haze := pictures.Haze(1024, 512)
	if tiled, whole := avifOf(haze, qip.Uniforms{"speed": "9"}), avifOf(haze, qip.Uniforms{"speed": "9", "tiles": "0"}); len(whole) >= len(tiled) {
		t.Errorf("it has %d bytes with tiles, and %d without", len(tiled), len(whole))
	}
	for subsample, flags := range []byte{0, 8, 12} {
		file := avifOf(picture, qip.Uniforms{"subsample": fmt.Sprint(subsample), "speed": "10"})
		if got := file[indexAfter(file, "av1C")+2] & 12; got != flags || nearness(file) < 25 {
			t.Errorf("subsample %d gives the flags %d, and %.1f dB", subsample, got, nearness(file))
		}
	}
}

func TestAVIFCarriesAProfileBothWays(t *testing.T) {
	decoder, profile := fixture.New(t, avifDecoder), pictures.ColourProfiles()["display-p3"].Bytes
	file := fixture.Render(avifEncoder, pictures.TaggedBMP(pictures.Scene(9, 7), "RGB ", profile), nil)
	sameBytes(t, profileOf(t, decoder.Output(file, nil)), profile, "ICC")
	sameBytes(t, profileOf(t, decoder.Output(avifOf(pictures.Scene(9, 7), nil), nil)), nil, "sRGB")
	if profileOf(t, decoder.Output(avifSample("deep"), nil)) == nil {
		t.Error("the code points of Display P3 give no profile")
	}
}

// Chromium shows nothing of an AVIF file that has one of these.
func TestAVIFLeavesOutAProfileThatCannotBeUsed(t *testing.T) {
	picture, good := pictures.Scene(9, 7), pictures.ColourProfiles()["display-p3"].WithTag("zero", make([]byte, 12))
	changed := func(at int, to byte) []byte { return slices.Concat(good[:at], []byte{to}, good[at+1:]) }
	zeroEntry := bytes.Index(good, []byte("zero"))
	for name, profile := range map[string][]byte{
		"no tags":           pictures.Profile("RGB ", 300),
		"cut":               good[:len(good)-4],
		"version 5":         changed(8, 5),
		"no signature":      changed(36, 'x'),
		"other illuminant":  changed(77, 1),
		"too many tags":     changed(128, 1),
		"a tag past it all": changed(zeroEntry+4, 1),
		"an empty tag":      changed(zeroEntry+11, 0),
		"unknown curve":     changed(tagOffset(good, "rTRC")+9, 5),
	} {
		sameBytes(t, fixture.Render(avifEncoder, pictures.TaggedBMP(picture, "RGB ", profile), nil), avifOf(picture, nil), name)
	}
	for _, profile := range [][]byte{good, pictures.ColourProfiles()["rgb-lut-v4"].Bytes} {
		if !bytes.Contains(fixture.Render(avifEncoder, pictures.TaggedBMP(picture, "RGB ", profile), nil), profile) {
			t.Error("a good profile is left out")
		}
	}
}

func TestTheCurvesOfVideoMeanSRGBInAVIF(t *testing.T) {
	const gamma22 = 4
	for _, transfer := range []uint16{1, 2, gamma22, 6, 14, 15} {
		bmp := fixture.Render(avifDecoder, pictures.AVIFWith(avifSample("cutout"), "nclx", []uint16{1, transfer}), nil)
		if (len(profileOf(t, bmp)) > 0) != (transfer == gamma22) {
			t.Errorf("transfer %d gives a profile of %d bytes", transfer, len(profileOf(t, bmp)))
		}
	}
}

func TestAVIFRejectsByName(t *testing.T) {
	decoder, still := fixture.New(t, avifDecoder), avifSample("cutout")
	const pq, hlg, constantLuminance = 16, 18, 10
	for mode, files := range map[string][][]byte{
		"hdr":           {pictures.AVIFWith(still, "nclx", []uint16{9, pq}), pictures.AVIFWith(still, "nclx", []uint16{9, hlg})},
		"unsupported":   {pictures.AVIFWith(still, "nclx", []uint16{1, 13, constantLuminance})},
		"side_too_long": {pictures.AVIFWith(still, "ispe", []uint32{0, 65537, 1})},
		"malformed":     {pictures.AVIFWith(still, "ispe", []uint32{0, 0, 9}), pictures.AVIFWith(still, "ftyp", []byte("heic\x00\x00\x00\x00heic"))},
	} {
		for _, file := range files {
			decoder.Rejects(mode, file, nil)
		}
	}
	decoder.Rejects("too_deep", avifSample("deep"), qip.Uniforms{"exact": "1"})
	decoder.Output(still, qip.Uniforms{"exact": "1", "still": "1"})
	fixture.New(t, avifEncoder).Rejects("side_too_long", pictures.BMP(pictures.Scene(65537, 1)), nil)
}

func TestACropDoesNotHideAHugeAVIFFromMaxPixels(t *testing.T) {
	file := pictures.AVIFWith(avifSample("turned"), "ispe", []uint32{0, 4001, 4001})
	rejectsCheaply(t, fixture.New(t, avifDecoder), "too_many_pixels", pictures.AVIFWith(file, "clap", []uint32{9, 1, 9, 1, 0, 1, 0, 1}), qip.Uniforms{"max_pixels": "100"})
}

func TestAFrameOfAnAVIFSequenceIsPickedOrRefused(t *testing.T) {
	decoder, file := fixture.New(t, avifDecoder), avifSample("animated")
	decoder.Rejects("animation", file, qip.Uniforms{"still": "1"})
	decoder.Rejects("no_such_frame", file, qip.Uniforms{"frame": "4"})
	sameBytes(t, decoder.Output(file, nil), decoder.Output(file, qip.Uniforms{"frame": "0"}), "no frame")
	for i := range 4 {
		// The camera pans.
		got, want := decode(t, decoder, file, qip.Uniforms{"frame": fmt.Sprint(i)}), pictures.Cropped(pictures.Cutout(53, 35), image.Rect(4, 4, 49, 31).Add(image.Pt(i, -i/2)))
		if dB := pictures.PSNR(pictures.Premultiplied(got), pictures.Premultiplied(want)); dB < 27 {
			t.Errorf("frame %d has %.1f dB", i, dB)
		}
	}
}

func TestACutAVIFSaysSoAndALenientGridGivesItsTop(t *testing.T) {
	decoder, file := fixture.New(t, avifDecoder), avifSample("grid")
	for size := 12; size < len(file); size += 7 {
		if offset := decoder.Rejects("malformed", file[:size], nil).Offset; int(offset) != size {
			t.Errorf("%d bytes are rejected at %d", size, offset)
		}
	}
	// It lacks the last of three rows of tiles.
	whole, got := decode(t, decoder, file, nil), decode(t, decoder, file[:len(file)-1], qip.Uniforms{"lenient": "1"})
	clear(whole.Pix[127*whole.Stride:])
	samePicture(t, got, whole, 0)
}

func TestEachAVIFSampleAgreesWithTheReferenceBuildWhenDamaged(t *testing.T) {
	decoders, random, accepted := newTwins(t, avifDecoder), rand.New(rand.NewPCG(7, 7)), 0
	for _, file := range avifSamples() {
		data := indexAfter(file, "mdat")
		for round := range damageRounds() {
			uniforms := qip.Uniforms{"max_pixels": "100000", "frame": fmt.Sprint(round % 4 / 3 * 2)}
			if decoders.agree(t, slices.Concat(file[:data], damaged(random, file[data:])), uniforms, round) {
				accepted++
			}
		}
	}
	if accepted < damageRounds() {
		t.Errorf("only %d damaged files were accepted", accepted)
	}
}

// avifSamples has them in a fixed order.
func avifSamples() (files [][]byte) {
	samples := catalog.Samples("image/avif")
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		files = append(files, samples[name])
	}
	return files
}

func indexAfter(file []byte, text string) int { return bytes.Index(file, []byte(text)) + len(text) }
