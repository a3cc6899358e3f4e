//go:build linux

package wasmc

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/color"
	"image/jpeg"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"rules_wasm_c/test/catalog"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

var scene, cutout = pictures.Scene(40, 30), pictures.Cutout(40, 30)

func TestConvertGoesByContentAndKeepsPixels(t *testing.T) {
	f := newFolder(t, files{"really a png.jpg": pictures.PNG(cutout), "scene": fixture.Must(os.ReadFile(fixture.Path("scene.j2c")))})
	f.exits(0, "wasmc convert --lossless -u level=1 'really a png.jpg' -o a.WEBP; wasmc convert - --to bmp <a.WEBP >a.bmp")
	got, _, err := pictures.Decoded(f.read("a.bmp"))
	f.must(err)
	f.must(pictures.Compare(got, cutout, 0))

	f.exits(0, "wasmc convert a.bmp -o a.jpeg -u quality=100 -u subsample=0 -u background_color_rgb=0x0000ff; wasmc convert a.jpeg -o b.bmp")
	want := pictures.Flatten(cutout, color.NRGBA{B: 255})
	f.must(pictures.Compare(pictures.Copy(fixture.Must(jpeg.Decode(bytes.NewReader(f.read("a.jpeg"))))), want, 8))
	got, _, err = pictures.Decoded(f.read("b.bmp"))
	f.must(err)
	f.must(pictures.Compare(got, want, 8))

	f.exits(0, "wasmc convert scene -o whole.bmp; wasmc convert scene -u reduce=1 -o half.bmp")
	whole, _, _ := pictures.Decoded(f.read("whole.bmp"))
	if half, _, _ := pictures.Decoded(f.read("half.bmp")); half.Rect.Dx() != (whole.Rect.Dx()+1)/2 {
		t.Errorf("%v is not half of %v", half.Rect, whole.Rect)
	}
}

func TestConvertReadsEachFormatOfTheCatalogAndNamesIt(t *testing.T) {
	f := newFolder(t, nil)
	help := f.exits(0, "wasmc convert --help")
	f.mentions(help, "webp, jpeg", "quality=95", "level=6", "background_color_rgb=0xFFFFFF", "JPEG 2000 input  reduce=0")
	for _, format := range catalog.Formats() {
		f.mentions(help, format.Title)
		for _, file := range catalog.Samples(format.ContentType) {
			f.write("in", file)
			f.exits(0, "wasmc convert in -v --frame 0 -o out.jpg", format.Decoder)
		}
	}
}

func TestConvertPicksTheOpaqueEncoderWhereItGivesTheSameBytes(t *testing.T) {
	f := newFolder(t, nil)
	for _, c := range []struct {
		input   []byte
		encoder string
	}{
		{pictures.BMP(scene), "lossy-opaque\n"},
		{pictures.Form{Header: 40, Depth: 24}.Encode(scene), "lossy-opaque\n"},
		{pictures.BMP(cutout), "lossy\n"},
		{pictures.Form{Header: 40, Depth: 32}.Encode(cutout), "lossy\n"},
	} {
		f.write("in", c.input)
		f.exits(0, "wasmc convert in -v -u quality=50 -o out.webp", "webp-"+c.encoder)
		f.prints(`wasmc run "$WEBP" -u quality=50 -i in`, string(f.read("out.webp")))
	}
	f.exits(0, "wasmc convert in -v -u background_color_rgb=0 -o out.webp", "lossy-opaque\n")
}

