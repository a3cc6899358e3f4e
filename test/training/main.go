// Command training makes the inputs of the codecs' profiles, each chosen by its name.
package main

import (
	"image"
	"image/color"
	"log"
	"os"
	"path/filepath"
	"strings"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

const width, height = 650, 490

var painters = map[string]func(width, height int) *image.NRGBA{
	"cutout": pictures.Cutout, "haze": pictures.Haze, "scene": pictures.Scene, "screenshot": pictures.Screenshot, "stencil": stencil,
}

var cwebpSettings = map[string]string{"q50": "-q 50", "q95": "-q 95 -alpha_filter best", "simple": "-nostrong", "z1": "-z 1", "z6": "-z 6"}

// stencil has so few colours that several pixels share a byte.
func stencil(width, height int) *image.NRGBA {
	text := pictures.Screenshot(width, height)
	return pictures.Paint(width, height, func(x, y int) color.NRGBA { return color.NRGBA{B: 90, A: ^text.NRGBAAt(x, y).R & 0xc0} })
}

func main() {
	for _, path := range os.Args[1:] {
		parts := strings.Split(filepath.Base(path), ".")
		picture := painters[parts[0]](width, height)
		file := pictures.BMP(picture)
		if parts[1] != "bmp" {
			file = fixture.Must(fixture.Convert("cwebp", pictures.PAM(picture), append(strings.Fields(cwebpSettings[parts[1]]), "in.pam", "-o", "out.webp")...))
		}
		if err := os.WriteFile(path, file, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
