package engines

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"rules_wasm_c/host/core"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/golang/runaway"
)

type visitor = func(ctx context.Context, caller *runaway.Instance, value uint32) (uint32, error)

// runawayImports answers the constructor, and leaves all other visits to a function.
func runawayImports(visit visitor) runaway.Imports {
	return runaway.Imports{EnvVisit: func(ctx context.Context, caller *runaway.Instance, value uint32) (uint32, error) {
		if value == math.MaxUint32 {
			return 42, nil
		}
		return visit(ctx, caller, value)
	}}
}

func newRunaway(t testing.TB, visit visitor) *runaway.Instance {
	instance := fixture.Must(runaway.New(t.Context(), runawayImports(visit)))
	t.Cleanup(func() { instance.Close() })
	return instance
}

func soon(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

// whenRunning ends once a call with it is under way, however slow the machine.
func whenRunning(ctx context.Context) (_ context.Context, running func()) {
	ctx, cancel := context.WithCancel(ctx)
	return ctx, func() { time.AfterFunc(5*time.Millisecond, cancel) }
}

func TestAConstructorRunsOnceAndMayCallAnImport(t *testing.T) {
	if got := fixture.Must(newRunaway(t, nil).FromConstructor(t.Context())); got != 42 {
		t.Errorf("got %d", got)
	}
	spins := runaway.Imports{EnvVisit: func(ctx context.Context, caller *runaway.Instance, _ uint32) (uint32, error) {
		return 0, caller.Spin(ctx)
	}}
	if _, err := runaway.New(soon(t), spins); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

func TestADeadlineStopsALoopOrARecursion(t *testing.T) {
	one, other := newRunaway(t, nil), newRunaway(t, nil)
	for name, err := range map[string]error{"loop": one.Spin(soon(t)), "recursion": errorOf(other.ForkCalls(soon(t), 60))} {
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheEndOfEitherContextStopsACallWithinACall(t *testing.T) {
	outer, running := whenRunning(t.Context())
	instance := newRunaway(t, func(_ context.Context, caller *runaway.Instance, _ uint32) (uint32, error) {
		running()
		return 0, caller.Spin(context.Background())
	})
	if _, err := instance.Ask(outer, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("the outer one gave %v", err)
	}
	instance = newRunaway(t, func(_ context.Context, caller *runaway.Instance, _ uint32) (uint32, error) {
		return 0, caller.Spin(soon(t))
	})
	if _, err := instance.Ask(context.Background(), 0); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the inner one gave %v", err)
	}
}

func TestTheContextOfAnEarlierCallStopsNoLaterOne(t *testing.T) {
	for _, later := range []context.Context{context.Background(), t.Context()} {
		for _, endsBetween := range []bool{false, true} {
			earlier, cancel := context.WithCancel(t.Context())
			end := func() { cancel(); time.Sleep(5 * time.Millisecond) }
			instance := newRunaway(t, func(ctx context.Context, caller *runaway.Instance, _ uint32) (uint32, error) {
				end()
				return caller.ForkCalls(ctx, 14)
			})
			if fixture.Must(instance.ForkCalls(earlier, 1)); endsBetween {
				end()
			}
			if _, err := instance.Ask(later, 0); err != nil {
				t.Error(err)
			}
			if _, err := instance.ForkCalls(earlier, 1); !errors.Is(err, context.Canceled) || errorOf(instance.ForkCalls(later, 14)) != nil {
				t.Errorf("a call that never began gave %v, or closed the instance", err)
			}
		}
	}
}

func TestAContextStillStopsACallAfterOthersInBetween(t *testing.T) {
	ctx, running := whenRunning(t.Context())
	instance := newRunaway(t, nil)
	fixture.Must(instance.ForkCalls(ctx, 1))
	fixture.Must(instance.ForkCalls(context.Background(), 1))
	running()
	if err := instance.Spin(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestALongCallDoesNotHoldUpTheCollector(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	ctx, cancel := context.WithCancel(t.Context())
	instance := newRunaway(t, nil)
	time.AfterFunc(5*time.Millisecond, func() { runtime.GC(); cancel() })
	if err := instance.Spin(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestRunawayRecursionIsATrap(t *testing.T) {
	ctx := t.Context()
	calls := map[string]func() error{
		"by pointer":   func() error { return errorOf(newRunaway(t, nil).ByPointer(ctx, math.MaxUint32)) },
		"large frames": func() error { return newRunaway(t, nil).Heavy(ctx, math.MaxUint32) },
		// No function of the module is in a cycle that the module shows.
		"through an import": func() error { return errorOf(newRunaway(t, callsBack).Ask(ctx, math.MaxUint32-1)) },
		"through an import, deep each time": func() error {
			return errorOf(newRunaway(t, func(ctx context.Context, caller *runaway.Instance, _ uint32) (uint32, error) {
				return caller.VisitFromBelow(ctx, 2000)
			}).Ask(ctx, 0))
		},
	}
	for name, call := range calls {
		t.Run(name, func(t *testing.T) {
			err := call()
			if checkTrap(t, err, "call stack exhausted"); len(err.Error()) > 2000 {
				t.Errorf("the message has %d bytes", len(err.Error()))
			}
		})
	}
}

func TestADeepRecursionThatEndsCanRunAgainAndAgain(t *testing.T) {
	instance := newRunaway(t, nil)
	for range 100 {
		if got, err := instance.ByPointer(t.Context(), 20000); got != 20001 || err != nil {
			t.Fatalf("got %d, %v", got, err)
		}
		if err := instance.Heavy(t.Context(), 1000); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNoAccessLeavesMemory(t *testing.T) {
	ctx, instance := t.Context(), newRunaway(t, nil)
	end := fixture.Must(instance.Grow(ctx, 0)) * core.PageSize
	if instance.Store(ctx, end-1) != nil || fixture.Must(instance.Load(ctx, end-8)) != 7<<56 {
		t.Error("the last byte is out of reach")
	}
	for _, address := range []uint32{end, end + core.PageSize, 1 << 31, math.MaxUint32 - 7, math.MaxUint32} {
		_, err := newRunaway(t, nil).Load(ctx, address)
		for _, err := range []error{err, newRunaway(t, nil).Store(ctx, address), newRunaway(t, nil).Fill(ctx, address, 1), newRunaway(t, nil).Fill(ctx, 1, address)} {
			checkTrap(t, err, "out of bounds memory access")
		}
	}
	_, err := newRunaway(t, nil).Load(ctx, end-7)
	for _, err := range []error{err, errorOf(newRunaway(t, nil).LoadFar(ctx, 32)), errorOf(newRunaway(t, nil).LoadFar(ctx, math.MaxUint32))} {
		checkTrap(t, err, "out of bounds memory access")
	}
}

func TestEachKindOfTrapHasTheSameWords(t *testing.T) {
	ctx := t.Context()
	checkTrap(t, errorOf(newRunaway(t, nil).Divide(ctx, 1, 0)), "divide trapped: wasm error: integer divide by zero\nwasm stack trace:\n\t.$")
	checkTrap(t, errorOf(newRunaway(t, nil).Divide(ctx, 1<<31, math.MaxUint32)), "wasm error: integer overflow")
	for _, slot := range []uint32{0, 1000, 1 << 31, math.MaxUint32} {
		checkTrap(t, errorOf(newRunaway(t, nil).CallSlot(ctx, slot)), "null or damaged", "wasm error: invalid table access")
	}
}

func TestAPanicInAnImportIsATrapAndNotBlamedOnTheModule(t *testing.T) {
	_, err := newRunaway(t, func(_ context.Context, _ *runaway.Instance, value uint32) (uint32, error) {
		return []uint32{}[value], nil
	}).Ask(t.Context(), 0)
	if checkTrap(t, err, "index out of range", "sandbox_test.go"); strings.Contains(err.Error(), "memory access") {
		t.Error(err)
	}
}

func TestMemoryGrowsToItsLimitAlsoWithinACall(t *testing.T) {
	const most = 512
	ctx := t.Context()
	instance := newRunaway(t, func(ctx context.Context, caller *runaway.Instance, _ uint32) (uint32, error) {
		for fixture.Must(caller.Grow(ctx, 1)) != math.MaxUint32 {
		}
		return caller.Grow(ctx, 0)
	})
	fixture.Must(0, instance.Memory().WriteString(100, "kept"))
	if fixture.Must(instance.Grow(ctx, math.MaxUint32)) != math.MaxUint32 || fixture.Must(instance.Grow(ctx, most)) != math.MaxUint32 {
		t.Error("it grew past its limit")
	}
	const last = most*core.PageSize - 4
	if got := fixture.Must(instance.StoreAfterVisit(ctx, last)); got != most+1 {
		t.Errorf("got %d", got)
	}
	if fixture.Must(instance.Memory().ReadCString(100))+fixture.Must(instance.Memory().ReadString(last-1, 5)) != "kept\x00\x00\x02\x00\x00" {
		t.Error("memory has not kept its content")
	}
}

func TestAPoolReplacesWhatTrapsAndKeepsToItsBudget(t *testing.T) {
	pool := runaway.NewPool(4, runawayImports(nil))
	pool.SetBudget(core.NewBudget(48 << 20)) // It has room for one instance.
	var alone sync.Mutex
	var users sync.WaitGroup
	for range 16 {
		users.Go(func() {
			checkTrap(t, pool.Use(t.Context(), func(instance *runaway.Instance) error {
				if !alone.TryLock() {
					return errors.New("two ran at once")
				}
				defer alone.Unlock()
				time.Sleep(time.Millisecond)
				return errorOf(instance.Divide(t.Context(), 1, 0))
			}), "divide by zero")
		})
	}
	users.Wait()
}

// With 4 GiB of addresses each, these would not fit at once.
func TestClosingGivesTheAddressesBack(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under an emulator")
	}
	for range 40000 {
		fixture.Must(runaway.New(t.Context(), runawayImports(nil))).Close()
	}
}
