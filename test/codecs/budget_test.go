package codecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

func TestOneMegapixelBuildsTakeTheHardestImages(t *testing.T) {
	for _, size := range [][2]int{{1000, 1000}, {16383, 61}} {
		runHardJobs(t, hardJobs, ".1mp", size[0], size[1])
	}
	runHardJobs(t, hardJobs[5:7], ".1mp", 65500, 9)
	runHardJobs(t, []hardJob{{webpLossless, "level 9", qip.Uniforms{"level": "9"}, sceneBMP, exact}}, ".1mp", 500, 500)
}

func TestOneMegapixelBuildsAreSmallAndRefuseMore(t *testing.T) {
	picture := fewColours(1001, 1000, 4)
	for _, name := range allComponents {
		declared := fixture.Target(name + ".1mp").Declaration
		// The AV1 libraries pad a picture of one long row to over a hundred.
		if declared.Memory > 90<<20 && name != avifDecoder && name != avifEncoder {
			t.Errorf("%s declares %d MiB", name, declared.Memory>>20)
		}
		component, file := fixture.New(t, name+".1mp"), inputsFor(t, name, picture)[0]
		component.Rejects("too_many_pixels", file, nil)
		component.Rejects("too_many_pixels", file, qip.Uniforms{"max_pixels": "2000000"})
	}
	preview := decode(t, fixture.New(t, jp2Decoder+".1mp"), inputsFor(t, jp2Decoder, picture)[0], qip.Uniforms{"reduce": "1"})
	if preview.Rect.Dx() != 501 {
		t.Errorf("the preview is %v", preview.Rect)
	}
}

func TestMemoryIsWithinTheReferences(t *testing.T) {
	// The first four must stay within 1,408 MiB, which is half of the references'.
	for name, mebibytes := range map[string]uint64{webpLossy: 673, webpOpaque: 284, jp2Decoder: 227, jpegEncoder: 223, webpLossless: 1536, webpDecoder: 448, avifEncoder: 1024} {
		if memory := fixture.Target(name).Declaration.Memory; memory > mebibytes<<20 {
			t.Errorf("%s declares %d MiB; the limit is %d", name, memory>>20, mebibytes)
		}
	}
}

func TestHugeClaimsAreRejectedBeforeAnyWork(t *testing.T) {
	picture := pictures.Scene(8, 8)
	overwrite := func(file []byte, after string, skip int, text string) []byte {
		file = slices.Clone(file)
		copy(file[bytes.Index(file, []byte(after))+len(after)+skip:], text)
		return file
	}
	huge := string(binary.BigEndian.AppendUint64(nil, 60000<<32|60000))
	png := pictures.PNG(picture)
	for name, file := range map[string][]byte{
		jpegEncoder: patch(patch(pictures.BMP(picture), 18, 60000), 22, 60000),
		avifDecoder: overwrite(avifSample("cutout"), "ispe", 4, huge),
		jp2Decoder:  overwrite(jp2.Of(picture, 0).Encode(jp2.Coding{Tile: 256}), "\xff\x51", 4, huge),
		jpegDecoder: overwrite(cjpeg(t, picture, "-progressive"), "\xff\xc2", 3, "\xff\xff\xff\xff"),
		pngDecoder:  slices.Concat(png[:8], pictures.Chunk("IHDR", append([]byte(huge), png[24:29]...)), png[33:]),
		webpDecoder: overwrite(cwebp(t, picture, nil), "\x9d\x01\x2a", 0, "\xff\x3f\xff\x3f"),
	} {
		t.Run(name, func(t *testing.T) { rejectsCheaply(t, fixture.New(t, name), "too_many_pixels", file, nil) })
	}
}

func TestInputPastTheCapacityIsRefusedWithBothSizes(t *testing.T) {
	component := fixture.New(t, pngDecoder+".1mp")
	capacity := component.InputCapacity
	_, err := component.Render(t.Context(), make([]byte, capacity+1), nil)
	if err == nil || !strings.Contains(err.Error(), fmt.Sprint(capacity+1)) || !strings.Contains(err.Error(), fmt.Sprint(capacity)) {
		t.Errorf("got %v", err)
	}
}

// TestLarge runs as :large_test.
func TestLarge(t *testing.T) {
	if os.Getenv("LARGE") == "" {
		t.Skip("takes many minutes")
	}
	t.Run("4K", func(t *testing.T) { runHardJobs(t, hardJobs[:1], "", 3840, 2160) })
	t.Run("25MP", func(t *testing.T) {
		runHardJobs(t, append(hardJobs,
			hardJob{jp2Decoder, "tiles of 4096", nil, noisyJP2(4096), exact},
			hardJob{webpOpaque, "more modes than VP8 holds", qip.Uniforms{"method": "3", "sharp_yuv": "0"}, noiseBMP, pictures.Loss{Luma: 2.5, Colour: 5}},
		), "", 5000, 5000)
	})
	t.Run("many parts", func(t *testing.T) {
		// About the most tiles, and the most code blocks, that the untouched library has room for.
		for side, coding := range map[int]jp2.Coding{792: {Levels: 1, Tile: 4}, 2200: {Levels: 3, Details: jp2.Details{BlockWidth: 4, BlockHeight: 4}}} {
			if !newTwins(t, jp2Decoder).agree(t, jp2.Of(pictures.Noise(side, side, false), 0, 1, 2).Encode(coding), nil, coding) {
				t.Errorf("%+v was rejected", coding)
			}
		}
	})
	t.Run("100MP", func(t *testing.T) {
		runHardJobs(t, []hardJob{hardJobs[0], hardJobs[2], hardJobs[5], hardJobs[7], hardJobs[9], hardJobs[11], hardJobs[12]}, ".growing", 10000, 10000)
	})
}
