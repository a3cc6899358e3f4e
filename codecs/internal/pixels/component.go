// Package pixels moves Go images to and from components, as BMP in the component's own memory.
package pixels

import (
	"fmt"
	"math"
	"strconv"

	"rules_wasm_c/host/qip"
)

// Component is a codec's generated package.
type Component struct {
	*qip.Pool
	InputCapacity, OutputCapacity int64
}

const maxPixelsKey = "max_pixels"

// WithMaxPixels refuses a picture of more pixels as too_many_pixels, from its header. It can only lower the package's own limit.
func WithMaxPixels(count uint32) qip.Setting {
	return qip.Setting{Key: maxPixelsKey, Value: fmt.Sprint(count)}
}

// maxPixels is the caller's limit.
func maxPixels(uniforms qip.Uniforms) int64 {
	if count, err := strconv.ParseInt(uniforms[maxPixelsKey], 10, 64); err == nil {
		return count
	}
	return math.MaxUint32
}
