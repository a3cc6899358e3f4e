package codecs

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// PNG's colour types.
const (
	pngGray      = 0
	pngRGB       = 2
	pngIndexed   = 3
	pngGrayAlpha = 4
	pngRGBA      = 6
)

func decodePNG(t *testing.T, file []byte) *image.NRGBA {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if straight, ok := picture.(*image.NRGBA); ok {
		return straight
	}
	return pictures.Copy(picture)
}

// encodePNG also holds the file to the picture.
func encodePNG(t *testing.T, encoder fixture.Component, picture *image.NRGBA, uniforms qip.Uniforms) []byte {
	t.Helper()
	file := encoder.Output(pictures.BMP(picture), uniforms)
	samePicture(t, decodePNG(t, file), picture, 0, picture.Rect.Size(), uniforms)
	return file
}

func pngChunk(file []byte, kind string) []byte {
	for rest := file[8:]; len(rest) > 0; rest = rest[12+binary.BigEndian.Uint32(rest):] {
		if string(rest[4:8]) == kind {
			return rest[8:][:binary.BigEndian.Uint32(rest)]
		}
	}
	return nil
}

func recoloured(picture *image.NRGBA, change func(color.NRGBA) color.NRGBA) *image.NRGBA {
	return pictures.Paint(picture.Rect.Dx(), picture.Rect.Dy(), func(x, y int) color.NRGBA { return change(picture.NRGBAAt(x, y)) })
}

func grayOf(p color.NRGBA) color.NRGBA { return color.NRGBA{p.G, p.G, p.G, p.A} }

// speckles has `count` colours at random, of which the last `translucent` are not opaque.
func speckles(width, height, count, translucent int) *image.NRGBA {
	return recoloured(pictures.Noise(width, height, true), func(p color.NRGBA) color.NRGBA {
		index := (int(p.R)<<8 | int(p.G)) % count
		colour := color.NRGBA{uint8(index * 37), uint8(index >> 8), uint8(index * 101), 255}
		if index >= count-translucent {
			colour.A = uint8(count - 1 - index)
		}
		return colour
	})
}

func TestPNGEncoderKeepsEveryPixelAtEverySizeAndLevel(t *testing.T) {
	encoder, reference, growing := fixture.New(t, pngEncoder), fixture.New(t, pngEncoder+".reference"), fixture.New(t, pngEncoder+".growing")
	for _, size := range append(oddSizes, [2]int{1, 3000}, [2]int{6100, 2}) {
		w, h := size[0], size[1]
		for _, picture := range []*image.NRGBA{
			pictures.Scene(w, h), pictures.Cutout(w, h), pictures.Screenshot(w, h), pictures.Noise(w, h, true),
			recoloured(pictures.Cutout(w, h), grayOf), speckles(w, h, 2, 1), speckles(w, h, 4, 0), speckles(w, h, 11, 3),
		} {
			for _, level := range []string{"0", "1", "3", "6"} {
				uniforms := qip.Uniforms{"level": level}
				file := encodePNG(t, encoder, picture, uniforms)
				sameBytes(t, reference.Output(pictures.BMP(picture), uniforms), file, size, level)
				sameBytes(t, growing.Output(pictures.BMP(picture), uniforms), file, size, level)
			}
		}
	}
}

func TestPNGEncoderKeepsColoursUnderZeroAlpha(t *testing.T) {
	hidden := recoloured(pictures.Scene(60, 40), func(p color.NRGBA) color.NRGBA { return color.NRGBA{p.R, p.G, p.B, p.B & 1 * 255} })
	encodePNG(t, fixture.New(t, pngEncoder), hidden, nil)
}

func TestPNGEncoderWritesTheSmallestForm(t *testing.T) {
	encoder := fixture.New(t, pngEncoder)
	withLast := func(picture *image.NRGBA, last color.NRGBA) *image.NRGBA {
		picture.SetNRGBA(picture.Rect.Dx()-1, picture.Rect.Dy()-1, last)
		return picture
	}
	ramp := pictures.Paint(256, 20, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(x), 0, uint8(255 - x), 255} })
	for name, c := range map[string]struct {
		picture                 *image.NRGBA
		colourType, depth, tRNS int
	}{
		"opaque":                {pictures.Scene(99, 70), pngRGB, 8, 0},
		"one translucent pixel": {withLast(pictures.Scene(99, 70), color.NRGBA{1, 2, 3, 254}), pngRGBA, 8, 0},
		"gray":                  {recoloured(pictures.Scene(99, 70), grayOf), pngGray, 8, 0},
		"gray with alpha":       {recoloured(pictures.Noise(99, 70, true), grayOf), pngGrayAlpha, 8, 0},
		"one tinted pixel":      {withLast(recoloured(pictures.Noise(99, 70, true), grayOf), color.NRGBA{1, 1, 2, 255}), pngRGBA, 8, 0},
		"2 colours":             {speckles(99, 70, 2, 0), pngIndexed, 1, 0},
		"3 colours":             {speckles(99, 70, 3, 1), pngIndexed, 2, 1},
		"4 colours":             {speckles(99, 70, 4, 4), pngIndexed, 2, 4},
		"5 colours":             {speckles(99, 70, 5, 0), pngIndexed, 4, 0},
		"16 colours":            {speckles(99, 70, 16, 2), pngIndexed, 4, 2},
		"17 colours":            {speckles(99, 70, 17, 0), pngIndexed, 8, 0},
		"256 colours":           {speckles(99, 70, 256, 9), pngIndexed, 8, 9},
		"257 colours":           {speckles(99, 70, 257, 0), pngRGB, 8, 0},
		"a costly palette":      {ramp, pngRGB, 8, 0},
	} {
		file := encodePNG(t, encoder, c.picture, nil)
		header := pngChunk(file, "IHDR")
		if got, want := [3]int{int(header[9]), int(header[8]), len(pngChunk(file, "tRNS"))}, [3]int{c.colourType, c.depth, c.tRNS}; got != want {
			t.Errorf("%s: the colour type, the depth and the size of tRNS are %v; want %v", name, got, want)
		}
	}
}

