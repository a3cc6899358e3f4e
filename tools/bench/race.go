package main

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/tools/bench/internal/stats"
)

// task is a job with its input in a file.
type task struct {
	job
	path string
}

func (j job) on(picture *image.NRGBA, use func(task) error) error {
	folder := fixture.Must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(folder)
	t := task{j, filepath.Join(folder, "input")}
	fixture.Must(0, os.WriteFile(t.path, j.input(picture), 0o666))
	if err := use(t); err != nil {
		return fmt.Errorf("%s: %w", j.name, err)
	}
	return nil
}

// laps is what one contender did on one image.
type laps struct {
	first  lap
	steady []float64 // milliseconds
}

// result holds a race, by contender.
type result map[string]*laps

// race lets the contenders take turns, so that a busy spell of the machine slows them all. After
// each one's first call come at least two rounds, if the outputs of those first calls pass.
func race(contenders map[string]contender, check func(outputs map[string][]byte) error) (result, error) {
	const mostRounds = 200
	r, outputs := result{}, map[string][]byte{}
	for name, c := range contenders {
		defer c.stop()
		r[name] = &laps{first: c.run()}
		outputs[name], r[name].first.output = r[name].first.output, nil
	}
	if err := check(outputs); err != nil {
		return nil, err
	}
	for round, start := 0, time.Now(); round < 2 || (round < mostRounds && time.Since(start).Seconds() < *seconds); round++ {
		for name, c := range contenders {
			r[name].steady = append(r[name].steady, c.run().Milliseconds)
		}
	}
	return r, nil
}

// compare holds all builds of ours to the same bytes, and the peer to about as many.
func compare(outputs map[string][]byte) error {
	ours := outputs[inNode]
	if ours == nil {
		ours = outputs[inWazero]
	}
	for name, output := range outputs {
		if name == peer && (len(ours) > 2*len(output) || len(output) > 2*len(ours)) {
			return fmt.Errorf("we wrote %d bytes and the peer %d, so the settings differ", len(ours), len(output))
		}
		if name != peer && name != native && !bytes.Equal(output, ours) {
			return fmt.Errorf("%s gave other bytes", name)
		}
	}
	return nil
}

// results holds a job's races, one for each image of a set.
type results []result

func (rs results) mean(of func(result) float64) float64 {
	var each []float64
	for _, r := range rs {
		each = append(each, of(r))
	}
	return stats.GeometricMean(each)
}

func (rs results) time(name string) string {
	return number(rs.mean(func(r result) float64 { return stats.Median(r[name].steady) }))
}

func milliseconds(l lap) float64 { return l.Milliseconds }

func grownMiB(l lap) float64 { return l.GrownMiB }

// firstLaps lists a figure of some contenders' first calls.
func (rs results) firstLaps(of func(lap) float64, names ...string) string {
	var means []string
	for _, name := range names {
		means = append(means, number(rs.mean(func(r result) float64 { return of(r[name].first) })))
	}
	return strings.Join(means, ", ")
}

// ratio is a mean of medians. Its spread is over all the images, from the round a tenth up to that a tenth down.
type ratio struct{ mean, low, high float64 }

func (r ratio) String() string { return fmt.Sprintf("%.2f (%.2f to %.2f)", r.mean, r.low, r.high) }

func (rs results) ratio(over, under string) ratio {
	var all []float64
	mean := rs.mean(func(r result) float64 {
		var rounds []float64
		for round, time := range r[over].steady {
			rounds = append(rounds, time/r[under].steady[round])
		}
		all = append(all, rounds...)
		return stats.Median(rounds)
	})
	slices.Sort(all)
	return ratio{mean, all[len(all)/10], all[len(all)-1-len(all)/10]}
}

func number(value float64) string {
	switch {
	case value < 10:
		return fmt.Sprintf("%.2f", value)
	case value < 100:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.0f", value)
}

func printRow(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }

func printHead(title any, cells ...string) {
	fmt.Printf("\n%v\n\n", title)
	printRow(cells...)
	printRow(slices.Repeat([]string{"---"}, len(cells))...)
}
