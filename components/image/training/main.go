// Command training makes the inputs of the codecs' profiles, each chosen by its name.
//
//	training CWEBP FILE...
package main

import (
	"bytes"
	"image"
	"image/color"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"rules_wasm_c/internal/painting"
)

const width, height = 650, 490

var painters = map[string]func(width, height int) *image.NRGBA{
	"cutout": painting.Cutout, "haze": painting.Haze, "scene": painting.Scene, "screenshot": painting.Screenshot, "stencil": stencil,
}

var cwebpSettings = map[string]string{"q50": "-q 50", "q95": "-q 95 -alpha_filter best", "simple": "-nostrong", "z1": "-z 1", "z6": "-z 6"}

// stencil has so few colours that several pixels share a byte.
func stencil(width, height int) *image.NRGBA {
	text := painting.Screenshot(width, height)
	return painting.Paint(width, height, func(x, y int) color.NRGBA { return color.NRGBA{B: 90, A: ^text.NRGBAAt(x, y).R & 0xc0} })
}

// extended gives a WebP file the orientation or the frames that a setting names, if any.
func extended(setting string, file []byte) []byte {
	place := image.Rect(0, 0, width, height)
	if orientation, ok := map[string]uint16{"exif3": 3, "exif6": 6}[setting]; ok {
		exif := painting.RIFFChunk("EXIF", painting.EXIF(orientation))
		return painting.ExtendedWebP(painting.WebPAlpha|painting.WebPEXIF, place.Max, painting.WebPChunks(file), exif)
	} else if setting == "frames" {
		frames := []painting.WebPFrame{{File: file, Place: place}, {File: file, Place: place.Add(image.Pt(40, 0)), Disposed: true}, {File: file, Place: place}}
		return painting.AnimatedWebP(painting.WebPAlpha, place.Max.Add(image.Pt(40, 0)), frames)
	}
	return file
}

// write makes the file that a path's last part names.
func write(cwebp, path string) error {
	parts := strings.Split(filepath.Base(path), ".")
	picture := painters[parts[0]](width, height)
	if parts[1] == "bmp" {
		return os.WriteFile(path, painting.BMP(picture), 0o666)
	}
	command := exec.Command(cwebp, append(strings.Fields(cwebpSettings[parts[1]]), "-quiet", "-o", "-", "--", "-")...)
	command.Stdin, command.Stderr = bytes.NewReader(painting.PAM(picture)), os.Stderr
	file, err := command.Output()
	if err != nil {
		return err
	}
	return os.WriteFile(path, extended(parts[1], file), 0o666)
}

func main() {
	for _, path := range os.Args[2:] {
		if err := write(os.Args[1], path); err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
}
