// Package engines tests generated Go packages. It is built once for each engine.
package engines

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/golang/add"
	"rules_wasm_c/test/golang/generator"
	"rules_wasm_c/test/golang/shout"
	"rules_wasm_c/test/golang/typed"
	"rules_wasm_c/test/golang/wc"
)

func TestTypedExportsImportsAndMemory(t *testing.T) {
	ctx, noted := t.Context(), ""
	imports := typed.Imports{
		EnvNote: func(ctx context.Context, caller *typed.Instance, address, size uint32) error {
			text, err := caller.Memory().Read(address, int(size))
			noted += string(text)
			if len(noted) == 2 {
				return caller.Greet(ctx)
			}
			return err
		},
		HostXScale: func(_ context.Context, _ *typed.Instance, value float32, factor int64) (float64, error) {
			return float64(value) * float64(factor), nil
		},
	}
	first, second := fixture.Must(typed.New(ctx, imports)), fixture.Must(typed.New(ctx, imports))
	defer first.Close()
	defer second.Close()
	if got := fixture.Must(first.Scaled(ctx, 1.5, -1<<40)); got != 1-3<<39 {
		t.Errorf("Scaled gave %v", got)
	}
	if err := first.Greet(ctx); err != nil || noted != "hihi" {
		t.Errorf("a call within a call gave %q, %v", noted, err)
	}
	if err := first.Memory().Write(first.Scratch(), []byte{7}); err != nil || fixture.Must(first.Close_(ctx)) != 7 || fixture.Must(second.Close_(ctx)) != 0 {
		t.Errorf("each instance must have a memory of its own (%v)", err)
	}
	if _, err := first.X1st(ctx, 0); !errors.As(err, new(*engine.Trap)) {
		t.Errorf("division by 0 gave %v", err)
	}
	if _, err := first.X1st(ctx, 1); !errors.Is(err, engine.ErrClosed) {
		t.Errorf("after a trap: %v", err)
	}
}

func TestAnImportThatFailsOrIsMissingIsATrap(t *testing.T) {
	refusal := errors.New("no")
	pool := typed.NewPool(1, typed.Imports{EnvNote: func(context.Context, *typed.Instance, uint32, uint32) error { return refusal }})
	if err := pool.Use(t.Context(), func(i *typed.Instance) error { return i.Greet(t.Context()) }); !errors.Is(err, refusal) {
		t.Error(err)
	}
	err := pool.Use(t.Context(), func(i *typed.Instance) error { _, err := i.Scaled(t.Context(), 1, 1); return err })
	if err == nil || !strings.Contains(err.Error(), "Imports.HostXScale, which is nil") {
		t.Error(err)
	}
}

func TestAnImportMayCloseItsCaller(t *testing.T) {
	instance := fixture.Must(typed.New(t.Context(), typed.Imports{EnvNote: func(_ context.Context, caller *typed.Instance, _, _ uint32) error { return caller.Close() }}))
	if err := instance.Greet(t.Context()); !errors.Is(err, engine.ErrClosed) {
		t.Error(err)
	}
}

func TestAModuleWithNoImportsAndACommand(t *testing.T) {
	instance := fixture.Must(add.New(t.Context()))
	defer instance.Close()
	if sum := fixture.Must(instance.Add(t.Context(), 2, 3)); sum != 5 {
		t.Errorf("2 + 3 = %d", sum)
	}
	var output strings.Builder
	code, err := wc.Run(t.Context(), wc.Imports{System: wazero.NewModuleConfig().WithStdin(strings.NewReader("a b")).WithStdout(&output)})
	if code != 0 || err != nil || output.String() != "0 2 3 -\n" {
		t.Errorf("wc gave %d, %v, %q", code, err, &output)
	}
}

// Reported in kleisauke/wasm-vips#106, cornerstonejs/codecs#76.
func TestAComponentIsOneCall(t *testing.T) {
	first := fixture.Must(shout.Render(t.Context(), []byte("a"), shout.WithLoudness(1.5), shout.WithMarks(-1)))
	second := fixture.Must(shout.Render(t.Context(), []byte("b")))
	if string(first) != "A!!" || string(second) != "B!" || cap(first) > 16 {
		t.Errorf("got %q and %q", first, second)
	}
	_, err := shout.Render(t.Context(), []byte("r2"))
	if rejection := new(shout.Rejection); !errors.As(err, &rejection) || rejection.Name != shout.RejectDigit {
		t.Error(err)
	}
	if _, err := shout.Render(t.Context(), make([]byte, shout.InputCapacity+1)); err == nil || !strings.Contains(err.Error(), "17 bytes, but the component takes at most 16") {
		t.Error(err)
	}
	if len(fixture.Must(generator.Render(t.Context()))) == 0 {
		t.Error("the generator gave nothing")
	}
}
