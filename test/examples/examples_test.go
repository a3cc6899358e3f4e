// Package examples checks what the examples' own tests cannot.
package examples

import (
	"bytes"
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"rules_wasm_c/test/fixture"
)

func TestHelloWithItsPageFitsItsBudget(t *testing.T) {
	page, module := fixture.Must(os.ReadFile(fixture.Path("hello.html"))), fixture.Module("hello")
	if size := len(page) + len(module.Shipped); size > 517 && !module.Declaration.Debug {
		t.Errorf("they take %d bytes", size)
	}
}

const framePixels = 1920 * 1080

// grayOfNoise returns a function that converts one frame.
func grayOfNoise(t testing.TB, name string) func() []byte {
	instance := fixture.Must(fixture.Module(name).Instantiate(t.Context()))
	t.Cleanup(func() { instance.Close(context.Background()) })
	rgba := instance.ExportedGlobal("__heap_base").Get()
	memory, _ := instance.Memory().Read(uint32(rgba), 5*framePixels)
	rand.NewChaCha8([32]byte{}).Read(memory[:4*framePixels])
	return func() []byte {
		fixture.Must(instance.Call(t.Context(), "gray", rgba, rgba+4*framePixels, framePixels))
		return memory[4*framePixels:]
	}
}

func TestSIMDGrayEqualsScalarOnAFrame(t *testing.T) {
	scalar, simd := grayOfNoise(t, "gray")(), grayOfNoise(t, "gray_simd")()
	if !bytes.Equal(scalar, simd) || slices.Max(scalar) < 250 {
		t.Error("they differ, or neither ran")
	}
}

// BenchmarkGray lets the two builds take turns on a frame, and reports the median ratio.
func BenchmarkGray(b *testing.B) {
	scalar, simd := grayOfNoise(b, "gray"), grayOfNoise(b, "gray_simd")
	timed := func(run func() []byte) float64 {
		start := time.Now()
		run()
		return time.Since(start).Seconds()
	}
	var ratios []float64
	for b.Loop() {
		ratios = append(ratios, timed(scalar)/timed(simd))
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "scalar/SIMD")
}
