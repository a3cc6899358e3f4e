package codecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

func mozjpeg(t *testing.T, picture *image.NRGBA, quality, subsample, progressive int) []byte {
	arguments := []string{"-baseline", "-quality", strconv.Itoa(quality), "-sample", []string{"1x1", "2x1", "2x2"}[subsample]}
	if progressive == 1 {
		arguments = append(arguments, "-progressive")
	}
	return native(t, "mozjpeg_cjpeg", pictures.PPM(picture), append(arguments, "-outfile", "out.jpg", "in.ppm")...)
}

func cjpeg(t *testing.T, picture *image.NRGBA, settings string) []byte {
	return native(t, "cjpeg", pictures.PPM(picture), append(strings.Fields(settings), "-outfile", "out.jpg", "in.ppm")...)
}

func TestJPEGEqualsNativeMozJPEG(t *testing.T) {
	encoder := fixture.New(t, jpegEncoder)
	check := func(picture *image.NRGBA, quality, subsample, progressive int) {
		uniforms := qip.Uniforms{"quality": fmt.Sprint(quality), "subsample": fmt.Sprint(subsample), "progressive": fmt.Sprint(progressive)}
		sameBytes(t, encoder.Output(pictures.BMP(picture), uniforms), mozjpeg(t, pictures.Flatten(picture, white), quality, subsample, progressive), picture.Rect, uniforms)
	}
	for setting := range 6 {
		for _, quality := range []int{1, 30, 85, 100} {
			check(pictures.Cutout(83, 51), quality, setting/2, setting%2)
		}
		for _, size := range oddSizes {
			check(pictures.Noise(size[0], size[1], false), 85, setting/2, setting%2)
		}
	}
	check(pictures.Scene(65500, 1), 85, 2, 0)
	encoder.Rejects("side_too_long", pictures.BMP(pictures.Scene(65501, 1)), nil)
}

func TestPhotosThroughPNGAndJPEG(t *testing.T) {
	decoder, encoder := fixture.New(t, pngDecoder), fixture.New(t, jpegEncoder)
	publicPhotos(t, func(file []byte, picture *image.NRGBA) {
		samePicture(t, decode(t, decoder, file, nil), picture, 0)
		sameBytes(t, encoder.Output(decoder.Output(file, nil), nil), mozjpeg(t, pictures.Flatten(picture, white), 85, 2, 0), picture.Rect)
	})
}

func TestJPEGBlendsOverTheBackground(t *testing.T) {
	halfRed := pictures.BMP(pictures.Paint(16, 16, func(int, int) color.NRGBA { return color.NRGBA{255, 0, 0, 128} }))
	encoder, decoder := fixture.New(t, jpegEncoder), fixture.New(t, jpegDecoder)
	for want, uniforms := range map[color.NRGBA]qip.Uniforms{{255, 127, 127, 255}: nil, {128, 0, 127, 255}: {"background_color_rgb": "0x0000ff"}} {
		samePicture(t, decode(t, decoder, encoder.Output(halfRed, uniforms), nil), pictures.Paint(16, 16, func(int, int) color.NRGBA { return want }), 2)
	}
}

func TestAThousandFatalErrorsLeaveNoTrace(t *testing.T) {
	icon, noise := pictures.Scene(16, 16), pictures.BMP(pictures.Noise(128, 96, false))
	encoder := fixture.New(t, "jpeg-cramped")
	encoder.Rejects("out_of_memory", pictures.BMP(pictures.Noise(65500, 16, false)), nil)
	good, raw := cjpeg(t, icon, "-progressive"), pictures.RawPNG(16, 16, 6, 8, false)
	jpeg, png := fixture.New(t, jpegDecoder), fixture.New(t, pngDecoder)
	wantJPEG, wantPNG := jpeg.Output(good, nil), png.Output(raw, nil)
	for range 1000 {
		encoder.Rejects("output_full", noise, qip.Uniforms{"quality": "98"})
		jpeg.Rejects("malformed", good[:len(good)-30], nil)
		png.Rejects("malformed", raw[:len(raw)-30], nil)
	}
	sameBytes(t, encoder.Output(pictures.BMP(icon), nil), mozjpeg(t, icon, 85, 2, 0))
	sameBytes(t, jpeg.Output(good, nil), wantJPEG)
	sameBytes(t, png.Output(raw, nil), wantPNG)
}

