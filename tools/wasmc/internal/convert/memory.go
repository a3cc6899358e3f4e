package convert

import (
	"bufio"
	"context"
	"io"
	"math"
	"os"

	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/imageheader"
	"rules_wasm_c/internal/imageformat"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

// needs estimates a job's memory. A pipe can be read only once, so it runs alone.
func (c *converter) needs(j job) int64 {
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
	return c.memoryFor(file, info.Size())
}

// memoryFor estimates the most that a file needs at once, from its header and its size.
func (c *converter) memoryFor(file io.Reader, fileSize int64) int64 {
	from, width, height := c.identify(file)
	if from == nil {
		return fileSize
	} else if width == 0 || height == 0 {
		return math.MaxInt64
	}
	limit, err := engine.ParseValue(c.uniforms[maxPixels], api.ValueTypeI32)
	if err != nil {
		limit = 1 << 30
	}
	bmpSize := 4 * int64(min(uint64(width)*uint64(height), limit))
	var instance int64
	for _, codec := range c.chain(from) {
		instance = max(instance, codec.memoryFor(bmpSize))
	}
	// Go holds the file, the BMP and the result; and the decoder, the file once more.
	return instance + 2*fileSize + 2*bmpSize
}

// identify gives no format for a file that is of none, and no size for a bad header.
func (b *builtins) identify(file io.Reader) (format *imageformat.Format, width, height uint32) {
	buffered := bufio.NewReader(file)
	head, _ := buffered.Peek(imageformat.SignatureSize)
	switch format = b.formats.Of(head); {
	case format == nil:
	case format.IsBMP():
		width, height = bmpSides(head)
	default:
		size, _ := imageheader.Size(context.Background(), b.headers[format.Header], buffered)
		width, height = uint32(size.X), uint32(size.Y)
	}
	return format, width, height
}
