//go:build unix

// Command start times the start of small wasm_native_binary programs beside an empty C program.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"syscall"
	"time"

	"rules_wasm_c/tools/bench/internal/stats"

	"rules_wasm_c/test/fixture"
)

type program struct {
	what      string
	command   []string
	wall, cpu []time.Duration
}

// run starts the program and waits for it, without the goroutines and pipes of os/exec.
func (p *program) run(null *os.File) {
	attributes := &syscall.ProcAttr{Files: []uintptr{null.Fd(), null.Fd(), os.Stderr.Fd()}}
	var status syscall.WaitStatus
	var usage syscall.Rusage
	start := time.Now()
	fixture.Must(syscall.Wait4(fixture.Must(syscall.ForkExec(p.command[0], p.command, attributes)), &status, 0, &usage))
	p.wall = append(p.wall, time.Since(start))
	p.cpu = append(p.cpu, time.Duration(usage.Utime.Nano()+usage.Stime.Nano()))
	if status != 0 {
		log.Fatalf("%q failed with status %#x", p.command, status)
	}
}

func medianMilliseconds(times []time.Duration) float64 { return stats.Median(times).Seconds() * 1000 }

func main() {
	rounds := flag.Int("rounds", 2000, "how many times to run each program")
	flag.Parse()
	if *rounds < 1 {
		log.Fatal("-rounds must be 1 or more")
	}
	programs := []*program{
		{what: "Empty C program", command: []string{fixture.Path("empty")}},
		{what: "The same again, as a control", command: []string{fixture.Path("empty")}},
		{what: "Module, one export called", command: []string{fixture.Path("numbers_program"), "divide", "6", "3"}},
		{what: "Component, empty input", command: []string{fixture.Path("shout-native")}},
	}
	null := fixture.Must(os.OpenFile(os.DevNull, os.O_RDWR, 0))
	for range *rounds {
		for _, i := range rand.Perm(len(programs)) {
			programs[i].run(null)
		}
	}
	fmt.Println("| Program | Bytes | Median, ms | Beyond the empty one, ms | The same in CPU time, ms |\n| --- | --- | --- | --- | --- |")
	emptyWall, emptyCPU := medianMilliseconds(programs[0].wall), medianMilliseconds(programs[0].cpu)
	for _, p := range programs {
		size, wall := fixture.Must(os.Stat(p.command[0])).Size(), medianMilliseconds(p.wall)
		fmt.Printf("| %s | %d | %.3f | %.3f | %.3f |\n", p.what, size, wall, wall-emptyWall, medianMilliseconds(p.cpu)-emptyCPU)
	}
}
