package codecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

// hardJob is an input that needs as much of a component as any can.
type hardJob struct {
	component, name string
	uniforms        qip.Uniforms
	input           func(t *testing.T, noise, scene *image.NRGBA) []byte
}

func noiseBMP(_ *testing.T, noise, _ *image.NRGBA) []byte { return pictures.BMP(noise) }

func sceneBMP(_ *testing.T, _, scene *image.NRGBA) []byte { return pictures.BMP(scene) }

func noiseWebP(settings ...string) func(*testing.T, *image.NRGBA, *image.NRGBA) []byte {
	return func(t *testing.T, noise, _ *image.NRGBA) []byte {
		return native(t, "cwebp", pictures.PAM(noise), append(settings, "in.pam", "-o", "out.webp")...)
	}
}

// noisyJP2 has four channels, and noise in enough bits to come near the input capacity.
func noisyJP2(tile int) func(*testing.T, *image.NRGBA, *image.NRGBA) []byte {
	return func(_ *testing.T, noise, _ *image.NRGBA) []byte {
		m := jp2.Of(noise, 0, 1, 2, 3)
		for _, plane := range m.Planes {
			for i := range plane.Samples {
				plane.Samples[i] &= 15
			}
		}
		return m.Encode(jp2.Coding{Levels: 4, Tile: tile})
	}
}

var hardJobs = []hardJob{
	{webpLossy, "noise with random alpha", qip.Uniforms{"quality": "100"}, noiseBMP},
	{webpLossy, "graded alpha", nil, sceneBMP},
	{webpOpaque, "noise", qip.Uniforms{"quality": "100"}, noiseBMP},
	{webpLossless, "noise", nil, noiseBMP},
	{webpLossless, "scene", nil, sceneBMP},
	{jpegEncoder, "4:4:4 noise", qip.Uniforms{"quality": "100", "subsample": "0"}, func(_ *testing.T, noise, _ *image.NRGBA) []byte {
		return pictures.Form{Header: 40, Depth: 24}.Encode(noise)
	}},
	{jpegEncoder, "progressive noise", qip.Uniforms{"progressive": "1"}, noiseBMP},
	{webpDecoder, "lossless noise", nil, noiseWebP("-z", "0", "-exact")},
	{webpDecoder, "lossy with alpha", nil, func(t *testing.T, _, scene *image.NRGBA) []byte {
		return noiseWebP("-m", "2", "-q", "20", "-partition_limit", "100", "-segments", "1")(t, scene, nil)
	}},
	{pngDecoder, "noise", nil, func(_ *testing.T, noise, _ *image.NRGBA) []byte { return pictures.PNG(noise) }},
	{pngDecoder, "one row", nil, func(_ *testing.T, noise, _ *image.NRGBA) []byte {
		return pictures.RawPNG(len(noise.Pix)/4, 1, 0, 8, false, pictures.Chunk("tRNS", []byte{0, 1}))
	}},
	{jpegDecoder, "progressive CMYK", nil, func(t *testing.T, _, scene *image.NRGBA) []byte { return cmykJPEG(t, scene, "ycck") }},
	{jp2Decoder, "one tile", nil, noisyJP2(0)},
	{jp2Decoder, "tiles of 128", nil, noisyJP2(128)},
	{jp2Decoder, "tiles of 960", nil, noisyJP2(960)},
	{webpOpaque, "noise in one pass", qip.Uniforms{"quality": "100", "low_memory": "0"}, noiseBMP},
	{webpOpaque, "noise by method 0", qip.Uniforms{"quality": "100", "method": "0"}, noiseBMP},
}

func runHardJobs(t *testing.T, jobs []hardJob, suffix string, width, height int) {
	noise, scene := pictures.Noise(width, height, true), pictures.Cutout(width, height)
	for _, job := range jobs {
		t.Run(fmt.Sprintf("%dx%d/%s/%s", width, height, job.component, job.name), func(t *testing.T) {
			t.Parallel()
			component, input := fixture.New(t, job.component+suffix), job.input(t, noise, scene)
			declared := fixture.Target(job.component + suffix).Declaration
			output := component.Output(input, job.uniforms)
			if decoder, ok := map[string]string{"image/webp": webpDecoder, "image/jpeg": jpegDecoder}[declared.Component.Output.ContentType]; ok {
				if bmp := fixture.New(t, decoder+suffix).Output(output, nil); len(bmp) < 4*width*height {
					t.Errorf("the output decodes to %d bytes", len(bmp))
				}
			}
			t.Logf("%d MiB in, %d MiB out, arena peak %d MiB, memory %d MiB", len(input)>>20, len(output)>>20,
				component.Counter("peak_bytes")>>20, declared.Memory>>20)
		})
	}
}

