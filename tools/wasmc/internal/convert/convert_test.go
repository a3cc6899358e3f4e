package convert

import (
	"bytes"
	"image"
	stdjpeg "image/jpeg"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/imageformat"
	"rules_wasm_c/test/pictures"
)

func TestScheduleFillsItsBoundsAndNoMore(t *testing.T) {
	for _, c := range []struct {
		needs   []int64
		workers int
		want    []int32 // how many have started, each time that one more ends
	}{
		{[]int64{40, 40, 40, 10}, 9, []int32{2, 4, 4, 4}},
		{[]int64{1, 1, 1}, 2, []int32{2, 3, 3}},
		{[]int64{1, 500, 1}, 9, []int32{1, 2, 3}},
	} {
		synctest.Test(t, func(t *testing.T) {
			var started atomic.Int32
			end := make(chan bool)
			go schedule(c.needs, c.workers, 100, func(need int64) int64 { return need }, func(int64, int64) {
				started.Add(1)
				<-end
			})
			var got []int32
			for range c.needs {
				synctest.Wait()
				got = append(got, started.Load())
				end <- true
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%v on %d workers: got %v; want %v", c.needs, c.workers, got, c.want)
			}
		})
	}
}

// headers start a 300x2 image in each form.
func headers() [][]byte {
	picture := pictures.Scene(300, 2)
	var photo bytes.Buffer
	stdjpeg.Encode(&photo, picture, nil)
	const riff = "RIFF\x00\x00\x00\x00WEBP"
	const tilesAndComponent = "\x00\x00\x01\x2d\x00\x00\x00\x04\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x07\x01\x01"
	const codestream = "\xff\x4f\xff\x51\x00\x29\x00\x00\x00\x00\x01\x2d\x00\x00\x00\x04\x00\x00\x00\x01\x00\x00\x00\x02" + tilesAndComponent
	return [][]byte{
		pictures.PNG(picture),
		pictures.BMP(picture),
		pictures.Form{Header: 40, Depth: 24, TopDown: true}.Encode(picture),
		pictures.Form{Header: 12, Depth: 24}.Encode(picture),
		pictures.WithMarker(photo.Bytes(), 0xe1, []byte("a thumbnail's \xff\xc0\x00\x11\x08\x00\x01\x00\x01")),
		[]byte(riff + "VP8 \x00\x00\x00\x00\x00\x00\x00\x9d\x01\x2a\x2c\x01\x02\x00"),
		[]byte(riff + "VP8L\x00\x00\x00\x00\x2f\x2b\x41\x00\x00"),
		[]byte(riff + "VP8X\x0a\x00\x00\x00\x00\x00\x00\x00\x2b\x01\x00\x01\x00\x00"),
		[]byte(codestream),
		[]byte("\x00\x00\x00\x0cjP  \r\n\x87\n\x00\x00\x00\x00jp2c" + codestream),
	}
}

func builtinsOrSkip(t *testing.T) *imageroute.Converter {
	b, err := loadBuiltins()
	if len(b.Formats) == 0 && os.Getenv("TEST_SRCDIR") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestOnlyAFormatWithAnEncoderIsWritten(t *testing.T) {
	b := *builtinsOrSkip(t)
	b.Formats = append(imageformat.Catalog{{Name: "new", Extensions: []string{"new"}, Decoder: "new-to-bmp-bgra32"}}, b.Formats...)
	for _, format := range b.Formats {
		_, err := (&options{to: format.Name}).outputFormat(&b, false)
		if written := len(format.Encoders) > 0 || format.Name == "bmp"; written != (err == nil) {
			t.Errorf("--to %s gave %v", format.Name, err)
		}
	}
}

func TestSidesComeFromEachHeader(t *testing.T) {
	b := builtinsOrSkip(t)
	for _, head := range headers() {
		if _, header, err := b.Identify(t.Context(), bytes.NewReader(head)); header.Size != image.Pt(300, 2) {
			t.Errorf("%.20q: got %v, %v", head, header.Size, err)
		}
	}
}

func TestNoHeaderMakesAJobNeedLessThanItsFile(t *testing.T) {
	b := builtinsOrSkip(t)
	plan, err := b.Plan(b.Formats.Named("webp"), qip.Uniforms{"height": "2147483647", "cover": "1"})
	if err != nil {
		t.Fatal(err)
	}
	for _, head := range headers() {
		for at := range min(len(head), 60) {
			changed := slices.Clone(head)
			changed[at] ^= 0x7f
			if need := memoryFor(plan, bytes.NewReader(changed), int64(len(head))); need < int64(len(head)) {
				t.Errorf("%.60q needs %d bytes", changed, need)
			}
		}
	}
}
