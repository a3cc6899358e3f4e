// Command write_samples makes the input files of BUILD-file tests, each chosen by its name.
package main

import (
	"log"
	"os"
	"path/filepath"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/jp2"
	"rules_wasm_c/test/pictures"
)

func main() {
	scene, cutout := pictures.Scene(45, 27), pictures.Cutout(45, 27)
	profile := pictures.Profile("RGB ", 300)
	cwebp := func(arguments ...string) []byte {
		return fixture.Must(fixture.Convert("cwebp", pictures.PAM(cutout), append(arguments, "in.pam", "-o", "out.webp")...))
	}
	cjpeg := func(arguments ...string) []byte {
		return fixture.Must(fixture.Convert("cjpeg", pictures.PPM(scene), append(arguments, "-outfile", "out.jpg", "in.ppm")...))
	}
	samples := map[string][]byte{
		"cutout.bmp":      pictures.BMP(cutout),
		"one-pixel.bmp":   pictures.BMP(pictures.Scene(1, 1)),
		"runs.bmp":        pictures.Form{Header: 124, Depth: 8, RLE: true, Profile: profile}.Encode(pictures.Scene(17, 9)),
		"too-wide.bmp":    pictures.BMP(pictures.Scene(16384, 1)),
		"lossless.webp":   cwebp("-lossless"),
		"lossy.webp":      cwebp(),
		"turned.webp":     pictures.ExtendedWebP(pictures.WebPAlpha|pictures.WebPEXIF|pictures.WebPProfile, cutout.Rect.Size(), pictures.RIFFChunk("ICCP", profile), pictures.WebPChunks(cwebp()), pictures.RIFFChunk("EXIF", pictures.EXIF(6))),
		"animated.webp":   pictures.AnimatedWebP(pictures.WebPAlpha, cutout.Rect.Inset(-2).Size(), []pictures.WebPFrame{{File: cwebp(), Place: cutout.Rect}, {File: cwebp("-lossless"), Place: cutout.Rect.Sub(cutout.Rect.Inset(-2).Min)}}),
		"cutout.png":      pictures.PNG(cutout),
		"interlaced.png":  pictures.RawPNG(19, 11, 2, 16, true, pictures.Chunk("iCCP", append([]byte("p\x00\x00"), pictures.Deflate(profile)...))),
		"animated.png":    pictures.TaggedAPNG(),
		"arithmetic.jpg":  cjpeg("-arithmetic"),
		"baseline.jpg":    pictures.WithMarker(cjpeg("-restart", "1"), 0xe1, []byte("Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00")),
		"lossless.jpg":    fixture.Must(fixture.Convert("cjpeg", pictures.PGM(scene), "-lossless", "4", "-outfile", "out.jpg", "in.pgm")),
		"progressive.jpg": pictures.WithMarker(cjpeg("-progressive"), 0xe2, append([]byte("ICC_PROFILE\x00\x01\x01"), profile...)),
		"lossy.j2k":       jp2.Of(scene, 0, 1, 2).Encode(jp2.Coding{Levels: 3, Ratio: 4}),
		"tagged.jp2":      append(jp2.Of(cutout, 0, 1, 2, 3).File(jp2.Coding{Levels: 2, Tile: 32, Details: jp2.Details{Markers: 6, Parts: 'R'}}, jp2.Colour(21), jp2.WithPrecedence(jp2.Profile(pictures.Profile("CMYK", 140)), -1)), jp2.UUID(jp2.ExifTool, pictures.EXIF(6))...),
		"tiled.jp2":       jp2.Of(cutout, 0, 3).File(jp2.Coding{Levels: 1, Tile: 24}, jp2.Colour(17), jp2.Box("cdef", []uint16{2, 0, 0, 1, 1, 1, 0})),
	}
	profiles, speckled := pictures.ColourProfiles(), pictures.Noise(5, 3, true)
	samples["colorants.bmp"] = pictures.TaggedBMP(speckled, "RGB ", profiles["display-p3"].Bytes)
	samples["lookup.bmp"] = pictures.TaggedBMP(speckled, "RGB ", profiles["rgb-lut-v4"].Bytes)
	samples["gray.bmp"] = pictures.TaggedBMP(speckled, "GRAY", profiles["gray-dot-gain"].Bytes)
	samples["inks.bmp"] = pictures.BMPOfInks(speckled, profiles["cmyk-only-corners"].Bytes)
	for _, path := range os.Args[1:] {
		sample, ok := samples[filepath.Base(path)]
		if !ok {
			log.Fatalf("there is no sample named as in %s", path)
		}
		if err := os.WriteFile(path, sample, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
