package codecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

var endOfJPEG = []byte{0xff, 0xd9}

// Rejecting with next to no memory shows that no work was done for the claimed size.
func rejectsCheaply(t *testing.T, component fixture.Component, mode string, file []byte, uniforms qip.Uniforms) {
	t.Helper()
	if component.In(t).Rejects(mode, file, uniforms); component.Counter("peak_bytes") > 1<<20 {
		t.Errorf("it allocated %d bytes first", component.Counter("peak_bytes"))
	}
}

func pngOf(width, height uint64, colourType, depth, interlace byte, chunks ...[]byte) []byte {
	header := append(binary.BigEndian.AppendUint64(nil, width<<32|height), depth, colourType, 0, 0, interlace)
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pictures.Chunk("IHDR", header), slices.Concat(chunks...), pictures.Chunk("IEND", nil))
}

func zerosIDAT(count int) []byte {
	return pictures.Chunk("IDAT", pictures.Deflate(make([]byte, count)))
}

// claiming5000x5000 changes the size in a JPEG's frame header.
func claiming5000x5000(file []byte, frameMarker byte) []byte {
	file = slices.Clone(file)
	copy(file[bytes.Index(file, []byte{0xff, frameMarker})+5:], "\x13\x88\x13\x88")
	return file
}

func TestCutFilesThatClaimAHugePictureCostNothing(t *testing.T) {
	little, padding := zerosIDAT(100), make([]byte, 300000)
	wide := func(chunks ...[]byte) []byte { return pngOf(25000000, 1, 6, 16, 0, chunks...) }
	scene := pictures.Scene(16, 16)
	progressive := claiming5000x5000(cjpeg(t, scene, "-progressive"), 0xc2)
	arithmetic := claiming5000x5000(cjpeg(t, scene, "-progressive -arithmetic"), 0xca)
	runs := patch(patch(pictures.Form{Header: 40, Depth: 8, RLE: true}.Encode(fewColours(8, 8, 2)), 18, 5000), 22, 5000)
	webp := pictures.ClearWebP(5000, 5000, 100)
	for name, c := range map[string]struct {
		component string
		file      []byte
	}{
		"wide PNG":                    {pngDecoder, wide(little)},
		"wide interlaced PNG":         {pngDecoder, pngOf(25000000, 1, 0, 1, 1, little)},
		"PNG padded before its data":  {pngDecoder, wide(pictures.Chunk("prVt", padding), little)},
		"PNG padded after its data":   {pngDecoder, wide(little, pictures.Chunk("prVt", padding))},
		"PNG padded with empty data":  {pngDecoder, wide(little, bytes.Repeat(pictures.Chunk("IDAT", nil), 30000))},
		"PNG with data out of reach":  {pngDecoder, wide(little, pictures.Chunk("prVt", nil), pictures.Chunk("IDAT", padding))},
		"PNG whose chunk is cut":      {pngDecoder, wide(pictures.Chunk("IDAT", padding))[:100]},
		"progressive JPEG":            {jpegDecoder, progressive},
		"padded progressive JPEG":     {jpegDecoder, slices.Concat(progressive, padding)},
		"JPEG cut in its first scan":  {jpegDecoder, slices.Concat(progressive[:jpegScanStarts(progressive)[0]+14], padding)},
		"arithmetic JPEG with no end": {jpegDecoder, arithmetic[:len(arithmetic)-2]},
		"RLE BMP to JPEG":             {jpegEncoder, runs[:len(runs)-2]},
		"RLE BMP to WebP":             {webpLossless, runs[:len(runs)-2]},
		"WebP":                        {webpDecoder, webp[:len(webp)-2]},
	} {
		t.Run(name, func(t *testing.T) { rejectsCheaply(t, fixture.New(t, c.component), "malformed", c.file, nil) })
	}
}

