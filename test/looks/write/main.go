// Command write makes files with each kind of colour tag, orientation, animation and damage that a browser shows, as one JSON file.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/color/palette"
	"image/gif"
	"image/png"
	"os"
	"slices"

	"rules_wasm_c/test/catalog"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

const width, height = 64, 32

var files = map[string][]byte{}

func quarters(colours ...color.NRGBA) *image.NRGBA {
	return pictures.Paint(width, height, func(x, y int) color.NRGBA { return colours[2*(2*y/height)+2*x/width] })
}

var (
	flat   = quarters(color.NRGBA{200, 60, 40, 255}, color.NRGBA{40, 160, 80, 255}, color.NRGBA{50, 70, 190, 255}, color.NRGBA{128, 128, 128, 255})
	scene  = pictures.Scene(width, height)
	cutout = pictures.Cutout(width, height)
)

func cjpeg(netpbm []byte, settings ...string) []byte {
	return fixture.Must(fixture.Convert("cjpeg", netpbm, append(settings, "-outfile", "out.jpg", "in.pnm")...))
}

func cwebp(picture *image.NRGBA, settings ...string) []byte {
	return fixture.Must(fixture.Convert("cwebp", pictures.PAM(picture), append(settings, "in.pam", "-o", "out.webp")...))
}

func withProfile(jpeg, profile []byte) []byte {
	return pictures.WithMarker(jpeg, 0xe2, append([]byte("ICC_PROFILE\x00\x01\x01"), profile...))
}

func grayPNG() []byte {
	ramp := image.NewGray(scene.Rect)
	for i := range ramp.Pix {
		ramp.Pix[i] = byte(i)
	}
	var file bytes.Buffer
	return fixture.Must(&file, png.Encode(&file, ramp)).Bytes()
}

func addProfiles() {
	// C, M, Y and K, with 255 for no ink. There is no black, which Chromium mixes into the others before it applies a profile.
	inks := quarters(color.NRGBA{0, 255, 255, 255}, color.NRGBA{255, 0, 255, 255}, color.NRGBA{90, 200, 40, 255}, color.NRGBA{200, 180, 160, 255})
	cmyk := fixture.Must(fixture.Convert("cmyk_jpeg", inks.Pix, "in.raw", "out.jpg", fmt.Sprint(width), fmt.Sprint(height), "ycck"))
	rgb, gray, lossless := cjpeg(pictures.PPM(scene)), cjpeg(pictures.PGM(scene)), pictures.WebPChunks(cwebp(cutout, "-lossless"))
	profiles := pictures.ColourProfiles()
	for name, profile := range profiles {
		switch {
		case profile.Chromium != "":
		case profile.Space == "GRAY":
			files["icc-"+name+".jpg"] = withProfile(gray, profile.Bytes)
			files["icc-"+name+".png"] = pictures.PNGWith(grayPNG(), pictures.PNGProfile(profile.Bytes))
		case profile.Space == "RGB ":
			files["icc-"+name+".jpg"] = withProfile(rgb, profile.Bytes)
			files["icc-"+name+".png"] = pictures.PNGWith(pictures.PNG(cutout), pictures.PNGProfile(profile.Bytes))
			files["icc-"+name+".webp"] = pictures.ExtendedWebP(pictures.WebPProfile|pictures.WebPAlpha, cutout.Rect.Size(), pictures.RIFFChunk("ICCP", profile.Bytes), lossless)
		}
	}
	files["display-p3.jpg"] = withProfile(cjpeg(pictures.PPM(flat)), profiles["display-p3"].Bytes)
	files["srgb.jpg"] = withProfile(rgb, profiles["srgb-1024-entries"].Bytes)
	files["gray.jpg"] = withProfile(gray, profiles["gray-gamma-1.8"].Bytes)
	files["cmyk.jpg"] = withProfile(cmyk, profiles["cmyk-lut8"].Bytes)
	files["cmyk-untagged.jpg"] = cmyk
	files["wrong-kind-of-profile.jpg"] = withProfile(rgb, profiles["gray-gamma-1.8"].Bytes)
	files["junk-profile.jpg"] = withProfile(rgb, pictures.Profile("RGB ", 300))
}