func TestJPEGDecodingEqualsDjpeg(t *testing.T) {
	decoder := fixture.New(t, jpegDecoder)
	for _, settings := range []string{"", "-progressive", "-sample 1x1", "-sample 2x1", "-sample 1x2", "-sample 4x1", "-grayscale", "-grayscale -progressive", "-rgb", "-arithmetic", "-restart 1B", "-quality 100", "-lossless 1"} {
		for _, size := range oddSizes {
			file := cjpeg(t, pictures.Scene(size[0], size[1]), settings)
			sameBytes(t, pictures.PPM(decode(t, decoder, file, nil)), native(t, "djpeg", file, "-rgb", "-outfile", "out.ppm", "in.jpg"), size, settings)
		}
	}
	// Black and white noise at every quality drives the SIMD kernels to their extremes.
	harsh := pictures.Noise(200, 120, false)
	for i := range harsh.Pix {
		harsh.Pix[i] = harsh.Pix[i] >> 7 * 255
	}
	for quality := 1; quality <= 100; quality += 9 {
		file := cjpeg(t, harsh, fmt.Sprint("-sample 1x1 -quality ", quality))
		sameBytes(t, pictures.PPM(decode(t, decoder, file, nil)), native(t, "djpeg", file, "-outfile", "out.ppm", "in.jpg"), quality)
	}
	decoder.Rejects("unsupported", cjpeg(t, pictures.Scene(8, 8), "-precision 12"), nil)
}

func TestJPEGAsPeopleHaveIt(t *testing.T) {
	decoder := fixture.New(t, jpegDecoder)
	clean := cjpeg(t, pictures.Scene(40, 30), "")
	want := decoder.Output(clean, nil)
	tables := bytes.Index(clean, []byte{0xff, 0xdb})
	for name, file := range map[string][]byte{
		"a video after the image":  slices.Concat(clean, []byte("....ftypmp42")),
		"no end marker":            clean[:len(clean)-2],
		"bytes between segments":   slices.Concat(clean[:tables], []byte{0, 0, 0}, clean[tables:]),
		"XMP":                      pictures.WithMarker(clean, 0xe1, []byte("http://ns.adobe.com/xap/1.0/\x00<x/>")),
		"EXIF that points outside": pictures.WithMarker(clean, 0xe1, []byte("Exif\x00\x00II*\x00\xff\xff\xff\xff")),
	} {
		sameBytes(t, decoder.Output(file, nil), want, name)
	}
}

func TestJPEGWithEndlessScansIsRejected(t *testing.T) {
	file := cjpeg(t, pictures.Scene(8, 8), "-progressive")
	last := bytes.LastIndex(file, []byte{0xff, 0xc4})
	first := bytes.Index(file, []byte{0xff, 0xda})
	scan := file[first : first+bytes.Index(file[first:], []byte{0xff, 0xc4})]
	fixture.New(t, jpegDecoder).Rejects("unsupported", slices.Concat(file[:first], bytes.Repeat(scan, 100), file[last:]), nil)
}

func cmykJPEG(t *testing.T, stored *image.NRGBA, kind string) []byte {
	return native(t, "cmyk_jpeg", stored.Pix, "in.raw", "out.jpg", fmt.Sprint(stored.Rect.Dx()), fmt.Sprint(stored.Rect.Dy()), kind)
}

func TestCMYKJPEG(t *testing.T) {
	decoder := fixture.New(t, jpegDecoder)
	stored := pictures.Cutout(37, 21)
	for kind, flip := range map[string]uint8{"cmyk": 0, "ycck": 0, "bare": 255} {
		want := pictures.Paint(37, 21, func(x, y int) color.NRGBA {
			p := stored.NRGBAAt(x, y)
			r, g, b := color.CMYKToRGB(^p.R^flip, ^p.G^flip, ^p.B^flip, ^p.A^flip)
			return color.NRGBA{r, g, b, 255}
		})
		samePicture(t, decode(t, decoder, cmykJPEG(t, stored, kind), nil), want, 5, kind)
	}
}

func TestJPEGIsTurnedUpright(t *testing.T) {
	const w, h = 23, 37
	decoder := fixture.New(t, jpegDecoder)
	file := cjpeg(t, pictures.Scene(w, h), "")
	stored := decode(t, decoder, file, nil)
	for orientation := range uint16(9) {
		want := pictures.Upright(stored, orientation)
		for mark, order := range map[string]binary.AppendByteOrder{"II": binary.LittleEndian, "MM": binary.BigEndian} {
			exif := order.AppendUint16(order.AppendUint32(order.AppendUint16([]byte("Exif\x00\x00"+mark), 42), 8), 2)
			for _, entry := range [][2]uint16{{0x100, w}, {0x112, orientation}} {
				exif = append(order.AppendUint16(order.AppendUint32(order.AppendUint16(order.AppendUint16(exif, entry[0]), 3), 1), entry[1]), 0, 0)
			}
			samePicture(t, decode(t, decoder, pictures.WithMarker(file, 0xe1, exif), nil), want, 0, orientation, mark)
		}
	}
}