func TestTheDensestFilesAreNotTakenForCut(t *testing.T) {
	const side = 2000
	fixture.New(t, pngDecoder).Output(pngOf(side, side, 0, 8, 0, zerosIDAT((side+1)*side)), nil)
	fixture.New(t, pngDecoder).Output(pngOf(side*side, 1, 0, 8, 0, zerosIDAT(side*side+1)), nil)
	decoder, black := fixture.New(t, jpegDecoder), image.NewNRGBA(image.Rect(0, 0, 512, 512))
	for _, settings := range []string{"-optimize", "-progressive", "-progressive -restart 1B", "-progressive -arithmetic", "-lossless 1"} {
		decoder.Output(cjpeg(t, black, settings), nil)
	}
}

func TestPNGDataPastTheLastRowIsNotInflated(t *testing.T) {
	// To inflate all of the surplus, it would have to read the second chunk, whose checksum is wrong.
	stream := pictures.Deflate(make([]byte, 8<<20))
	second := pictures.Chunk("IDAT", stream[4000:])
	decoder := fixture.New(t, pngDecoder)
	got := decoder.Output(pngOf(1, 1, 0, 8, 0, pictures.Chunk("IDAT", stream[:4000]), patch(second, len(second)-4, 0)), nil)
	sameBytes(t, got, decoder.Output(pngOf(1, 1, 0, 8, 0, zerosIDAT(2)), nil))
}

func TestCompressedTextInAPNGIsNotInflated(t *testing.T) {
	text, decoder := pictures.Deflate(make([]byte, 7<<20)), fixture.New(t, pngDecoder)
	decoder.Output(pictures.RawPNG(1, 1, 2, 8, false,
		pictures.Chunk("zTXt", append([]byte("k\x00\x00"), text...)), pictures.Chunk("iTXt", append([]byte("k\x00\x01\x00\x00\x00"), text...))), nil)
	if peak := decoder.Counter("peak_bytes"); peak > 1<<20 {
		t.Errorf("it allocated %d bytes", peak)
	}
}

func TestStatedLimitsAreExact(t *testing.T) {
	progressive := cjpeg(t, pictures.Scene(8, 8), "-grayscale -progressive")
	scans := jpegScans(progressive)
	for name, c := range map[string]struct {
		component string
		most      int
		file      func(count int) []byte
	}{
		"rows of a PNG":            {pngDecoder, 1000000, func(count int) []byte { return pngOf(1, uint64(count), 0, 8, 0, zerosIDAT(2*count)) }},
		"Huffman groups of a WebP": {webpDecoder, 2600, func(count int) []byte { return pictures.ClearWebP(1, 1, count) }},
		// The first three scans code each coefficient once.
		"rounds of a JPEG": {jpegDecoder, 14, func(count int) []byte {
			return slices.Concat(scans[0], bytes.Repeat(slices.Concat(scans[1:4]...), count), endOfJPEG)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			component := fixture.New(t, c.component)
			component.Output(c.file(c.most), nil)
			rejectsCheaply(t, component, "unsupported", c.file(c.most+1), nil)
		})
	}
}

// jpegScans splits a file into its headers, and then each scan with the tables that come just before it.
func jpegScans(file []byte) (parts [][]byte) {
	start := bytes.Index(file, []byte{0xff, 0xc4})
	parts = append(parts, file[:start])
	for _, at := range jpegScanStarts(file) {
		for at += 2; file[at] != 0xff || file[at+1] == 0 || file[at+1]&^7 == 0xd0; {
			at++
		}
		parts, start = append(parts, file[start:at]), at
	}
	return parts
}

// Two bytes of an AC scan pass over 32,767 blocks, so a tiny one would have all coefficients cleared.
func TestProgressiveJPEGMustBeginWithDC(t *testing.T) {
	scans := jpegScans(cjpeg(t, pictures.Scene(16, 16), "-grayscale -progressive"))
	fixture.New(t, jpegDecoder).Rejects("malformed", slices.Concat(scans[0], scans[2], endOfJPEG), nil)
}

func TestABadAlphaPlaneIsNoLackOfMemory(t *testing.T) {
	file := cwebp(t, pictures.Cutout(40, 30), nil)
	for _, header := range []byte{3, 0x81} {
		t.Run(fmt.Sprint(header), func(t *testing.T) {
			file[bytes.Index(file, []byte("ALPH"))+8] = header
			fixture.New(t, webpDecoder).Rejects("malformed", file, nil)
		})
	}
}
