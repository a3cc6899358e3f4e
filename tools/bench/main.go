// Command bench times the components in wazero and Node, beside their peers and
// their native builds. docs/performance.md has the method.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg"
	_ "image/png"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

var (
	photo  = flag.String("photo", "", "a PNG or JPEG `file`; by default, a generated 12 MP scene")
	rounds = flag.Int("rounds", 5, "timed runs of each contender, after one to warm up")
	only   = flag.String("only", "", "run the jobs whose names match this `pattern`")
	icon   = flag.Bool("icon", false, "scale the picture down to 64 x 64")

	interfaces = flag.Bool("interfaces", false, "time each interface instead; //tools/bench:interfaces sets this")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	if *rounds < 1 {
		return fmt.Errorf("-rounds is %d; it must be at least 1", *rounds)
	}
	picture, err := readPhoto()
	if err != nil {
		return err
	}
	if *icon {
		whole := picture
		picture = pictures.Paint(64, 64, func(x, y int) color.NRGBA { return whole.NRGBAAt(x*whole.Rect.Dx()/64, y*whole.Rect.Dy()/64) })
	}
	header, row := raceHeader, race
	if *interfaces {
		header, row = interfacesHeader, timeInterfaces
	}
	fmt.Printf("%d x %d pixels. Median milliseconds of %d rounds.\n\n%s\n", picture.Rect.Dx(), picture.Rect.Dy(), *rounds, header)
	for _, j := range jobs {
		if wanted.MatchString(j.name) {
			if err := withInputFile(j, picture, row); err != nil {
				return fmt.Errorf("%s: %w", j.name, err)
			}
		}
	}
	return nil
}

func withInputFile(j job, picture *image.NRGBA, use func(job, string) error) error {
	folder := fixture.Must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(folder)
	inputFile := filepath.Join(folder, "input")
	if err := os.WriteFile(inputFile, j.input(picture), 0o666); err != nil {
		return err
	}
	return use(j, inputFile)
}

func readPhoto() (*image.NRGBA, error) {
	if *photo == "" {
		return pictures.Scene(4000, 3000), nil
	}
	if !filepath.IsAbs(*photo) {
		*photo = filepath.Join(os.Getenv("BUILD_WORKING_DIRECTORY"), *photo)
	}
	file, err := os.ReadFile(*photo)
	if err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", *photo, err)
	}
	return pictures.Copy(picture), nil
}

const raceHeader = `| Job | Node | Peer in Node | Against peer (range) | wazero | Variant over ours, in wazero | Native |
| --- | --- | --- | --- | --- | --- | --- |`

// race lets the contenders take turns, so that a busy spell of the machine slows them all.
func race(j job, inputFile string) error {
	input := fixture.Must(os.ReadFile(inputFile))
	worker, err := startNode(os.Getenv("BUILD_WORKSPACE_DIRECTORY"))
	if err != nil {
		return err
	}

	contenders := map[string]contender{
		"node":   worker.run(fixture.Must(fixture.Target(j.component).Wasm.Path()), j, inputFile),
		"peer":   worker.run("", j, inputFile),
		"native": natively(j, inputFile),
	}
	builds := map[string]string{"wazero": j.component}
	if j.variant != "" {
		builds["variant"] = j.component + "." + j.variant
	}
	for name, component := range builds {
		var release func()
		contenders[name], release = inWazero(component, j, input)
		defer release()
	}

	times, outputs := map[string][]float64{}, map[string][]byte{}
	for round := range *rounds + 1 {
		for name, run := range contenders {
			var elapsed time.Duration
			if elapsed, outputs[name] = run(); round > 0 {
				times[name] = append(times[name], elapsed.Seconds()*1000)
			}
		}
	}
	for name := range builds {
		if !bytes.Equal(outputs[name], outputs["node"]) {
			return fmt.Errorf("%s and node gave different bytes", name)
		}
	}

	if ours, theirs := len(outputs["node"]), len(outputs["peer"]); ours > 2*theirs || theirs > 2*ours {
		return fmt.Errorf("we wrote %d bytes and the peer %d, so the settings differ", ours, theirs)
	}

	peer, variant := ratios(times["peer"], times["node"]), ""
	if j.variant != "" {
		size := func(build string) float64 { return float64(len(fixture.Module(builds[build]).Shipped)) }
		variant = fmt.Sprintf("%s: %.2f, size %.3f", j.variant, median(ratios(times["variant"], times["wazero"])), size("variant")/size("wazero"))
	}
	fmt.Printf("| %s | %s | %s | %.2f (%.2f to %.2f) | %s | %s | %s |\n", j.name,
		milliseconds(times["node"]), milliseconds(times["peer"]), median(peer), slices.Min(peer), slices.Max(peer),
		milliseconds(times["wazero"]), variant, milliseconds(times["native"]))
	return worker.stop()
}

func ratios(theirs, ours []float64) (each []float64) {
	for round := range ours {
		each = append(each, theirs[round]/ours[round])
	}
	return each
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func milliseconds(times []float64) string { return number(median(times)) }

func number(value float64) string {
	if value < 100 {
		return fmt.Sprintf("%.2f", value)
	}
	return fmt.Sprintf("%.0f", value)
}