func TestConvertNamesWhatIsWrong(t *testing.T) {
	header := append(binary.BigEndian.AppendUint64(nil, 10001<<32|10000), 8, 0, 0, 0, 0)
	f := newFolder(t, files{
		"a.png": pictures.PNG(scene), "a.bmp": pictures.BMP(scene), "text": []byte("BMW cars are not pictures"), "empty": nil, "none/notes.txt": nil,
		"vast.png": slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pictures.Chunk("IHDR", header), pictures.Chunk("IDAT", nil)),
	})
	before := f.list(".")
	for line, message := range map[string]string{
		"a.png -o b":                               "Give --to",
		"a.png -o b.jp2":                           "cannot write jp2",
		"a.png -o b.png --fit fill":                "choose inside or cover",
		"a.png -o b.png --width -3":                `width: "-3" is not a value`,
		"a.png -o b.png --height half":             `"half" is not a value`,
		"a.png --to gif":                           "cannot write gif",
		"a.png -o b.webp --to jpeg":                "--to says JPEG, but the name b.webp says WebP",
		"a.png -o b.jpg --lossless":                "JPEG output is lossy",
		"a.png -o b.webp -u qualty=1":              `no uniform "qualty"; it has [background_color_rgb cover exact frame height lenient low_memory max_pixels method quality`,
		"a.png -o b.webp -u quality=high":          `"high" is not a value`,
		"a.png a.bmp -o b.webp":                    "need a folder",
		"a.png b.png -o text --to webp":            "need a folder",
		"a.png - -o out --to webp":                 "standard input has no name",
		"a.png -o b.webp -j 0":                     "--jobs must",
		"a.png -o b.webp --memory 5":               "such as 512MiB",
		"a.png a.bmp -o out --to webp":             "a.png and a.bmp would both be written to out/a.webp",
		"a.png ./a.png -o out/ --to webp":          "would both be written",
		"a.png -o b.jpg -u subsample=444":          "subsample is 444. Give a number from 0 to 2",
		"a.png -o b.jpg -u progressive=2":          "progressive is 2",
		"a.png -o b.jpg --max-pixels 0":            "max_pixels is 0",
		"vast.png a.bmp -o . --to bmp --overwrite": "is the same file as a.bmp",
	} {
		f.exits(2, "wasmc convert "+line, message)
	}
	for line, message := range map[string]string{
		"text -o b.webp":                   "text: rejected as malformed at byte 0: the file is of another format: it is not a PNG, JPEG",
		"empty -o b.webp":                  "the file is empty",
		"absent -o b.webp":                 "absent: no such file",
		"a.png -o b.bmp --frame 1":         "Give --frame a number from 0 to 0",
		"a.png -o b.webp -u reduce=1":      "does not apply to PNG",
		"vast.png -o b.webp":               "the image has more than 100000000 pixels",
		"a.png -o b.bmp --max-pixels 1199": "too_many_pixels",
		"a.bmp -o b.jpg --max-pixels 1199": "too_many_pixels",
		"none -o out --to webp":            "no image in none",
		"a.png -o text/b.bmp":              "cannot write text/b.bmp",
	} {
		f.exits(1, "wasmc convert "+line, message)
	}
	f.holds(".", before...)
}

func TestOneBadFileInAFolderDoesNotStopTheOthers(t *testing.T) {
	good := pictures.PNG(scene)
	f := newFolder(t, files{
		"in/a.PNG": good, "in/b cut.png": good[:200], "in/c.jpg": []byte("<html>"), "in/deep/a.png": good, "in/scan.001": good,
		"in/notes.txt": []byte("text"), "in/._a.PNG": []byte("metadata"), "in/.git/d.png": good, "é.png": good,
	})
	f.exits(0, "ln -s in link; wasmc convert é.png -o want.bmp")
	// The second run must not take the first one's results for input.
	for range 2 {
		f.exits(1, "wasmc convert link é.png absent.png --to bmp -o in/out -j 3 --overwrite",
			"b cut.png: png-to-bmp-bgra32: rejected as malformed", "c.jpg: rejected as malformed", "absent.png: no such file", "4 converted, 3 failed, 2 skipped\n")
		f.holds("in/out", "a.bmp", "deep/a.bmp", "scan.001.bmp", "é.bmp")
	}
	f.has("in/out/deep/a.bmp", string(f.read("want.bmp")))
}

