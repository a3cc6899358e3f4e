package codecs

import (
	"bytes"
	"compress/zlib"
	"image"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

var lenientPNG = qip.Uniforms{"lenient": "1"}

// uncompressed makes a zlib stream in which the data starts at byte 7.
func uncompressed(data []byte) []byte {
	var stream bytes.Buffer
	writer := fixture.Must(zlib.NewWriterLevel(&stream, zlib.NoCompression))
	writer.Write(data)
	writer.Close()
	return stream.Bytes()
}

func TestPNGRejectionsGiveTheTruePlace(t *testing.T) {
	const row, second = 1 + 4*20, 33 + 12 + 500
	decoder, rows := fixture.New(t, pngDecoder), pictures.APNG{}.Stored(pictures.Scene(20, 20))
	stream := uncompressed(rows)
	of := func(stream []byte) []byte {
		return pngOf(20, 20, 6, 8, 0, pictures.Chunk("IDAT", stream[:500]), pictures.Chunk("IDAT", stream[500:]))
	}
	changed := func(data []byte, at int, value byte) []byte {
		return slices.Replace(slices.Clone(data), at, at+1, value)
	}
	good := of(stream)
	for name, c := range map[string]struct {
		file []byte
		at   int
	}{
		"another format":          {[]byte("GIF89a, and so on"), 0},
		"a short other format":    {[]byte("BM"), 0},
		"a bad header":            {pngOf(20, 20, 6, 7, 0), 8},
		"an unknown vital chunk":  {pictures.PNGWith(good, pictures.Chunk("tEXt", nil), pictures.Chunk("VITL", nil)), 45},
		"a changed byte":          {changed(good, second+100, ^good[second+100]), second},
		"a length past the end":   {changed(good, second+1, 1), second},
		"a bad block":             {of(changed(stream, 2, 6)), 33 + 8 + 2},
		"a bad Adler sum":         {of(withBadCRC(stream)), len(good) - 17},
		"a bad filter":            {of(uncompressed(changed(rows, 9*row, 5))), 33},
		"too few rows":            {of(uncompressed(rows[:19*row])), len(good) - row - 12},
		"a chunk amid the data":   {slices.Insert(slices.Clone(good), second, pictures.Chunk("tEXt", nil)...), second},
		"no data before the end":  {pngOf(20, 20, 6, 8, 0), 33},
		"a cut in the signature":  {good[:5], 5},
		"a cut in the header":     {good[:20], 20},
		"a cut between chunks":    {good[:second], second},
		"a cut in the data":       {good[:second+99], second + 99},
		"a cut in the last CRC":   {good[:len(good)-13], len(good) - 13},
		"a cut before the chunks": {good[:33], 33},
	} {
		if at := decoder.In(t).Rejects("malformed", c.file, nil).Offset; int(at) != c.at {
			t.Errorf("%s: the offset is %d; want %d", name, at, c.at)
		}
	}
}

func TestLenientPNGGivesTheRowsSoFar(t *testing.T) {
	const row = 1 + 4*20
	decoder, picture := fixture.New(t, pngDecoder), pictures.Scene(20, 40)
	rows := pictures.APNG{}.Stored(picture)
	of := func(stream []byte) []byte { return pngOf(20, 40, 6, 8, 0, pictures.Chunk("IDAT", stream)) }
	good := of(uncompressed(rows))
	for name, c := range map[string]struct {
		file []byte
		rows int
	}{
		"cut":           {good[:48+23*row+9], 23},
		"cut at a row":  {good[:48+16*row], 16},
		"cut at once":   {good[:41], 0},
		"too few rows":  {of(pictures.Deflate(rows[:30*row+5])), 30},
		"a bad filter":  {of(pictures.Deflate(patch(rows, 21*row, 9))), 21},
		"a bad CRC":     {patch(good, len(good)-16, 0), 40},
		"a bad Adler":   {of(withBadCRC(pictures.Deflate(rows))), 40},
		"no sum or end": {good[:len(good)-20], 40},
	} {
		want := image.NewNRGBA(picture.Rect)
		copy(want.Pix, picture.Pix[:c.rows*picture.Stride])
		decoder.Rejects("malformed", c.file, nil)
		samePicture(t, decode(t, decoder, c.file, lenientPNG), want, 0, name)
	}
	sameBytes(t, decoder.Output(good[:len(good)-12], nil), decoder.Output(good, nil), "no IEND")
	decoder.Rejects("malformed", good[:30], lenientPNG)
}

func TestLenientPNGSpreadsThePassesSoFar(t *testing.T) {
	decoder, picture := fixture.New(t, pngDecoder), pictures.Noise(16, 16, false)
	file := pngOf(16, 16, 6, 8, 1, pictures.Chunk("IDAT", uncompressed(pictures.APNG{Interlaced: true}.Stored(picture))))
	// The passes have 2, 2, 2, 4, 4, 8 and 8 rows, of 9, 9, 17, 17, 33, 33 and 65 bytes.
	for size, c := range map[int]struct {
		split        int
		upper, lower image.Point
	}{
		9:          {8, image.Pt(8, 8), image.Point{}},
		18 + 9:     {8, image.Pt(4, 8), image.Pt(8, 8)},
		36 + 17:    {12, image.Pt(4, 4), image.Pt(4, 8)},
		138:        {16, image.Pt(2, 4), image.Point{}},
		534 + 3*65: {7, image.Pt(1, 1), image.Pt(1, 2)},
	} {
		want := image.NewNRGBA(picture.Rect)
		for i := range 16 * 16 {
			x, y, block := i%16, i/16, c.upper
			if y >= c.split {
				block = c.lower
			}
			if block.X > 0 {
				want.SetNRGBA(x, y, picture.NRGBAAt(x-x%block.X, y-y%block.Y))
			}
		}
		samePicture(t, decode(t, decoder, file[:48+size+3], lenientPNG), want, 0, size)
	}
}

func TestLenientChangesNothingInAWholePNG(t *testing.T) {
	decoder := fixture.New(t, pngDecoder)
	for i, file := range append(oddPNGs(), pictures.TaggedAPNG()) {
		sameBytes(t, decoder.Output(file, lenientPNG), decoder.Output(file, nil), i)
		sameBytes(t, decoder.Output(file, qip.Uniforms{"lenient": "1", "width": "2"}), decoder.Output(file, qip.Uniforms{"width": "2"}), i)
	}
}

func TestLenientPNGDoesNotMakeUpAHugePicture(t *testing.T) {
	for _, file := range [][]byte{pngOf(25000000, 1, 6, 16, 0, zerosIDAT(100)), pngOf(5000, 5000, 0, 1, 1, zerosIDAT(100))} {
		rejectsCheaply(t, fixture.New(t, pngDecoder), "malformed", file, lenientPNG)
	}
}

func TestExactPNGRefusesOnlySamplesThatAByteCannotHold(t *testing.T) {
	decoders, exact, picture := newTwins(t, pngDecoder), qip.Uniforms{"exact": "1"}, pictures.Noise(7, 19, true)
	var rows []byte
	for row := range slices.Chunk(picture.Pix, picture.Stride) {
		rows = append(rows, 0)
		for _, sample := range row {
			rows = append(rows, sample, sample)
		}
	}
	of := func(rows []byte) []byte {
		return pngOf(7, 19, 6, 16, 0, pictures.Chunk("IDAT", pictures.Deflate(rows)))
	}
	samePicture(t, decode(t, decoders.tuned, of(rows), exact), picture, 0)
	decoders.agree(t, of(rows), exact)
	for _, at := range []int{2, 401, len(rows) - 1} {
		deep := slices.Clone(rows)
		deep[at] ^= 1
		decoders.tuned.Rejects("too_deep", of(deep), exact)
		decoders.agree(t, of(deep), exact, at)
		samePicture(t, decode(t, decoders.tuned, of(deep), nil), picture, 0, at)
	}
	decoders.tuned.Output(pictures.RawPNG(9, 9, 0, 2, true), exact)
}
