package main

import (
	"image"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

// job is one conversion, which every contender does to the same input.
type job struct {
	name       string
	component  string
	variant    string // the suffix of another build of it in test/variants, or ""
	peer       string // a key of peers.js
	uniforms   qip.Uniforms
	input      func(*image.NRGBA) []byte
	keepsAlpha bool
}

var (
	webpDefaults = qip.Uniforms{"quality": "95", "method": "4", "sharp_yuv": "1", "low_memory": "1"}
	webpPlain    = qip.Uniforms{"quality": "75", "method": "4", "sharp_yuv": "0", "low_memory": "0"}
)

var jobs = []job{
	{"WebP lossy, defaults", "bmp-bgra32-to-webp-lossy", "", "webpLossy", webpDefaults, bmp, true},
	{"WebP opaque, defaults", "bmp-bgra32-to-webp-lossy-opaque", "scalar", "webpLossy", webpDefaults, bmp, false},
	{"WebP opaque, quality 75", "bmp-bgra32-to-webp-lossy-opaque", "scalar", "webpLossy", webpPlain, bmp, false},
	{"WebP lossless", "bmp-bgra32-to-webp-lossless", "", "webpLossless", nil, bmp, true},
	{"JPEG encode", "bmp-bgra32-to-jpeg-lossy", "trapping", "jpegEncoder", nil, bmp, false},
	{"WebP decode, lossy", "webp-to-bmp-bgra32", "", "webpDecoder", nil, cwebp("-q", "85"), true},
	{"WebP decode, lossless", "webp-to-bmp-bgra32", "", "webpDecoder", nil, cwebp("-z", "3"), true},
	{"JPEG decode, baseline", "jpeg-to-bmp-bgra32", "trapping", "jpegDecoder", nil, cjpeg("-baseline"), false},
	{"JPEG decode, progressive", "jpeg-to-bmp-bgra32", "trapping", "jpegDecoder", nil, cjpeg("-progressive"), false},
	{"PNG decode", "png-to-bmp-bgra32", "trapping", "pngDecoder", nil, pictures.PNG, true},
	{"JP2 decode, 5/3", "jp2-to-bmp-bgra32", "trapping", "jp2Decoder", nil, codestream(0), false},
	{"JP2 decode, 9/7 at 20:1", "jp2-to-bmp-bgra32", "trapping", "jp2Decoder", nil, codestream(20), false},
}

// bmp is what a decoder would hand to an encoder.
var bmp = pictures.Form{Header: 124, Depth: 32, TopDown: true, Masks: pictures.BGRA}.Encode

func cwebp(settings ...string) func(*image.NRGBA) []byte {
	return func(picture *image.NRGBA) []byte {
		return fixture.Must(fixture.Convert("cwebp", pictures.PAM(picture), append(settings, "in.pam", "-o", "out.webp")...))
	}
}

func cjpeg(mode string) func(*image.NRGBA) []byte {
	return func(picture *image.NRGBA) []byte {
		return fixture.Must(fixture.Convert("cjpeg", pictures.PPM(picture), "-quality", "90", mode, "-outfile", "out.jpg", "in.ppm"))
	}
}

func codestream(ratio int) func(*image.NRGBA) []byte {
	return func(picture *image.NRGBA) []byte {
		return jp2.Of(picture, 0, 1, 2).Encode(jp2.Coding{Levels: 5, Ratio: ratio})
	}
}
