package codecs

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"rules_wasm_c/host/imageheader"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

func webpOf(t *testing.T, picture *image.NRGBA, settings string) []byte {
	t.Helper()
	return native(t, "cwebp", pictures.PAM(picture), append(strings.Fields(settings), "in.pam", "-o", "out.webp")...)
}

func webpEXIF(orientation uint16) []byte {
	return pictures.RIFFChunk("EXIF", pictures.EXIF(orientation))
}

func TestWebPIsTurnedByItsEXIF(t *testing.T) {
	decoder, stored := fixture.New(t, webpDecoder), pictures.Cutout(37, 21)
	for _, settings := range []string{"-q 80", "-z 1"} {
		plain := webpOf(t, stored, settings)
		chunks, pixels := pictures.WebPChunks(plain), decode(t, decoder, plain, nil)
		for orientation := range uint16(9) {
			for form, order := range [][][]byte{
				{chunks, webpEXIF(orientation)},
				{webpEXIF(orientation), chunks, webpEXIF(3)},
				{chunks, pictures.RIFFChunk("XMP ", []byte("odd")), pictures.RIFFChunk("EXIF", []byte("Exif\x00\x00"), pictures.EXIF(orientation))},
			} {
				file := pictures.ExtendedWebP(pictures.WebPAlpha|pictures.WebPEXIF, stored.Rect.Size(), order...)
				samePicture(t, decode(t, decoder, file, nil), pictures.Upright(pixels, orientation), 0, settings, orientation, form)
			}
		}
		samePicture(t, decode(t, decoder, pictures.ExtendedWebP(pictures.WebPAlpha, stored.Rect.Size(), chunks, webpEXIF(6)), nil), pixels, 0, "no flag")
	}
}

func TestAWebPProfileCountsWhereChromiumHonoursIt(t *testing.T) {
	decoder, size, profile := fixture.New(t, webpDecoder), image.Pt(8, 8), pictures.Profile("RGB ", 301)
	plain := webpOf(t, pictures.Scene(8, 8), "")
	chunks, iccp := pictures.WebPChunks(plain), pictures.RIFFChunk("ICCP", profile)
	frames := []pictures.WebPFrame{{File: plain, Place: image.Rectangle{Max: size}}}
	for name, c := range map[string]struct{ file, want []byte }{
		"first":             {pictures.ExtendedWebP(pictures.WebPProfile, size, iccp, chunks), profile},
		"after the picture": {pictures.ExtendedWebP(pictures.WebPProfile, size, chunks, iccp), profile},
		"with no flag":      {pictures.ExtendedWebP(0, size, iccp, chunks), nil},
		"of an animation":   {pictures.AnimatedWebP(pictures.WebPProfile, size, frames, iccp), nil},
	} {
		sameBytes(t, profileOf(t, decoder.Output(c.file, qip.Uniforms{"frame": "0"})), c.want, name)
	}
}