func TestOneMegapixelBuildsTakeTheHardestImages(t *testing.T) {
	for _, size := range [][2]int{{1000, 1000}, {16383, 61}} {
		runHardJobs(t, hardJobs, ".1mp", size[0], size[1])
	}
	runHardJobs(t, hardJobs[5:7], ".1mp", 65500, 9)
	runHardJobs(t, []hardJob{{webpLossless, "level 9", qip.Uniforms{"level": "9"}, sceneBMP}}, ".1mp", 500, 500)
}

func TestOneMegapixelBuildsAreSmallAndRefuseMore(t *testing.T) {
	picture := pictures.Scene(1001, 1000)
	inputs := map[string][]byte{
		"image/bmp":  pictures.Form{Header: 40, Depth: 24}.Encode(picture),
		"image/jp2":  jp2.Of(picture, 0).Encode(jp2.Coding{Levels: 2}),
		"image/jpeg": cjpeg(t, picture, ""),
		"image/png":  pictures.PNG(picture),
		"image/webp": cwebp(t, picture, qip.Uniforms{"method": "0"}),
	}
	for _, name := range []string{webpLossy, webpOpaque, webpLossless, jpegEncoder, jp2Decoder, jpegDecoder, pngDecoder, webpDecoder} {
		declared := fixture.Target(name + ".1mp").Declaration
		if declared.Memory > 90<<20 {
			t.Errorf("%s declares %d MiB", name, declared.Memory>>20)
		}
		fixture.New(t, name+".1mp").Rejects("too_many_pixels", inputs[declared.Component.Input.ContentType], nil)
	}
	preview := decode(t, fixture.New(t, jp2Decoder+".1mp"), inputs["image/jp2"], qip.Uniforms{"reduce": "1"})
	if preview.Rect.Dx() != 501 {
		t.Errorf("the preview is %v", preview.Rect)
	}
}

func TestMemoryIsWithinTheReferences(t *testing.T) {
	// The first four must stay within 1,408 MiB, which is half of the references'.
	for name, mebibytes := range map[string]uint64{webpLossy: 673, webpOpaque: 284, jp2Decoder: 227, jpegEncoder: 223, webpLossless: 1536, webpDecoder: 448} {
		if memory := fixture.Target(name).Declaration.Memory; memory > mebibytes<<20 {
			t.Errorf("%s declares %d MiB; the limit is %d", name, memory>>20, mebibytes)
		}
	}
}

// Rejecting with next to no memory shows that no work was done for the claimed size.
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
		jp2Decoder:  overwrite(jp2.Of(picture, 0).Encode(jp2.Coding{Tile: 256}), "\xff\x51", 4, huge),
		jpegDecoder: overwrite(cjpeg(t, picture, "-progressive"), "\xff\xc2", 3, "\xff\xff\xff\xff"),
		pngDecoder:  slices.Concat(png[:8], pictures.Chunk("IHDR", append([]byte(huge), png[24:29]...)), png[33:]),
		webpDecoder: overwrite(cwebp(t, picture, nil), "\x9d\x01\x2a", 0, "\xff\x3f\xff\x3f"),
	} {
		component := fixture.New(t, name)
		if component.Rejects("too_many_pixels", file, nil); component.Counter("peak_bytes") > 1<<20 {
			t.Errorf("%s allocated %d bytes first", name, component.Counter("peak_bytes"))
		}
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
			hardJob{jp2Decoder, "tiles of 4096", nil, noisyJP2(4096)},
			hardJob{webpOpaque, "more modes than VP8 holds", qip.Uniforms{"method": "3", "sharp_yuv": "0"}, noiseBMP},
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
		runHardJobs(t, []hardJob{hardJobs[0], hardJobs[2], hardJobs[5], hardJobs[7], hardJobs[9], hardJobs[11], hardJobs[12]}, ".large", 10000, 10000)
	})
}
