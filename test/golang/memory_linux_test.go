package golang

import (
	"bytes"
	"fmt"
	"os"
	"testing"
	"time"

	"rules_wasm_c/codecs/modules/pngdecoder"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// resident returns the MiB that are in use of the mapping that holds an address, or -1.
func resident(address string) int {
	var at, start, end uint64
	fmt.Sscanf(address, "0x%x", &at)
	for line := range bytes.Lines(fixture.Must(os.ReadFile("/proc/self/smaps"))) {
		var from, to uint64
		var kib int
		if n, _ := fmt.Sscanf(string(line), "%x-%x", &from, &to); n == 2 {
			start, end = from, to
		} else if n, _ := fmt.Sscanf(string(line), "Rss: %d", &kib); n == 1 && start <= at && at < end {
			return kib >> 10
		}
	}
	return -1
}

func TestResidentMemoryFollowsTheImageAndIsGivenBack(t *testing.T) {
	file := pictures.PNG(pictures.Scene(2000, 1000))
	var address string
	var before, after int
	err := pngdecoder.Pool.Use(t.Context(), func(instance *qip.Instance) error {
		before = resident(fmt.Sprintf("%p", fixture.Must(instance.Input(1))))
		_, err := instance.Render(t.Context(), file, nil)
		// The memory may have moved as it grew.
		address = fmt.Sprintf("%p", fixture.Must(instance.Input(1)))
		after = resident(address)
		return err
	})
	// The module may grow to over 2000 MiB, and the pixels take 7.6.
	if grown := after - before; err != nil || grown < 7 || grown > 40 {
		t.Errorf("it grew by %d MiB (%v)", grown, err)
	}
	// The test times out if the pool keeps it.
	for resident(address) >= 0 {
		time.Sleep(100 * time.Millisecond)
	}
}