func TestADerivedNameReplacesNoFileUnasked(t *testing.T) {
	f := newFolder(t, files{"g/a.png": pictures.PNG(scene), "g/b.png": pictures.PNG(scene), "g/c.png": pictures.PNG(scene), "g/a.jpg": []byte("unrelated")})
	f.exits(0, "ln -s ../absent g/c.jpg; wasmc convert g/*.png -o g --to jpeg --max-pixels 1200",
		"g/a.png: skipped, since g/a.jpg exists. Pass --overwrite", "g/c.png: skipped", "1 converted, 0 failed, 2 skipped\n")
	f.exits(0, "rm g/c.jpg; wasmc convert g/a.png -o g --to jpeg -q")
	f.exits(0, "wasmc convert g -o g --to jpeg", "g/a.jpg: skipped, since it would be its own output", "1 converted, 0 failed, 4 skipped\n")
	f.exits(0, "wasmc convert g/* -o g --to jpeg", "0 converted, 0 failed, 6 skipped\n")
	f.has("g/a.jpg", "unrelated")
	f.exits(0, "wasmc convert g -o g --to jpeg --overwrite", "3 converted, 0 failed, 3 skipped\n")
	f.has("g/a.jpg", string(f.read("g/b.jpg")))
	f.holds(".", "g/a.jpg", "g/a.png", "g/b.jpg", "g/b.png", "g/c.jpg", "g/c.png")
}

func TestAFileThatAppearsDuringTheRunIsKeptToo(t *testing.T) {
	f := newFolder(t, files{"picture": pictures.PNG(scene)})
	// wasmc opens the pipe only once it has made its plan.
	f.exits(0, "mkdir g; mkfifo a.png; (echo late >g/a.jpg; cat picture) >a.png & wasmc convert a.png -o g --to jpeg", "skipped, since g/a.jpg exists")
	f.has("g/a.jpg", "late\n")
}

func TestProgressShowsOnlyOnATerminal(t *testing.T) {
	f := newFolder(t, files{"in/a.png": pictures.PNG(scene), "in/b.png": pictures.PNG(scene)})
	const line = "wasmc convert in -o out --to bmp --overwrite"
	f.mentions(f.onTerminal(0, line), "] 0/2", "[############            ] 1/2", "\x1b[K2 converted")
	f.prints(line+" 2>&1", "2 converted, 0 failed, 0 skipped\n")
	if shown := f.onTerminal(0, line+" -q"); shown != "" {
		t.Errorf("--quiet showed %q", shown)
	}
}

func TestManyFilesStayWithinTheMemoryBound(t *testing.T) {
	// Each file is 36 MB as a BMP, which is in memory twice.
	const side, count, bound = 3000, 8, 160 << 20
	header := append(binary.BigEndian.AppendUint64(nil, side<<32|side), 1, 0, 0, 0, 0)
	black := slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pictures.Chunk("IHDR", header),
		pictures.Chunk("IDAT", pictures.Deflate(make([]byte, side*(1+side/8)))), pictures.Chunk("IEND", nil))
	f := newFolder(t, nil)
	for i := range count {
		f.write(fmt.Sprintf("in/%d.png", i), black)
	}
	command := f.shell("exec wasmc convert in -o out --to bmp --jobs 8 --memory 160MiB")
	if said, err := command.CombinedOutput(); err != nil || !strings.HasPrefix(string(said), "8 converted") {
		t.Fatalf("%v: %s", err, said)
	}
	peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
	if t.Logf("it took %d MiB", peak>>20); peak > bound {
		t.Error("that is past the bound")
	}
}

func TestConvertCarriesItsCodecsLicences(t *testing.T) {
	f := newFolder(t, nil)
	f.mentions(f.exits(0, "wasmc convert --licenses"), "In png-to-bmp-bgra32:", "libwebp", "zlib")
}
