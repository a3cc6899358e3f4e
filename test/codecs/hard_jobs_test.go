package codecs

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

// hardInput makes a file, and gives the picture that it holds: the source, or what another decoder makes of it.
type hardInput func(t *testing.T, noise, scene *image.NRGBA) (file []byte, holds *image.NRGBA)

// hardJob is an input that needs as much of a component as any can.
type hardJob struct {
	component, name string
	uniforms        qip.Uniforms
	input           hardInput
	loss            pictures.Loss // The zero value asks for every byte of every pixel.
}

func noiseBMP(_ *testing.T, noise, _ *image.NRGBA) ([]byte, *image.NRGBA) {
	return pictures.BMP(noise), noise
}

func sceneBMP(_ *testing.T, _, scene *image.NRGBA) ([]byte, *image.NRGBA) {
	return pictures.BMP(scene), scene
}

func reshapedNoiseBMP(size func(pixels int) image.Point) hardInput {
	return func(t *testing.T, noise, scene *image.NRGBA) ([]byte, *image.NRGBA) {
		sides := size(len(noise.Pix) / 4)
		return noiseBMP(t, &image.NRGBA{Pix: noise.Pix, Stride: 4 * sides.X, Rect: image.Rectangle{Max: sides}}, scene)
	}
}

func opaqueNoiseBMP(_ *testing.T, noise, _ *image.NRGBA) ([]byte, *image.NRGBA) {
	opaque := pictures.Noise(noise.Rect.Dx(), noise.Rect.Dy(), false)
	return pictures.Form{Header: 40, Depth: 24}.Encode(opaque), opaque
}

func losslessNoiseWebP(t *testing.T, noise, _ *image.NRGBA) ([]byte, *image.NRGBA) {
	return native(t, "cwebp", pictures.PAM(noise), strings.Fields("-z 0 -exact in.pam -o out.webp")...), noise
}

func lossySceneWebP(t *testing.T, _, scene *image.NRGBA) ([]byte, *image.NRGBA) {
	file := native(t, "cwebp", pictures.PAM(scene), strings.Fields("-m 2 -q 20 -partition_limit 100 -segments 1 in.pam -o out.webp")...)
	return file, pictures.FromNetpbm(dwebp(t, file), scene.Rect.Size())
}

func noisePNG(_ *testing.T, noise, _ *image.NRGBA) ([]byte, *image.NRGBA) {
	return pictures.PNG(noise), noise
}

func oneRowPNG(_ *testing.T, noise, _ *image.NRGBA) ([]byte, *image.NRGBA) {
	file := pictures.RawPNG(len(noise.Pix)/4, 1, 0, 8, false, pictures.Chunk("tRNS", []byte{0, 1}))
	return file, fixture.Must(png.Decode(bytes.NewReader(file))).(*image.NRGBA)
}

func sceneCMYK(t *testing.T, _, scene *image.NRGBA) ([]byte, *image.NRGBA) {
	file := cmykJPEG(t, scene, "ycck")
	return file, pictures.FromNetpbm(djpeg(t, file), scene.Rect.Size())
}

func djpeg(t *testing.T, file []byte) []byte {
	return native(t, "djpeg", file, "-outfile", "out.ppm", "in.jpg")
}

// noisyJP2 has four channels, and noise in enough bits to come near the input capacity.
func noisyJP2(tile int) hardInput {
	return func(_ *testing.T, noise, _ *image.NRGBA) ([]byte, *image.NRGBA) {
		faint := image.NewNRGBA(noise.Rect)
		for i, sample := range noise.Pix {
			faint.Pix[i] = sample & 15
		}
		return jp2.Of(faint, 0, 1, 2, 3).Encode(jp2.Coding{Levels: 4, Tile: tile}), faint
	}
}

var exact pictures.Loss

