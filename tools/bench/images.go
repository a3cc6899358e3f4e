package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg"
	_ "image/png"
	"math"
	"os"
	"strings"

	"rules_wasm_c/test/pictures"
)

// imageSet is the images of one kind. A table gives the geometric mean over them.
type imageSet struct {
	name   string
	images []*image.NRGBA
}

func (s imageSet) String() string {
	var sizes []string
	for _, picture := range s.images {
		sizes = append(sizes, fmt.Sprintf("%dx%d", picture.Rect.Dx(), picture.Rect.Dy()))
	}
	return s.name + ": " + strings.Join(sizes, ", ")
}

// readSets makes the icons and the alpha image from the photos. With none given, a generated scene stands in.
func readSets(names, photoPaths []string) (sets []imageSet, err error) {
	photos := []*image.NRGBA{pictures.Scene(2000, 1500)}
	if len(photoPaths) > 0 {
		photos = make([]*image.NRGBA, len(photoPaths))
	}
	for i, path := range photoPaths {
		path, halve := strings.CutSuffix(path, "@half")
		if photos[i], err = readImage(asTyped(path)); err != nil {
			return nil, err
		} else if halve {
			photos[i] = shrunk(photos[i], photos[i].Rect.Dx()/2, photos[i].Rect.Dy()/2)
		}
	}
	for _, name := range names {
		set := imageSet{name: name}
		switch name {
		case "photos":
			set.images = photos
		case "icons":
			set.images = []*image.NRGBA{shrunk(photos[0], 64, 64)}
		case "alpha":
			set.images = []*image.NRGBA{vignette(photos[0])}
		case "screenshots":
			screenshot, err := readImage(inWorkspace("docs/demo.png"))
			if err != nil {
				return nil, err
			}
			set.images = []*image.NRGBA{screenshot}
		default:
			return nil, fmt.Errorf("there is no set %q; see -help", name)
		}
		sets = append(sets, set)
	}
	return sets, nil
}

func readImage(path string) (*image.NRGBA, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return pictures.Copy(picture), nil
}

// shrunk averages the pixels that each new one covers.
func shrunk(whole *image.NRGBA, width, height int) *image.NRGBA {
	w, h := whole.Rect.Dx(), whole.Rect.Dy()
	return pictures.Paint(width, height, func(x, y int) color.NRGBA {
		var red, green, blue, count int
		for from := y * h / height; from == y*h/height || from < (y+1)*h/height; from++ {
			for at := x * w / width; at == x*w/width || at < (x+1)*w/width; at++ {
				pixel := whole.NRGBAAt(at, from)
				red, green, blue, count = red+int(pixel.R), green+int(pixel.G), blue+int(pixel.B), count+1
			}
		}
		return color.NRGBA{uint8(red / count), uint8(green / count), uint8(blue / count), 255}
	})
}

// vignette cuts an ellipse with a soft edge out of a photo.
func vignette(photo *image.NRGBA) *image.NRGBA {
	w, h := photo.Rect.Dx(), photo.Rect.Dy()
	return pictures.Paint(w, h, func(x, y int) color.NRGBA {
		pixel, outward := photo.NRGBAAt(x, y), math.Hypot(float64(2*x-w)/float64(w), float64(2*y-h)/float64(h))
		pixel.A = uint8(255 * min(max(8*(1-outward), 0), 1))
		return pixel
	})
}
