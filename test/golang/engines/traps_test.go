package engines

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/golang/nameless"
	"rules_wasm_c/test/golang/traps"
)

func newTraps(t *testing.T) *traps.Instance {
	instance := fixture.Must(traps.New(t.Context()))
	t.Cleanup(func() { instance.Close() })
	return instance
}

func errorOf(_ uint32, err error) error { return err }

func checkTrap(t *testing.T, err error, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !errors.As(err, new(*engine.Trap)) || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v; want a trap that says %q", err, want)
		}
	}
}

func TestAStackOverflowSaysSo(t *testing.T) {
	ctx := t.Context()
	for name, err := range map[string]error{
		"recursion":      errorOf(newTraps(t).Recurse(ctx, 1000)),
		"huge frame":     newTraps(t).HugeFrame(ctx, 0),
		"variable frame": newTraps(t).VariableFrame(ctx, 20000),
		"small frame":    errorOf(newTraps(t).ReadWithRoom(ctx, 48, 0)),
	} {
		if checkTrap(t, err, "stack overflow", "Raise the module's `stack`", "out of bounds"); !errors.Is(err, engine.ErrStackOverflow) {
			t.Errorf("%s is no ErrStackOverflow", name)
		}
	}
}

func TestAWildPointerIsNoStackOverflow(t *testing.T) {
	for _, room := range []uint32{64, 80, 4096} {
		instance := newTraps(t)
		fixture.Must(instance.ReadWithRoom(t.Context(), room, 0))
		_, err := instance.ReadWithRoom(t.Context(), room, math.MaxUint32-15)
		if checkTrap(t, err, "out of bounds"); strings.Contains(fmt.Sprint(err), "overflow") {
			t.Errorf("with %d bytes left: %v", room, err)
		}
	}
}

func TestTheEnginesOwnStackIsNotBlamedOnTheModules(t *testing.T) {
	_, err := newTraps(t).Nest(t.Context(), math.MaxUint32)
	if checkTrap(t, err, "call stack exhausted", "`stack` does not change"); errors.Is(err, engine.ErrStackOverflow) {
		t.Error(err)
	}
}

func TestABadCallNamesItsCallerAndAWrapperMendsIt(t *testing.T) {
	checkTrap(t, errorOf(newTraps(t).Call(t.Context(), 0)), "trapped: apply called through a function pointer that is null")
	checkTrap(t, errorOf(newTraps(t).Call(t.Context(), 1)), "trapped: apply called a function through a pointer of another type", "wrapper")
	if got := fixture.Must(newTraps(t).Call(t.Context(), 2)); got != 5 {
		t.Errorf("the wrapper gave %d", got)
	}
}

func TestOnlyAPackageThatAsksForNamesHasThem(t *testing.T) {
	checkTrap(t, errorOf(newTraps(t).Call(t.Context(), 1)), ".apply(i32)")
	instance := fixture.Must(nameless.New(t.Context()))
	defer instance.Close()
	_, err := instance.Call(t.Context(), 1)
	if checkTrap(t, err, "`names = True`"); strings.Contains(fmt.Sprint(err), "apply") {
		t.Error(err)
	}
}
