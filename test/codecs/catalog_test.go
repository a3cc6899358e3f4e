package codecs

import (
	"fmt"
	"path"
	"testing"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/catalog"
	"rules_wasm_c/test/fixture"
)

func TestEachSampleHasItsFormatsSignatureAndExtension(t *testing.T) {
	formats := catalog.Formats()
	for _, format := range formats {
		for name, file := range catalog.Samples(format.ContentType) {
			if formats.Of(file) != format || formats.Named(path.Ext(name)[1:]) != format {
				t.Errorf("%s is not known as %s", name, format.Title)
			}
		}
	}
}

func TestEachDecoderKeepsItsLimitAndAgreesWithItsVariants(t *testing.T) {
	limit := func(pixels int) qip.Uniforms { return qip.Uniforms{"max_pixels": fmt.Sprint(pixels)} }
	for _, format := range catalog.Formats() {
		t.Run(format.Name, func(t *testing.T) {
			decoder := fixture.New(t, format.Decoder)
			for name, file := range catalog.Samples(format.ContentType) {
				want, size := decoder.Output(file, nil), decode(t, decoder, file, nil).Rect.Size()
				if size.X*size.Y > 1 {
					decoder.Rejects("too_many_pixels", file, limit(size.X*size.Y-1))
				}
				sameBytes(t, decoder.Output(file, limit(size.X*size.Y)), want, name, "at its limit")
				for _, variant := range []string{".1mp", ".reference", ".growing"} {
					sameBytes(t, fixture.New(t, format.Decoder+variant).Output(file, nil), want, name, variant)
				}
			}
		})
	}
}
