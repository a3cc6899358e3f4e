package main

import (
	"flag"
	"fmt"
	"image"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

var metricNames = flag.String("metrics", "butteraugli", "what judges AVIF's pictures, of butteraugli and ssimulacra2")

// metric is a program of libjxl that scores how alike two pictures look.
type metric struct {
	program string
	options []string
	perfect float64
}

var metrics = map[string]metric{
	"butteraugli": {"butteraugli_main", []string{"--pnorm", "3"}, 0},
	"ssimulacra2": {"ssimulacra2", nil, 100},
}

func chosenMetrics() (chosen []metric, err error) {
	for name := range strings.SplitSeq(*metricNames, ",") {
		m, known := metrics[name]
		if !known {
			return nil, fmt.Errorf("there is no metric %q; see -help", name)
		}
		if _, err := exec.LookPath(m.program); err != nil {
			return nil, fmt.Errorf("%w. It comes with libjxl, and Debian 13 has it in libjxl-devtools", err)
		}
		chosen = append(chosen, m)
	}
	return chosen, nil
}

// distance is how far the score of a file is from that of the picture itself.
func (m metric) distance(scratch string, picture *image.NRGBA, file []byte) float64 {
	paths := []string{scratch + ".want.png", scratch + ".got.png"}
	for i, each := range []*image.NRGBA{picture, pixelsOf(file)} {
		fixture.Must(0, os.WriteFile(paths[i], pictures.PNG(each), 0o666))
	}
	words := strings.Fields(string(fixture.Must(exec.Command(m.program, append(paths, m.options...)...).Output())))
	score := fixture.Must(strconv.ParseFloat(words[len(words)-1], 64))
	return max(score-m.perfect, m.perfect-score)
}