func TestWebPHeaderGivesTheUprightSizeFramesAndAlpha(t *testing.T) {
	component := qip.NewPool(fixture.Module("webp-header").Shipped, nil)
	size, turned := image.Pt(30, 20), image.Pt(20, 30)
	opaque := webpOf(t, pictures.Scene(30, 20), "")
	chunks, filler := pictures.WebPChunks(opaque), pictures.RIFFChunk("XMP ", make([]byte, 100001))
	whole, part := pictures.WebPFrame{File: opaque, Place: image.Rect(0, 0, 30, 20)}, pictures.WebPFrame{File: pictures.ClearWebP(2, 2, 1), Place: image.Rect(0, 0, 2, 2)}
	long := pictures.ExtendedWebP(pictures.WebPEXIF, size, chunks, pictures.RIFFChunk("EXIF", pictures.EXIF(8), make([]byte, 70000)))
	for name, c := range map[string]struct {
		file []byte
		want imageheader.Header
	}{
		"lossy":               {opaque, imageheader.Header{Size: size, Frames: 1}},
		"lossy with alpha":    {webpOf(t, pictures.Cutout(30, 20), ""), imageheader.Header{Size: size, Frames: 1, Alpha: true}},
		"lossless":            {webpOf(t, pictures.Scene(30, 20), "-z 0"), imageheader.Header{Size: size, Frames: 1}},
		"lossless with alpha": {webpOf(t, pictures.Cutout(30, 20), "-z 0"), imageheader.Header{Size: size, Frames: 1, Alpha: true}},
		"turned":              {pictures.ExtendedWebP(pictures.WebPEXIF, size, chunks, filler, webpEXIF(6), webpEXIF(6)), imageheader.Header{Size: turned, Frames: 1}},
		"long EXIF":           {long, imageheader.Header{Size: turned, Frames: 1}},
		"cut before its EXIF": {long[:60], imageheader.Header{Size: size, Frames: 1}},
		"EXIF past its end":   {append(pictures.ExtendedWebP(pictures.WebPEXIF, size, chunks), webpEXIF(6)...), imageheader.Header{Size: size, Frames: 1}},
		"animation":           {pictures.AnimatedWebP(pictures.WebPEXIF, size, slices.Repeat([]pictures.WebPFrame{whole}, 3), webpEXIF(5)), imageheader.Header{Size: turned, Frames: 3}},
		"bare canvas":         {pictures.AnimatedWebP(0, size, []pictures.WebPFrame{part, whole}), imageheader.Header{Size: size, Frames: 2, Alpha: true}},
	} {
		if got, err := imageheader.Read(t.Context(), component, iotest.OneByteReader(bytes.NewReader(c.file))); got != c.want || err != nil {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	reader := bytes.NewReader(pictures.ExtendedWebP(pictures.WebPProfile, size, filler, chunks))
	if fixture.Must(imageheader.Read(t.Context(), component, reader)); reader.Len() < 99000 {
		t.Errorf("with nothing more to find, it left only %d bytes unread", reader.Len())
	}
}

func TestAMalformedWebPHasItsTrueOffset(t *testing.T) {
	decoders, size := newTwins(t, webpDecoder), image.Pt(64, 64)
	lossy, lossless, cutout := webpOf(t, pictures.Scene(64, 64), ""), webpOf(t, pictures.Scene(64, 64), "-z 3"), webpOf(t, pictures.Cutout(64, 64), "")
	shortened := func(file []byte) []byte {
		return pictures.RIFFChunk("RIFF", []byte("WEBP"), pictures.RIFFChunk(string(file[12:16]), file[20:len(file)-100]))
	}
	outside := pictures.AnimatedWebP(0, size, []pictures.WebPFrame{{File: lossy, Place: image.Rect(2, 0, 66, 64)}})
	for name, c := range map[string]struct {
		file []byte
		at   int
	}{
		"another format":        {pictures.PNG(pictures.Scene(4, 4)), 0},
		"another kind of RIFF":  {pictures.RIFFChunk("RIFF", []byte("WAVE"), lossy[12:]), 0},
		"cut in its signature":  {lossy[:10], 10},
		"cut in VP8X":           {cutout[:25], 25},
		"cut in its pixels":     {lossless[:300], 300},
		"RIFF size too small":   {patch(lossy, 4, 100), 16},
		"unknown first chunk":   {patch(lossy, 12, 0), 12},
		"bad stream header":     {patch(lossy, 23, 0), 20},
		"impossible first byte": {slices.Concat(lossy[:30], []byte{255}, lossy[31:]), 30},
		"canvas of other size":  {pictures.ExtendedWebP(0, image.Pt(64, 65), pictures.WebPChunks(lossy)), 24},
		"bad alpha header":      {patch(cutout, 38, 3), 38},
		"short lossy stream":    {shortened(lossy), len(lossy) - 101},
		"short lossless stream": {shortened(lossless), len(lossless) - 101},
		"frame off the canvas":  {outside, 52},
	} {
		first := qip.Uniforms{"frame": "0"}
		decoders.agree(t, c.file, first, name)
		if got := decoders.tuned.Rejects("malformed", c.file, first); int(got.Offset) != c.at {
			t.Errorf("%s: got offset %d, and not %d", name, got.Offset, c.at)
		}
	}
}

func TestARefusedWebPHasTheOffsetOfTheReason(t *testing.T) {
	decoder, plain, limit := fixture.New(t, webpDecoder), pictures.ClearWebP(9, 9, 1), qip.Uniforms{"max_pixels": "80"}
	got := []int{
		int(decoder.Rejects("too_many_pixels", plain, limit).Offset),
		int(decoder.Rejects("too_many_pixels", pictures.ExtendedWebP(0, image.Pt(9, 9), pictures.WebPChunks(plain)), limit).Offset),
		int(decoder.Rejects("animation", pictures.AnimatedWebP(0, image.Pt(9, 9), nil), nil).Offset),
	}
	if !slices.Equal(got, []int{20, 24, 20}) {
		t.Errorf("got %v", got)
	}
}

func TestALenientWebPGivesTheRowsSoFar(t *testing.T) {
	decoders, lenient := newTwins(t, webpDecoder), qip.Uniforms{"lenient": "1"}
	for _, picture := range []*image.NRGBA{pictures.Noise(40, 160, false), pictures.Cutout(40, 160)} {
		for _, settings := range []string{"-q 95 -alpha_q 0", "-z 2"} {
			whole := webpOf(t, picture, settings)
			want := decoders.tuned.Output(whole, nil)
			for name, file := range map[string][]byte{"whole": whole, "RIFF size too large": patch(whole, 4, 1<<20), "RIFF size of zero": patch(whole, 4, 0)} {
				sameBytes(t, decoders.tuned.Output(file, lenient), want, settings, name)
			}
			decoders.tuned.Rejects("malformed", whole[:45], lenient)

			cut := whole[:len(whole)*4/5]
			decoders.agree(t, cut, lenient, settings)
			got, all := decode(t, decoders.tuned, cut, lenient), decode(t, decoders.tuned, whole, nil)
			rows := 0
			for rows < 160 && bytes.Equal(got.Pix[rows*got.Stride:][:got.Stride], all.Pix[rows*got.Stride:][:got.Stride]) {
				rows++
			}
			if rows < 60 || rows == 160 || slices.Max(got.Pix[rows*got.Stride:]) != 0 {
				t.Errorf("%s: %d rows are right, and the rest must be transparent", settings, rows)
			}
		}
	}
}

func TestAWebPStreamNeedsNoChunks(t *testing.T) {
	decoder := fixture.New(t, webpDecoder)
	for _, settings := range []string{"", "-z 0"} {
		file := webpOf(t, pictures.Scene(9, 9), settings)
		sameBytes(t, decoder.Output(file[20:], nil), decoder.Output(file, nil), settings)
	}
}
