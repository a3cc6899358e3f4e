package main

import (
	"fmt"
	"image"
	"maps"
	"os"
	"os/exec"
	"sort"
	"strconv"
	"strings"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
	"rules_wasm_c/tools/bench/internal/stats"
)

const (
	sharp       = "sharp"
	butteraugli = "butteraugli_main"
)

// AVIF has tables of its own: its untouched encoder takes minutes, and a quality means another size to each peer.
var (
	avifEncoding = job{"AVIF encode", "bmp-bgra32-to-avif", "", "avifEncoder", qip.Uniforms{"quality": "60", "speed": "6", "subsample": "2"}, bmp, true}
	avifDecoding = job{"AVIF decode", "avif-to-bmp-bgra32", "", "avifDecoder", nil, avifEncoding.output, true}
)

// output runs the job once, in Node.
func (j job) output(picture *image.NRGBA) (file []byte) {
	fixture.Must(0, j.on(picture, func(t task) error { file = once(t.node(false)); return nil }))
	return file
}

func once(c contender) []byte {
	defer c.stop()
	return c.run().output
}

func (t task) besideSharp(ours task) map[string]contender {
	native := t
	native.peer += "OfSharp"
	return map[string]contender{inNode: ours.node(false), peer: t.node(true), sharp: native.node(true)}
}

func (t task) atQuality(quality int) task {
	t.uniforms = maps.Clone(t.uniforms)
	t.uniforms["quality"] = strconv.Itoa(quality)
	return t
}

func avifTables(_ []job, sets []imageSet) error {
	if _, err := exec.LookPath(butteraugli); err != nil {
		return fmt.Errorf("%w. It comes with libjxl, and Debian has it in libjxl-devtools", err)
	}
	for _, set := range sets {
		printHead(set, "Job", "Node, ms", "jSquash over ours", "sharp over ours", "First call, ms: ours, jSquash, sharp", "Peak MiB: ours, jSquash, sharp",
			"Our bytes over jSquash's", "Our distance over jSquash's, each")
		var encodings, decodings results
		var sizes []float64
		var distances []string
		for _, picture := range set.images {
			if err := avifEncoding.on(picture, func(t task) error {
				most := len(once(t.node(true)))
				quality := sort.Search(100, func(below int) bool { return len(once(t.atQuality(below+1).node(false))) > most })
				r, err := race(t.besideSharp(t.atQuality(quality)), func(files map[string][]byte) error {
					sizes = append(sizes, float64(len(files[inNode]))/float64(most))
					distances = append(distances, fmt.Sprintf("%.2f", distance(t.path, picture, files[inNode])/distance(t.path, picture, files[peer])))
					return nil
				})
				encodings = append(encodings, r)
				return err
			}); err != nil {
				return err
			}
			if err := avifDecoding.on(picture, func(t task) error {
				r, err := race(t.besideSharp(t), func(outputs map[string][]byte) error { return samePicture(outputs[inNode], outputs[peer]) })
				decodings = append(decodings, r)
				return err
			}); err != nil {
				return err
			}
		}
		row := func(j job, rs results, more ...string) {
			printRow(append([]string{j.name, rs.time(inNode), rs.ratio(peer, inNode).String(), rs.ratio(sharp, inNode).String(),
				rs.firstLaps(milliseconds, inNode, peer, sharp), rs.firstLaps(grownMiB, inNode, peer, sharp)}, more...)...)
		}
		row(avifEncoding, encodings, fmt.Sprintf("%.2f", stats.GeometricMean(sizes)), strings.Join(distances, ", "))
		row(avifDecoding, decodings)
	}
	return nil
}

func samePicture(ourBMP, theirPixels []byte) error {
	ours, _, err := pictures.Decoded(ourBMP)
	theirs := &image.NRGBA{Pix: theirPixels, Stride: ours.Stride, Rect: ours.Rect}
	if dB := pictures.PSNR(pictures.Premultiplied(ours), pictures.Premultiplied(theirs)); err == nil && dB < 35 {
		return fmt.Errorf("the peer's pixels are %.1f dB from ours", dB)
	}
	return err
}

// distance is Butteraugli's 3-norm of how different a file looks from its picture.
func distance(scratch string, picture *image.NRGBA, file []byte) float64 {
	paths := []string{scratch + ".want.png", scratch + ".got.png"}
	for i, each := range []*image.NRGBA{picture, pixelsOf(file)} {
		fixture.Must(0, os.WriteFile(paths[i], pictures.PNG(each), 0o666))
	}
	words := strings.Fields(string(fixture.Must(exec.Command(butteraugli, append(paths, "--pnorm", "3")...).Output())))
	return fixture.Must(strconv.ParseFloat(words[len(words)-1], 64))
}

func avifInterfacesTables(_ []job, sets []imageSet) error {
	atDefaults := avifEncoding
	atDefaults.uniforms = nil
	return interfacesTables([]job{atDefaults, avifDecoding}, sets)
}
