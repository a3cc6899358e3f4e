package main

import (
	"fmt"
	"image"
	"maps"
	"sort"
	"strconv"
	"strings"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

const sharp = "sharp"

// AVIF has tables of its own: its untouched encoder takes minutes, and a quality means another size to each peer.
var (
	avifEncoding       = job{"AVIF encode", "bmp-bgra32-to-avif", "", "avifEncoder", qip.Uniforms{"quality": "60", "speed": "6", "subsample": "2"}, bmp, true}
	avifEncodingAsPeer = job{"AVIF encode, with jSquash's settings", "bmp-bgra32-to-avif", "", "avifEncoder", qip.Uniforms{"quality": "60", "speed": "6", "subsample": "2", "tiles": "0", "tune_ssim": "1"}, bmp, true}
	avifDecoding       = job{"AVIF decode", "avif-to-bmp-bgra32", "", "avifDecoder", nil, avifEncoding.output, true}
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

func (t task) with(key string, value int) task {
	t.uniforms = maps.Clone(t.uniforms)
	t.uniforms[key] = strconv.Itoa(value)
	return t
}

// atPeersSize returns our task at the highest quality whose file is no larger than jSquash's. Each ratio is
// our distance over jSquash's at exactly its size, which lies between that quality's and the next one's.
func (t task) atPeersSize(picture *image.NRGBA, by []metric) (ours task, distanceRatios []string) {
	theirs := once(t.node(true))
	file := func(quality int) []byte { return once(t.with("quality", quality).node(false)) }
	quality := sort.Search(99, func(below int) bool { return len(file(below+1)) > len(theirs) })
	smaller, larger := file(quality), file(quality+1)
	share := min(max(float64(len(theirs)-len(smaller))/float64(max(len(larger)-len(smaller), 1)), 0), 1)
	for _, m := range by {
		between := (1-share)*m.distance(t.path, picture, smaller) + share*m.distance(t.path, picture, larger)
		distanceRatios = append(distanceRatios, fmt.Sprintf("%.2f", between/m.distance(t.path, picture, theirs)))
	}
	return t.with("quality", quality), distanceRatios
}

func avifTables(_ []job, sets []imageSet) error {
	by, err := chosenMetrics()
	if err != nil {
		return err
	}
	for _, set := range sets {
		printHead(set, "Job", "Node, ms", "jSquash over ours", "sharp over ours", "First call, ms: ours, jSquash, sharp", "Peak MiB: ours, jSquash, sharp",
			"Our distance over jSquash's, by "+*metricNames+", each")
		for _, j := range []job{avifEncoding, avifEncodingAsPeer, avifDecoding} {
			if err := printAVIFRow(j, set, by); err != nil {
				return err
			}
		}
	}
	return nil
}

func printAVIFRow(j job, set imageSet, by []metric) error {
	var rs results
	var distances []string
	for _, picture := range set.images {
		if err := j.on(picture, func(t task) error {
			ours, check := t, func(outputs map[string][]byte) error { return samePicture(outputs[inNode], outputs[peer]) }
			if j.component == avifEncoding.component {
				var ratios []string
				ours, ratios = t.atPeersSize(picture, by)
				distances, check = append(distances, strings.Join(ratios, " and ")), func(map[string][]byte) error { return nil }
			}
			r, err := race(t.besideSharp(ours), check)
			rs = append(rs, r)
			return err
		}); err != nil {
			return err
		}
	}
	printRow(j.name, rs.time(inNode), rs.ratio(peer, inNode).String(), rs.ratio(sharp, inNode).String(),
		rs.firstLaps(milliseconds, inNode, peer, sharp), rs.firstLaps(grownMiB, inNode, peer, sharp), strings.Join(distances, ", "))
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

func avifInterfacesTables(_ []job, sets []imageSet) error {
	atDefaults := avifEncoding
	atDefaults.uniforms = nil
	return interfacesTables([]job{atDefaults, avifDecoding}, sets)
}
