package codecs

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

// The kernels in which the lossy encoder's method 6 spends its time, less those that LTO inlines.
var hotKernels = strings.Fields(`FTransform ITransform Quantize2Blocks Disto4x4 Intra4Preds Intra16Preds
	GetResidualCost SSE16x16`)

// checkDispatch watches which functions a render enters.
func checkDispatch(t *testing.T, name string) error {
	ran := map[string]bool{}
	ctx := experimental.WithFunctionListenerFactory(t.Context(), experimental.FunctionListenerFactoryFunc(func(api.FunctionDefinition) experimental.FunctionListener {
		return experimental.FunctionListenerFunc(func(_ context.Context, _ api.Module, function api.FunctionDefinition, _ []uint64, _ experimental.StackIterator) {
			ran[function.Name()] = true
		})
	}))
	subject := fixture.Must(fixture.Target(name).Load(ctx))
	defer subject.Close(ctx)
	_, err := fixture.Must(subject.NewComponent(ctx)).Render(ctx, pictures.BMP(pictures.Scene(48, 48)), qip.Uniforms{"method": "6"})

	linked := map[string]bool{}
	for _, function := range fixture.Must(wasmbin.Parse(subject.Named)).Functions {
		linked[function.Name] = true
	}
	problems := []error{err}
	for _, kernel := range hotKernels {
		if !ran[kernel+"_SSE2"] && !ran[kernel+"_SSE41"] {
			problems = append(problems, fmt.Errorf("no SIMD %s ran", kernel))
		}
		if linked[kernel+"_C"] {
			problems = append(problems, fmt.Errorf("the scalar twin of %s is linked", kernel))
		}
	}
	return errors.Join(problems...)
}

// Reported in osamu620/OpenHTJ2K#311.
func TestSIMDKernelsAreTheOnesThatRun(t *testing.T) {
	for _, name := range []string{webpLossy, webpOpaque} {
		if err := checkDispatch(t, name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, variant := range []string{".scalar", ".undispatched"} {
		if err := checkDispatch(t, webpOpaque+variant); err == nil || strings.Count(err.Error(), "no SIMD") != len(hotKernels) {
			t.Errorf("the check let the %s build pass: %v", variant, err)
		}
	}
}
