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

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

const jpegPictureKinds = 8

// jpegPicture paints one of the kinds of picture that take a JPEG codec's different paths.
func jpegPicture(random *rand.Rand, kind, width, height int) *image.NRGBA {
	level := func(value int) uint8 { return uint8(min(max(value, 0), 255)) }
	gray := func(value int) color.NRGBA { return color.NRGBA{level(value), level(value), level(value), 255} }
	tint := func(channel func() int) color.NRGBA {
		return color.NRGBA{level(channel()), level(channel()), level(channel()), 255}
	}
	flat, spread := tint(func() int { return random.Intn(256) }), 2<<random.Intn(6)
	scene := pictures.Scene(width, height)
	return pictures.Paint(width, height, [jpegPictureKinds]func(x, y int) color.NRGBA{
		func(x, y int) color.NRGBA { return tint(func() int { return random.Intn(256) }) },
		func(x, y int) color.NRGBA { return tint(func() int { return 255 * random.Intn(2) }) },
		func(x, y int) color.NRGBA { return flat },
		// The largest DC differences.
		func(x, y int) color.NRGBA { return gray((x/8 + y/8) % 2 * 255) },
		// Stretches of white to dering.
		func(x, y int) color.NRGBA { return gray(255 - random.Intn(256)*(random.Intn(spread)/(spread-1))) },
		// Many coefficients near the trellis's threshold.
		func(x, y int) color.NRGBA { return tint(func() int { return x + y + random.Intn(spread) }) },
		// Long runs of zeros before the last coefficient.
		func(x, y int) color.NRGBA { return gray(128 + (x+y)%2*(x/8*spread%128) - y%8*3) },
		scene.NRGBAAt,
	}[kind%jpegPictureKinds])
}

func jpegUniforms(quality, setting int) qip.Uniforms {
	return qip.Uniforms{"quality": fmt.Sprint(quality), "subsample": fmt.Sprint(setting % 3), "progressive": fmt.Sprint(setting / 3 % 2)}
}

func TestJPEGEncoderKernelsEqualTheReference(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	encoders := newTwins(t, jpegEncoder)
	check := func(kind, width, height int, uniforms qip.Uniforms) {
		bmp := pictures.BMP(jpegPicture(random, kind, width, height))
		if !encoders.agree(t, bmp, uniforms, kind, width, height) {
			t.Errorf("kind %d at %dx%d was rejected", kind, width, height)
		}
	}
	for setting := range 6 {
		for quality := 1; quality <= 100; quality++ {
			check(random.Intn(jpegPictureKinds), 1+random.Intn(140), 1+random.Intn(50), jpegUniforms(quality, setting))
		}
		for kind := range jpegPictureKinds {
			check(kind, 72, 40, jpegUniforms(100, setting))
			check(kind, 200, 120, jpegUniforms(80+random.Intn(20), setting))
		}
	}
	// More ended blocks than one run holds.
	check(2, 1456, 1456, jpegUniforms(85, 5))
}

// Near a full output, some strips find no room there and others are overwritten.
func TestJPEGEncoderComputesLostStripsAgain(t *testing.T) {
	const capacity = 4096
	random := rand.New(rand.NewSource(2))
	cramped, reference := fixture.New(t, "jpeg-cramped"), fixture.New(t, jpegEncoder+".reference")
	nearlyFull := 0
	for round := range 120 {
		bmp, uniforms := pictures.BMP(jpegPicture(random, 0, 24, 30+random.Intn(120))), jpegUniforms(85+random.Intn(16), round)
		want := reference.Output(bmp, uniforms)
		if len(want) >= capacity {
			cramped.Rejects("output_full", bmp, uniforms)
			continue
		}
		sameBytes(t, cramped.Output(bmp, uniforms), want, round)
		if len(want) > capacity*3/4 {
			nearlyFull++
		}
	}
	if nearlyFull < 10 {
		t.Errorf("only %d outputs came near the capacity", nearlyFull)
	}
}

var jpegSamplings = []string{
	"-sample 2x2", "-sample 2x1", "-sample 1x1", "-sample 1x2", "-sample 4x2", "-sample 2x2,2x1,1x2", "-grayscale", "-grayscale -sample 2x2",
}