func addPNGTags() {
	gamma := func(value uint32) []byte { return pictures.PNGNumbers("gAMA", value) }
	adobe := pictures.PNGNumbers("cHRM", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
	srgb, p3 := pictures.Chunk("sRGB", []byte{0}), pictures.Chunk("cICP", []byte{12, 13, 0, 1})
	for name, chunks := range map[string][][]byte{
		"linear": {gamma(100000)}, "gamma-1.8": {gamma(55556)}, "neutral-gamma": {gamma(45455)},
		"primaries-alone": {adobe}, "primaries-and-gamma": {adobe, gamma(45455)}, "srgb-over-gamma": {gamma(100000), srgb},
		"code-points": {p3}, "code-points-2020": {pictures.Chunk("cICP", []byte{9, 1, 0, 1})},
		"code-points-over-profile": {pictures.PNGProfile(pictures.ColourProfiles()["prophoto"].Bytes), p3},
	} {
		files["tag-"+name+".png"] = pictures.PNGWith(pictures.PNG(cutout), chunks...)
		files["tag-gray-"+name+".png"] = pictures.PNGWith(grayPNG(), chunks...)
	}
}

// Chromium does not turn a WebP.
func addOrientations() {
	jpeg := cjpeg(pictures.PPM(scene))
	for orientation := range uint16(9) {
		exif := pictures.EXIF(orientation)
		files[fmt.Sprint("turned-", orientation, ".jpg")] = pictures.WithMarker(jpeg, 0xe1, slices.Concat([]byte("Exif\x00\x00"), exif))
		files[fmt.Sprint("turned-", orientation, ".png")] = pictures.PNGWith(pictures.PNG(cutout), pictures.Chunk("eXIf", exif))
	}
}

func addAnimations() {
	files["two-frames.png"] = pictures.APNG{Default: scene, Frames: []pictures.APNGFrame{{Picture: cutout}, {Picture: flat}}}.Encode()
	files["two-frames.webp"] = pictures.AnimatedWebP(pictures.WebPAlpha, flat.Rect.Size(), []pictures.WebPFrame{
		{File: cwebp(cutout), Place: flat.Rect}, {File: cwebp(flat, "-lossless"), Place: flat.Rect},
	})
	frames := []*image.Paletted{image.NewPaletted(flat.Rect, palette.WebSafe[40:]), image.NewPaletted(flat.Rect, palette.WebSafe[99:])}
	var file bytes.Buffer
	files["two-frames.gif"] = fixture.Must(&file, gif.EncodeAll(&file, &gif.GIF{Image: frames, Delay: []int{100, 100}})).Bytes()
}

// A name that starts with "cut" needs `lenient`. Chromium draws nothing of a cut WebP once it has all the bytes.
func addDamage() {
	tall := pictures.Scene(width, 8*height)
	progressive := cjpeg(pictures.PPM(tall), "-progressive")
	files["no-end-marker.jpg"] = progressive[:len(progressive)-2]
	for name, file := range map[string][]byte{"cut.jpg": cjpeg(pictures.PPM(tall)), "cut.png": pictures.PNG(tall)} {
		files[name] = file[:len(file)*3/4]
	}
}

func addAVIFs() {
	samples := catalog.Samples("image/avif")
	for name, file := range samples {
		files[name] = file
	}
	// Primaries and transfer.
	for _, codes := range [][]uint16{{2, 2}, {1, 1}, {12, 14}, {1, 15}, {6, 6}, {12, 13}, {1, 4}, {1, 8}} {
		files[fmt.Sprint("code-points-", codes[0], "-", codes[1], ".avif")] = pictures.AVIFWith(samples["cutout.avif"], "nclx", codes)
	}
	// Chromium takes a crop only from the top left corner. This one is 42x21 of 45x27.
	files["turned.avif"] = pictures.AVIFWith(samples["turned.avif"], "clap", []int32{42, 1, 21, 1, -3, 2, -6, 2})
	for turns := range byte(4) {
		for axis := range byte(2) {
			files[fmt.Sprint("turned-", turns, "-", axis, ".avif")] = pictures.AVIFWith(pictures.AVIFWith(files["turned.avif"], "irot", turns), "imir", axis)
		}
	}
}

func main() {
	addAVIFs()
	addProfiles()
	addPNGTags()
	addOrientations()
	addAnimations()
	addDamage()
	fixture.Must(0, os.WriteFile(os.Args[1], fixture.Must(json.Marshal(files)), 0o666))
}