// Each limit is a little above what was measured. Most of the loss is that of subsampling noise.
var hardJobs = []hardJob{
	{webpLossy, "noise with random alpha", qip.Uniforms{"quality": "100"}, noiseBMP, pictures.Loss{Luma: 19, Colour: 14}},
	{webpLossy, "graded alpha", nil, sceneBMP, pictures.Loss{Luma: 7, Colour: 21}},
	{webpOpaque, "noise", qip.Uniforms{"quality": "100"}, noiseBMP, pictures.Loss{Luma: 10, Colour: 6}},
	{webpLossless, "noise", nil, noiseBMP, exact},
	{webpLossless, "scene", nil, sceneBMP, exact},
	{jpegEncoder, "4:4:4 noise", qip.Uniforms{"quality": "100", "subsample": "0"}, opaqueNoiseBMP, pictures.Loss{Luma: 0.6, Colour: 0.35}},
	{jpegEncoder, "progressive noise", qip.Uniforms{"progressive": "1"}, noiseBMP, pictures.Loss{Luma: 18, Colour: 6}},
	{webpDecoder, "lossless noise", nil, losslessNoiseWebP, exact},
	{webpDecoder, "lossy with alpha", nil, lossySceneWebP, exact},
	{pngDecoder, "noise", nil, noisePNG, exact},
	{pngDecoder, "one row", nil, oneRowPNG, exact},
	{jpegDecoder, "progressive CMYK", nil, sceneCMYK, exact},
	{jp2Decoder, "one tile", nil, noisyJP2(0), exact},
	{jp2Decoder, "tiles of 128", nil, noisyJP2(128), exact},
	{jp2Decoder, "tiles of 960", nil, noisyJP2(960), exact},
	{webpOpaque, "noise in one pass", qip.Uniforms{"quality": "100", "low_memory": "0"}, noiseBMP, pictures.Loss{Luma: 10, Colour: 6}},
	{webpOpaque, "noise by method 0", qip.Uniforms{"quality": "100", "method": "0"}, noiseBMP, pictures.Loss{Luma: 10, Colour: 6}},
	{pngEncoder, "noise", nil, noiseBMP, exact},
	{pngEncoder, "one row", nil, reshapedNoiseBMP(func(pixels int) image.Point { return image.Pt(pixels, 1) }), exact},
	{pngEncoder, "one column", nil, reshapedNoiseBMP(func(pixels int) image.Point { return image.Pt(1, pixels) }), exact},
}

// run returns the picture that the job makes, and the one that it should.
func (job hardJob) run(t *testing.T, suffix string, noise, scene *image.NRGBA) (got, want *image.NRGBA) {
	component, declared := fixture.New(t, job.component+suffix), fixture.Target(job.component+suffix).Declaration
	input, want := job.input(t, noise, scene)
	output := component.Output(input, job.uniforms)
	t.Logf("%d MiB in, %d MiB out, arena peak %d MiB, memory %d MiB", len(input)>>20, len(output)>>20,
		component.Counter("peak_bytes")>>20, declared.Memory>>20)
	if job.component == webpOpaque || job.component == jpegEncoder {
		want = pictures.Flatten(want, white)
	}

	ours, theirs := webpDecoder, dwebp
	switch declared.Component.Output.ContentType {
	case "image/bmp":
		got, _, err := pictures.Decoded(output)
		return fixture.Must(got, err), want
	case "image/png":
		return decodePNG(t, output), want
	case "image/jpeg":
		ours, theirs = jpegDecoder, djpeg
	}
	got = decode(t, fixture.New(t, ours+suffix), output, nil)
	samePicture(t, got, pictures.FromNetpbm(theirs(t, output), want.Rect.Size()), 0, "our decoder against upstream's")
	return got, want
}

func (job hardJob) judge(got, want *image.NRGBA) (pictures.Loss, error) {
	if job.loss == exact {
		return exact, pictures.Compare(got, want, 0)
	}
	return pictures.Within(got, want, job.loss)
}

// provesItCanFail spoils only the last corner of a result, which must then be judged wrong.
func (job hardJob) provesItCanFail(t *testing.T, got, want *image.NRGBA) {
	if job.loss == exact {
		got.Pix[len(got.Pix)-2] ^= 1
	} else {
		corner := image.Rectangle{got.Rect.Max.Sub(image.Pt(32, 32)), got.Rect.Max}.Intersect(got.Rect)
		for y := corner.Min.Y; y < corner.Max.Y; y++ {
			for x := corner.Min.X; x < corner.Max.X; x++ {
				p := got.NRGBAAt(x, y)
				got.SetNRGBA(x, y, color.NRGBA{p.B, p.R, p.G, p.A})
			}
		}
	}
	if _, err := job.judge(got, want); err == nil {
		t.Error("a wrong corner goes unseen")
	}
}

func runHardJobs(t *testing.T, jobs []hardJob, suffix string, width, height int) {
	noise, scene := pictures.Noise(width, height, true), pictures.Cutout(width, height)
	// A clear corner could have any colour.
	corner := image.Rect(width-32, height-32, width, height)
	draw.Draw(scene, corner, pictures.Scene(32, 32), image.Point{}, draw.Src)
	for _, job := range jobs {
		t.Run(fmt.Sprintf("%dx%d/%s/%s", width, height, job.component, job.name), func(t *testing.T) {
			t.Parallel()
			got, want := job.run(t, suffix, noise, scene)
			loss, err := job.judge(got, want)
			if t.Logf("loss %+.2f", loss); err != nil {
				t.Fatal(err)
			}
			job.provesItCanFail(t, got, want)
		})
	}
}