func TestPNGEncoderStoresAProfileAndThenNoGrayType(t *testing.T) {
	gray, profile := recoloured(pictures.Scene(99, 70), grayOf), pictures.Profile("RGB ", 9000)
	for _, encoder := range []string{pngEncoder, pngEncoder + ".growing"} {
		file := fixture.New(t, encoder).Output(pictures.Form{Header: 124, Depth: 24, Profile: profile}.Encode(gray), nil)
		samePicture(t, decodePNG(t, file), gray, 0)
		if colourType := pngChunk(file, "IHDR")[9]; colourType&pngRGB == 0 {
			t.Errorf("the colour type is %d", colourType)
		}
		_, stream, _ := bytes.Cut(pngChunk(file, "iCCP"), []byte{0, 0})
		sameBytes(t, fixture.Must(io.ReadAll(fixture.Must(zlib.NewReader(bytes.NewReader(stream))))), profile)
	}
}

// unfilteredSize is that of what most encoders write: RGB or RGBA with no filter, at zlib's default level.
func unfilteredSize(picture *image.NRGBA) int {
	channels := map[bool]int{true: 3, false: 4}[picture.Opaque()]
	var rows []byte
	for i := 0; i < len(picture.Pix); i += 4 {
		if i%picture.Stride == 0 {
			rows = append(rows, 0)
		}
		rows = append(rows, picture.Pix[i:i+channels]...)
	}
	const framing = 57
	return framing + len(pictures.Deflate(rows))
}

// Go's compressor searches harder than zlib-ng, hence the shares above 1.
func TestPNGEncoderChoosesAWayThatSuitsThePicture(t *testing.T) {
	const w, h = 480, 320
	scene := pictures.Scene(w, h)
	mixed := pictures.Screenshot(w, h)
	draw.Draw(mixed, image.Rect(300, 130, 400, 200), scene, image.Point{}, draw.Src)
	paint := func(at func(x, y int) color.NRGBA) *image.NRGBA { return pictures.Paint(w, h, at) }
	encoder := fixture.New(t, pngEncoder)
	for name, c := range map[string]struct {
		picture *image.NRGBA
		share   float64
	}{
		"photograph": {scene, 0.9},
		"cut-out":    {pictures.Cutout(w, h), 0.9},
		"screenshot": {pictures.Screenshot(w, h), 1},
		"mixed":      {mixed, 1},
		"noise":      {pictures.Noise(w, h, false), 1.001},
		"flat":       {paint(func(int, int) color.NRGBA { return color.NRGBA{20, 90, 200, 255} }), 0.2},
		"gradient":   {paint(func(x, y int) color.NRGBA { return color.NRGBA{uint8(x / 2), uint8(y / 3), uint8((x + y) / 4), 255} }), 0.7},
		"big pixels": {paint(func(x, y int) color.NRGBA { return scene.NRGBAAt(x/8*8, y/8*8) }), 1.02},
		"repeats":    {paint(func(x, y int) color.NRGBA { return scene.NRGBAAt(x, y%12) }), 1},
		"soft glow": {pictures.Lanczos(paint(func(x, y int) color.NRGBA {
			far := math.Hypot(float64(x-w/2), float64(y-h/2))
			return color.NRGBA{uint8(far / 3), uint8(200 - far/5), uint8(far / 9), 255}
		}), 333, 222), 1},
		"glow": {paint(func(x, y int) color.NRGBA {
			far := math.Hypot(float64(x-w/2), float64(y-h/2))
			return color.NRGBA{uint8(far / 2), uint8(200 - far/3), uint8(far / 5), uint8(255 - far/2)}
		}), 1.02},
	} {
		if got, plain := len(encodePNG(t, encoder, c.picture, nil)), unfilteredSize(c.picture); float64(got) > c.share*float64(plain) {
			t.Errorf("%s takes %d bytes; want at most %v of %d", name, got, c.share, plain)
		}
	}
}

func TestPNGEncoderMakesSmallerFilesAtHigherLevels(t *testing.T) {
	encoder, picture, last := fixture.New(t, pngEncoder), pictures.Cutout(200, 150), math.MaxInt
	for _, level := range []int{0, 9} {
		size := len(encodePNG(t, encoder, picture, qip.Uniforms{"level": fmt.Sprint(level)}))
		if size >= last {
			t.Errorf("level %d takes %d bytes, and the one before %d", level, size, last)
		}
		last = size
	}
}

func TestPNGEncoderHoldsOnlyABandOfRows(t *testing.T) {
	encoder, tile := fixture.New(t, pngEncoder), pictures.Noise(700, 9, true)
	picture := pictures.Paint(700, 2000, func(x, y int) color.NRGBA { return tile.NRGBAAt((x+y/9)%700, y%9) })
	// The tile would cost its bytes again in each band, if matches could not reach the band before.
	if size := len(encodePNG(t, encoder, picture, nil)); size > 4*len(tile.Pix) {
		t.Errorf("it takes %d bytes", size)
	}
	if peak := encoder.Counter("peak_bytes"); peak > 4<<20 {
		t.Errorf("the heap's peak is %d bytes", peak)
	}
}
