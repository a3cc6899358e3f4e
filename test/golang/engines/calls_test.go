package engines

import (
	"context"
	"errors"
	"strings"
	"testing"

	"rules_wasm_c/host/core"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/golang/callback"
	"rules_wasm_c/test/golang/runaway"
)

func callsBack(ctx context.Context, caller *runaway.Instance, value uint32) (uint32, error) {
	if value == 0 {
		return 0, nil
	}
	return caller.Ask(ctx, value-1)
}

func TestACallAndItsImportsAllocateNothing(t *testing.T) {
	instance := newRunaway(t, callsBack)
	unwinds := fixture.Must(callback.New(t.Context(), callback.Imports{}))
	defer unwinds.Close()
	cancellable := t.Context()
	allocations := testing.AllocsPerRun(100, func() {
		for _, ctx := range [...]context.Context{context.Background(), cancellable} {
			if fixture.Must(instance.Ask(ctx, 3)) != 4 {
				t.Error("the calls within the call went wrong")
			}
			fixture.Must(unwinds.Check(ctx, 0))
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestANewContextForEachCallCostsOnlyItsOwnAllocations(t *testing.T) {
	instance := newRunaway(t, nil)
	with := func(use func(context.Context)) float64 {
		return testing.AllocsPerRun(1000, func() {
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			use(ctx)
		})
	}
	if own, got := with(func(ctx context.Context) { ctx.Done() }), with(func(ctx context.Context) { instance.Divide(ctx, 6, 3) }); got > own {
		t.Errorf("%v allocations, of which the context's own are %v", got, own)
	}
}

func TestAnImportGetsTheCallersOwnInstanceAndContext(t *testing.T) {
	var instance *runaway.Instance
	instance = newRunaway(t, func(ctx context.Context, caller *runaway.Instance, _ uint32) (uint32, error) {
		if caller != instance || ctx != t.Context() {
			t.Errorf("got %p and %v", caller, ctx)
		}
		return 0, nil
	})
	fixture.Must(instance.Ask(t.Context(), 0))
}

func TestMemoryReadsAndWritesText(t *testing.T) {
	instance := newRunaway(t, nil)
	memory, end := instance.Memory(), fixture.Must(instance.Grow(t.Context(), 0))*core.PageSize
	fixture.Must(0, memory.WriteString(end-6, "é\x00abc"))
	if toNUL, sized := fixture.Must(memory.ReadCString(end-6)), fixture.Must(memory.ReadString(end-4, 4)); toNUL != "é" || sized != "\x00abc" {
		t.Errorf("got %q and %q", toNUL, sized)
	}
	for address, want := range map[uint32]string{end - 3: "no NUL", end: "no NUL", end + 1: "outside"} {
		if _, err := memory.ReadCString(address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("at %d: got %v; want %q", address, err, want)
		}
	}
	if _, err := memory.ReadString(end-1, 2); err == nil || memory.WriteString(end-1, "xy") == nil || fixture.Must(memory.ReadString(end-1, 1)) != "c" {
		t.Error("a range past the end was read or written")
	}
	instance.Close()
	if _, err := memory.ReadCString(0); !errors.Is(err, core.ErrClosed) {
		t.Error(err)
	}
}

func BenchmarkACall(b *testing.B) {
	instance := newRunaway(b, callsBack)
	for name, call := range map[string]func(){
		"background":   func() { instance.Divide(context.Background(), 6, 3) },
		"same context": func() { instance.Divide(b.Context(), 6, 3) },
		"new context": func() {
			ctx, cancel := context.WithCancel(context.Background())
			instance.Divide(ctx, 6, 3)
			cancel()
		},
		"with an import": func() { instance.Ask(context.Background(), 0) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.ReportAllocs(); b.Loop(); {
				call()
			}
		})
	}
}
