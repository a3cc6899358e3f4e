package engine

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/internal/wasmbin/assemble"
)

const (
	i32 = "\x7f"
	// Sets the byte at 0, so that a test knows that the call has begun.
	begin = "\x41\x00\x41\x01\x3a\x00\x00"
)

// runaway has each way in which code can run for ever, or nearly.
func runaway() assemble.Module {
	return assemble.Module{
		Memories: []string{"\x01\x01\x01"},
		Exports:  []string{assemble.Sized("memory") + "\x02\x00"},
		Functions: []assemble.Function{
			// f(n) calls f(n - 1) twice.
			{Name: "twice", Params: i32, Code: "\x20\x00\x04\x40\x20\x00\x41\x01\x6b\x10\x00\x20\x00\x41\x01\x6b\x10\x00\x0b"},
			{Name: "recursion", Code: begin + "\x41\x3f\x10\x00"},
			{Name: "loop", Code: begin + "\x03\x40\x0c\x00\x0b"},
			{Name: "outer loop", Code: begin + "\x03\x40\x03\x40\x0c\x01\x0b\x0b"},
			{Name: "table", Code: begin + "\x03\x40\x41\x00\x0e\x01\x00\x01\x0b"},
			{Name: "trap", Code: "\x00"},
			// Carries a value of each type round a loop, and returns a sum of them.
			{Name: "carry", Params: i32 + "\x7e\x7d\x7c", Results: "\x7c", Code: "\x03\x40" +
				"\x20\x01\x42\x01\x7c\x21\x01" + "\x20\x02\x43\x00\x00\x80\x3f\x92\x21\x02" + "\x20\x03\x20\x02\xbb\xa0\x21\x03" +
				"\x20\x00\x41\x01\x6b\x22\x00\x0d\x00\x0b" + "\x20\x03\x20\x01\xb9\xa0"},
			// Counts its argument down in a loop that has a result, and returns the turns.
			{Name: "turns", Params: i32 + i32, Results: i32, Code: "\x03\x7f\x20\x01\x41\x01\x6a\x22\x01\x20\x00\x41\x01\x6b\x22\x00\x0d\x00\x0b"},
		},
	}
}

var endless = []string{"recursion", "loop", "outer loop", "table"}

// Reported in wazero/wazero#2312, wazero/wazero#2466.
func TestADeadlineStopsARunawayAndTheNextJobWorks(t *testing.T) {
	foreign := runaway()
	foreign.Memories, foreign.Exports = nil, nil
	foreign.Functions[2].Code, foreign.Functions[1].Code, foreign.Functions[3].Code, foreign.Functions[4].Code = "\x03\x40\x0c\x00\x0b", "", "", ""
	for wasm, names := range map[string][]string{string(runaway().Bytes()): endless, string(foreign.Bytes()): {"loop"}} {
		pool := NewPool([]byte(wasm))
		for _, name := range names {
			err := pool.Use(t.Context(), func(instance *Instance) error {
				ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
				defer cancel()
				_, err := instance.Call(ctx, name)
				return err
			})
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s: %v", name, err)
			}
			checkTurns(t, pool)
		}
	}
}

