package main

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"rules_wasm_c/test/catalog"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
	"rules_wasm_c/tools/bench/internal/stats"
)

// More names of contenders. In this table, the peer is sharp.
const (
	inGo       = "Go"
	plainSharp = "sharp's plain JPEG"
	wasmVips   = "wasm-vips"
	standardGo = "image/jpeg"
)

// source is a way to store a picture.
type source struct {
	name  string
	store func(*image.NRGBA) []byte
}

var (
	baselineJPEG    = source{"JPEG", cjpeg("-baseline")}
	progressiveJPEG = source{"Progressive JPEG", cjpeg("-progressive")}
	filteredPNG     = source{"PNG", pictures.PNG}
	lossyWebP       = source{"WebP", cwebp("-q", "85")}
	losslessWebP    = source{"Lossless WebP", cwebp("-z", "3")}
)

// conversion goes from file to file. A width of 0 keeps the size, and one below 0 divides it.
type conversion struct {
	from  source
	to    string
	width int
}

func (c conversion) String() string {
	name := c.from.name + " to " + map[string]string{"webp": "WebP", "jpeg": "JPEG", "png": "PNG"}[c.to]
	if c.width < 0 {
		return fmt.Sprintf("%s, 1/%d", name, -c.width)
	} else if c.width > 0 {
		return fmt.Sprintf("%s, %d", name, c.width)
	}
	return name
}

func conversionsOf(set imageSet) (all []conversion) {
	if set.name != "photos" {
		return []conversion{{filteredPNG, "webp", -3}, {filteredPNG, "png", -3}, {losslessWebP, "png", -3}, {filteredPNG, "webp", 0}, {losslessWebP, "png", 0}}
	}
	for _, to := range []string{"webp", "jpeg", "png"} {
		for _, width := range []int{400, 800, 1600} {
			all = append(all, conversion{baselineJPEG, to, width})
		}
	}
	for _, from := range []source{progressiveJPEG, filteredPNG, lossyWebP, losslessWebP} {
		all = append(all, conversion{from, "webp", 800})
	}
	return append(all, conversion{baselineJPEG, "webp", 0}, conversion{baselineJPEG, "jpeg", 0}, conversion{baselineJPEG, "png", 0},
		conversion{filteredPNG, "webp", 0}, conversion{filteredPNG, "jpeg", 0}, conversion{lossyWebP, "jpeg", 0})
}

func conversionTables(_ []job, sets []imageSet) error {
	folder := fixture.Must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(folder)
	goWorker := filepath.Join(folder, "convert")
	if said, err := exec.Command("go", "build", "-C", inWorkspace("tools/bench/goapi"), "-o", goWorker, "./convert").CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build the Go contenders: %w\n%s", err, said)
	}
	for _, set := range sets {
		printHead(set, "Job", "Node, ms", "sharp over Node", "sharp's plain JPEG over Node", "wasm-vips over Node", "sharp over Go", "image/jpeg over Go",
			"Our bytes over sharp's", "Our dB less sharp's", "First call, ms: Node, sharp, Go", "Peak MiB: Node, sharp")
		var inNodeMeans, inGoMeans []float64
		for _, c := range conversionsOf(set) {
			if !regexp.MustCompile(*only).MatchString(c.String()) {
				continue
			}
			rs, size, gain, err := c.raceOn(set, folder, goWorker)
			if err != nil {
				return fmt.Errorf("%v: %w", c, err)
			}
			over := func(over, under string) string {
				if rs[0][over] == nil {
					return ""
				}
				return fmt.Sprintf("%.2f", rs.ratio(over, under).mean)
			}
			printRow(c.String(), rs.time(inNode), rs.ratio(peer, inNode).String(), over(plainSharp, inNode), over(wasmVips, inNode), over(peer, inGo), over(standardGo, inGo),
				fmt.Sprintf("%.2f", size), fmt.Sprintf("%+.1f", gain), rs.firstLaps(milliseconds, inNode, peer, inGo), rs.firstLaps(grownMiB, inNode, peer))
			inNodeMeans, inGoMeans = append(inNodeMeans, rs.ratio(peer, inNode).mean), append(inGoMeans, rs.ratio(peer, inGo).mean)
		}
		printRow("Geometric mean", "", fmt.Sprintf("%.2f", stats.GeometricMean(inNodeMeans)), "", "", fmt.Sprintf("%.2f", stats.GeometricMean(inGoMeans)))
	}
	return nil
}

// raceOn also gives the mean of our size over sharp's, and the least by which we are nearer to an exact Lanczos filter.
func (c conversion) raceOn(set imageSet, folder, goWorker string) (rs results, size, gain float64, err error) {
	var sizes []float64
	for i, picture := range set.images {
		path := filepath.Join(folder, fmt.Sprint(set.name, i, strings.ReplaceAll(c.from.name, " ", "")))
		if _, err := os.Stat(path); err != nil {
			fixture.Must(0, os.WriteFile(path, c.from.store(picture), 0o666))
		}
		width := c.width
		if width < 0 {
			width = picture.Rect.Dx() / -width
		}
		in := func(command ...string) contender {
			return worker(path+".out", append(command, path, path+".out", c.to, fmt.Sprint(width), fixture.Path("package"))...)
		}
		script := inWorkspace("tools/bench/convert_worker.js")
		contenders := map[string]contender{inNode: in("node", script, "ours"), peer: in("node", script, "sharp"), wasmVips: in("node", script, "vips"), inGo: in(goWorker, "ours")}
		if c.to == "jpeg" {
			contenders[plainSharp] = in("node", script, "plainSharp")
		}
		if c.to == "jpeg" && c.from.name == baselineJPEG.name {
			contenders[standardGo] = in(goWorker, "standard")
		}
		r, err := race(contenders, func(outputs map[string][]byte) error {
			if !bytes.Equal(outputs[inNode], outputs[inGo]) {
				return fmt.Errorf("%s gave other bytes", inGo)
			}
			sizes = append(sizes, float64(len(outputs[inNode]))/float64(len(outputs[peer])))
			if nearer := nearerBy(fixture.Must(os.ReadFile(path)), outputs[inNode], outputs[peer]); i == 0 || nearer < gain {
				gain = nearer
			}
			return nil
		})
		if err != nil {
			return nil, 0, 0, err
		}
		rs = append(rs, r)
	}
	return rs, stats.GeometricMean(sizes), gain, nil
}

// nearerBy is our PSNR less the peer's, against the input resized exactly.
func nearerBy(input, ours, theirs []byte) float64 {
	whole := pixelsOf(input)
	psnr := func(file []byte) float64 {
		got, want := pixelsOf(file), whole
		if got.Rect != whole.Rect {
			want = pictures.Lanczos(whole, got.Rect.Dx(), got.Rect.Dy())
		}
		const lossless = 99
		return min(pictures.PSNR(got, want), lossless)
	}
	return psnr(ours) - psnr(theirs)
}

func pixelsOf(file []byte) *image.NRGBA {
	picture, _, err := pictures.Decoded(fixture.Render(catalog.Formats().Of(file).Decoder, file, nil))
	return fixture.Must(picture, err)
}
