package convert

import (
	"context"
	"io"
	"math"
	"os"

	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

// needs estimates a job's memory. A pipe can be read only once, so it runs alone.
func needs(p *imageroute.Plan, j job) int64 {
	if j.err != nil {
		return 0
	}
	info, err := os.Stat(j.input)
	if j.input == cli.Standard || (err == nil && !info.Mode().IsRegular()) {
		return math.MaxInt64
	} else if err != nil {
		return 0
	}
	file, err := os.Open(j.input)
	if err != nil {
		return 0
	}
	defer file.Close()
	return memoryFor(p, file, info.Size())
}

// memoryFor estimates the most that a file needs at once, from its header and its size.
func memoryFor(p *imageroute.Plan, file io.Reader, fileSize int64) int64 {
	const anyJob = 32 << 20
	from, header, err := p.Identify(context.Background(), file)
	if from == nil {
		return fileSize
	} else if err != nil {
		return math.MaxInt64
	}
	stored, fitted := imageroute.Pixels(header, p.Settings)
	var instance float64
	for i, name := range p.ComponentsFor(from) {
		// The most memory is for the largest BMP that the codec gives or takes, and a smaller one needs its share.
		declared := p.Declarations[name]
		share := 4 * float64(fitted) / float64(declared.Component.Input.Capacity)
		if i == 0 {
			share = 4 * float64(max(stored, fitted)) / float64(declared.Component.Output.Capacity)
		}
		instance = max(instance, min(share, 1)*float64(declared.MaxMemory))
	}
	// Go holds the file, the BMP and the result; and the decoder, the file once more.
	return anyJob + int64(instance) + 2*fileSize + 8*fitted
}

// largestInput is the most that any codec takes.
func largestInput(c *imageroute.Converter) (capacity uint32) {
	for _, declared := range c.Declarations {
		capacity = max(capacity, declared.Component.Input.Capacity)
	}
	return capacity
}