func TestADeadlineStopsAConstructor(t *testing.T) {
	module := runaway()
	module.Start = "\x02"
	lazy := NewLazy(module.Bytes())
	if _, err := lazy.Module(t.Context()); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := lazy.Instantiate(ctx, Host{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

func checkTurns(t *testing.T, pool *Pool) {
	err := pool.Use(t.Context(), func(instance *Instance) error {
		for _, turns := range []uint64{1, 2, 3, 4, 5, 9, 100001} {
			if got, err := instance.Call(t.Context(), "turns", turns, 0); err != nil || got[0] != turns {
				t.Errorf("turns(%d) = %v, %v", turns, got, err)
			}
		}
		if got, err := instance.Call(t.Context(), "carry", 20000, 0, 0, 0); err != nil || math.Float64frombits(got[0]) != 20000*20001/2+20000 {
			t.Errorf("carry gave %v, %v", got, err)
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

// Without yields this never ends, since the collector waits for the module and all else for the collector.
func TestALongCallHoldsUpNeitherTheCollectorNorOtherGoroutines(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, name := range endless {
		instance, err := NewLazy(runaway().Bytes()).Instantiate(t.Context(), Host{})
		if err != nil {
			t.Fatal(err)
		}
		begun, _ := instance.View(0, 1)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			for begun[0] == 0 {
				time.Sleep(time.Millisecond)
			}
			runtime.GC()
			cancel()
		}()
		if _, err := instance.Call(ctx, name); !errors.Is(err, context.Canceled) || !instance.IsClosed() {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAPoolIsBoundedAndReplacesWhatTraps(t *testing.T) {
	pool := NewPool(runaway().Bytes())
	pool.Limit = 2
	var running, most atomic.Int32
	var users sync.WaitGroup
	for range 16 {
		users.Go(func() {
			err := pool.Use(t.Context(), func(instance *Instance) error {
				if running.Add(1) > 2 {
					most.Store(3)
				}
				defer running.Add(-1)
				time.Sleep(time.Millisecond)
				_, err := instance.Call(t.Context(), "trap")
				return err
			})
			if !errors.As(err, new(*Trap)) {
				t.Errorf("got %v; want a trap", err)
			}
			checkTurns(t, pool)
		})
	}
	if users.Wait(); most.Load() != 0 {
		t.Error("more than 2 ran at once")
	}
}

func TestTheWaitForAnInstanceEndsWithTheContext(t *testing.T) {
	pool := NewPool(runaway().Bytes())
	pool.Limit = 1
	err := pool.Use(t.Context(), func(*Instance) error {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		return pool.Use(ctx, nil)
	})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

func TestMemoryAccessIsChecked(t *testing.T) {
	instance, err := NewLazy(runaway().Bytes()).Instantiate(t.Context(), Host{})
	if err != nil {
		t.Fatal(err)
	}
	if instance.Write(65535, []byte{1, 2}) == nil || instance.Write(65534, []byte{3, 0}) != nil {
		t.Error("a write past the end passed, or one up to it failed")
	}
	kept, _ := instance.Read(65534, 2)
	_, negative := instance.View(0, -1<<32)
	instance.Close(t.Context())
	if _, closed := instance.Read(0, 1); string(kept) != "\x03\x00" || negative == nil || !errors.Is(closed, ErrClosed) {
		t.Errorf("got %q, %v, %v", kept, negative, closed)
	}
}

func TestALoopThatTakesOperandsIsRewrittenToo(t *testing.T) {
	// The loop has the type of its function, and counts its operand down to 0.
	module := assemble.Module{Functions: []assemble.Function{{Name: "f", Params: i32, Results: i32, Code: "\x20\x00\x03\x00\x41\x02\x6b\x22\x00\x20\x00\x0d\x00\x0b"}}}
	instance, err := NewLazy(module.Bytes()).Instantiate(t.Context(), Host{})
	if err != nil || instance.ExportedGlobal(wasmbin.StopExport) == nil {
		t.Fatal(err)
	}
	if got, err := instance.Call(t.Context(), "f", 100000); err != nil || got[0] != 0 {
		t.Errorf("got %v, %v", got, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := instance.Call(ctx, "f", 1); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

func TestWhatCannotBeRewrittenIsAnError(t *testing.T) {
	tailCall := assemble.Module{Functions: []assemble.Function{{Name: "f", Code: "\x12\x00"}}}
	if _, err := Load(t.Context(), tailCall.Bytes()); err == nil || !strings.Contains(err.Error(), "(tail calls) is outside WebAssembly 2.0") {
		t.Error(err)
	}
}

// Only a run on arm64 can fail.
func TestARemainderIsRightWhenRegistersRunOut(t *testing.T) {
	loaded, loadErr := Load(t.Context(), assemble.CrowdedRemainder().Bytes())
	compiled, compileErr := Compile(t.Context(), assemble.CrowdedRemainder().Bytes(), nil)
	if err := errors.Join(loadErr, compileErr); err != nil {
		t.Fatal(err)
	}
	for _, module := range []*Module{loaded, compiled} {
		instance, _ := module.Instantiate(t.Context())
		if got, err := instance.Call(t.Context(), "f", 47, 10); err != nil || got[0] != 7 {
			t.Errorf("47 %% 10 gave %v, %v", got, err)
		}
	}
}
