package golang

import (
	"bytes"
	"errors"
	"image"
	"io"
	"slices"
	"testing"
	"testing/iotest"

	"rules_wasm_c/codecs/webp"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	testjp2 "rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

// withLongHeaders adds files that have more before their size than a header component takes at once.
func withLongHeaders(files map[string][]byte) map[string][]byte {
	const signatureAndFileType = 32
	photo, boxes := files["baseline.jpg"], files["tiled.jp2"]
	for range 3 {
		photo = pictures.WithMarker(photo, 0xe1, bytes.Repeat([]byte("\xff\xda\x00\x02"), 16384)[:65533])
	}
	files["long.jpg"] = slices.Concat(photo[:2], make([]byte, 3000), photo[2:])
	files["long.jp2"] = slices.Concat(boxes[:signatureAndFileType], testjp2.Box("free", make([]byte, 200000)), boxes[signatureAndFileType:])
	return files
}

func TestDecodeConfigReadsAStreamOnlyAboutAsFarAsItsHeader(t *testing.T) {
	for name, file := range withLongHeaders(samples()) {
		_, f := packageFor(name)
		want := fixture.Must(f.Decode(bytes.NewReader(file))).Bounds().Size()
		read := func(wrap func(io.Reader) io.Reader) int {
			stream := bytes.NewReader(slices.Concat(file, make([]byte, 9999)))
			if config, err := f.DecodeConfig(wrap(stream)); err != nil || image.Pt(config.Width, config.Height) != want {
				t.Errorf("%s: the config is %v, %v; want %v", name, config, err, want)
			}
			return int(stream.Size()) - stream.Len()
		}
		header := read(iotest.OneByteReader)
		// A WebP's orientation, and the count of its frames, come after the pixels. So may a box with an orientation.
		needsAll := bytes.Contains(file, []byte("EXIF")) || bytes.Contains(file, []byte("ANMF")) || bytes.Contains(file, []byte("ftyp"))
		if most := read(iotest.HalfReader); (header >= len(file) && !needsAll) || most > header+512 {
			t.Errorf("%s has %d bytes; %d were needed, and %d read", name, len(file), header, most)
		}
		// Once it has a size, that stands, though an orientation might have followed.
		for _, end := range []int{20, min(header, len(file)) - 1} {
			config, err := f.DecodeConfig(bytes.NewReader(file[:end]))
			if !errors.Is(err, io.ErrUnexpectedEOF) && (end == 20 || config.Width*config.Height != want.X*want.Y) {
				t.Errorf("%s, cut at %d, gave %v, %v", name, end, config, err)
			}
		}
		if _, err := f.DecodeConfig(iotest.ErrReader(io.ErrClosedPipe)); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: a failed read gave %v", name, err)
		}
	}
}

func TestEachPackageTakesASampleAtItsLimitAndNoMore(t *testing.T) {
	for name, file := range samples() {
		_, f := packageFor(name)
		config := fixture.Must(f.DecodeConfig(bytes.NewReader(file)))
		pixels := uint32(config.Width * config.Height)
		if _, err := f.DecodeWith(t.Context(), bytes.NewReader(file), webp.WithMaxPixels(pixels)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		_, err := f.DecodeWith(t.Context(), bytes.NewReader(file), webp.WithMaxPixels(pixels-1))
		if rejection := new(qip.Rejection); !errors.As(err, &rejection) || rejection.Name != "too_many_pixels" {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func BenchmarkDecodeConfig(b *testing.B) {
	for name, file := range withLongHeaders(samples()) {
		_, f := packageFor(name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				fixture.Must(f.DecodeConfig(bytes.NewReader(file)))
			}
		})
	}
}
