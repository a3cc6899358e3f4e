package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/tools/bench/internal/stats"
)

// contender is a process that does jobs, as package work describes.
type contender struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

func start(command ...string) *contender {
	process := exec.Command(command[0], command[1:]...)
	// A garbage collector must not have a core that the others lack.
	process.Stderr, process.Env = os.Stderr, append(os.Environ(), "GOMAXPROCS=1")
	c := &contender{process, fixture.Must(process.StdinPipe()), bufio.NewReader(fixture.Must(process.StdoutPipe()))}
	fixture.Must(0, process.Start())
	return c
}

func (c *contender) stop() {
	c.requests.Close()
	c.process.Wait()
}

// task is a job on so many pieces of text. A long script has one piece, which is empty.
type task struct {
	job         string
	size, count int
}

// entry is a contender with its task.
type entry struct {
	*contender
	task
}

type lap struct{ nanoseconds, allocations, answer float64 }

func (e entry) run() (l lap) {
	fmt.Fprintln(e.requests, e.job, e.size, e.count)
	if _, err := fmt.Fscanln(e.replies, &l.nanoseconds, &l.allocations, &l.answer); err != nil {
		panic(fmt.Sprintf("%s failed at %v: %v", e.process, e.task, err))
	}
	return l
}

// race has the entries take turns, after one round to warm up. It returns the laps of each.
func race(entries []entry, limit time.Duration) [][]lap {
	laps := make([][]lap, len(entries))
	answer := entries[0].run().answer
	for _, e := range entries[1:] {
		e.run()
	}
	for begun := time.Now(); laps[0] == nil || time.Since(begun) < limit; {
		for n, e := range entries {
			l := e.run()
			if laps[n] = append(laps[n], l); l.answer != answer {
				panic(fmt.Sprintf("%s gives %v for %v, not %v", e.process, l.answer, e.task, answer))
			}
		}
	}
	return laps
}

func medianTime(laps []lap) float64 {
	var times []float64
	for _, l := range laps {
		times = append(times, l.nanoseconds)
	}
	return stats.Median(times)
}

// ratio is the median of their time over ours.
func ratio(theirs, ours []lap) float64 {
	var ratios []float64
	for n := range ours {
		ratios = append(ratios, theirs[n].nanoseconds/ours[n].nanoseconds)
	}
	return stats.Median(ratios)
}