func TestJPEGDecoderKernelsEqualTheReference(t *testing.T) {
	random := rand.New(rand.NewSource(3))
	decoders := newTwins(t, jpegDecoder)
	check := func(file []byte, about ...any) {
		uniforms := qip.Uniforms{"rgba": fmt.Sprint(random.Intn(2))}
		if !decoders.agree(t, file, uniforms, about...) {
			t.Errorf("%v was rejected", about)
		}
	}
	for _, sampling := range jpegSamplings {
		for _, coding := range []string{"", "-optimize -restart 3B", "-progressive", "-progressive -restart 5B"} {
			for kind := range jpegPictureKinds {
				settings := fmt.Sprint(sampling, " ", coding, " -baseline -quality ", min(100, 20+random.Intn(100)))
				picture := jpegPicture(random, kind, 1+random.Intn(40<<random.Intn(4)), 1+random.Intn(60))
				check(cjpeg(t, picture, settings), kind, picture.Rect, settings)
			}
		}
	}
	// Scans that are longer than the decoder's buffer, and a file that is closed after each scan, which is smoothed.
	for kind := range jpegPictureKinds {
		picture := jpegPicture(random, kind, 400, 300)
		check(cjpeg(t, picture, "-quality 98"), kind)
		check(mozjpeg(t, picture, 90, kind%3, 1), kind)
		file := cjpeg(t, picture, "-quality 98 -progressive")
		for _, start := range jpegScanStarts(file)[1:] {
			check(slices.Concat(file[:start], []byte{0xff, 0xd9}), kind, start)
		}
		check(file, kind)
	}
}

func jpegScanStarts(file []byte) (starts []int) {
	for at := range file {
		if bytes.HasPrefix(file[at:], []byte{0xff, 0xda}) {
			starts = append(starts, at)
		}
	}
	return starts
}

// With other quantizers than a file was made for, its values pass 16 bits and its samples wrap.
func TestJPEGDecoderKernelsWrapAsTheReferenceDoes(t *testing.T) {
	random := rand.New(rand.NewSource(5))
	decoders := newTwins(t, jpegDecoder)
	for kind := range 2 * jpegPictureKinds {
		settings := fmt.Sprint("-grayscale -quality ", 100-kind%3*20, []string{"", " -progressive"}[kind/jpegPictureKinds])
		clean := cjpeg(t, jpegPicture(random, kind, 64, 32), settings)
		scan := jpegScanStarts(clean)[0]
		for round := range 64 {
			table := []byte{0xff, 0xdb, 0, 131, 0x10}
			// Either all are random, or a lone one makes products whose low 16 bits look harmless.
			lone := random.Intn(64)
			for i := range 64 {
				quantizer := 1
				if round < 32 {
					quantizer = random.Intn(2<<(round%16)) >> (random.Intn(16) * (round / 16))
				} else if i == lone {
					quantizer = []int{1 << 13, 1 << 14, 1 << 15, 1<<16 - 1}[round%4]
				}
				table = binary.BigEndian.AppendUint16(table, uint16(quantizer))
			}
			if !decoders.agree(t, slices.Concat(clean[:scan], table, clean[scan:]), nil, kind, round) {
				t.Errorf("kind %d, round %d was rejected", kind, round)
			}
		}
	}
}

func TestJPEGDecoderKernelsTreatDamageAsTheReferenceDoes(t *testing.T) {
	random := rand.New(rand.NewSource(4))
	decoders := newTwins(t, jpegDecoder)
	grain := pictures.Paint(88, 72, func(x, y int) color.NRGBA {
		level := func() uint8 { return uint8(124 + random.Intn(2+x/12)) }
		return color.NRGBA{level(), level(), level(), 255}
	})
	for _, settings := range []string{"", "-grayscale -sample 2x2", "-restart 2B", "-progressive", "-progressive -restart 7B"} {
		clean := cjpeg(t, grain, "-quality 100 -optimize "+settings)
		starts, accepted := jpegScanStarts(clean), 0
		for round := range 600 {
			file := slices.Clone(clean)
			at := starts[0] + random.Intn(len(file)-starts[0])
			switch round % 6 {
			case 0, 1:
				file[at] ^= 1 << random.Intn(8)
			case 2:
				file = slices.Insert(file, at, [][]byte{{0xff, 0, 0xff, 0, 0xff, 0}, {0xff, 0xff, 0}, {0xff}, {0x55, 0x55}}[random.Intn(4)]...)
			case 3:
				file = slices.Delete(file, at, at+1)
			case 4:
				file = file[:len(file)-random.Intn(6)]
			case 5:
				// A band that ends sooner, so that runs pass its end.
				start := starts[random.Intn(len(starts))]
				file[start+int(file[start+3])] -= byte(1 + random.Intn(3))
			}
			if decoders.agree(t, file, nil, settings, round) {
				accepted++
			}
		}
		if accepted < 20 || accepted > 580 {
			t.Errorf("%q: %d of the damaged files are accepted, which tests only one side", settings, accepted)
		}
	}
}
