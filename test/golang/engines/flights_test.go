package engines

import (
	"context"
	"errors"
	"strings"
	"testing"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/golang/flights"
)

// By the argument of leave.
var flightReports = map[uint32]string{1: "uncaught std::out_of_range: too far", 2: "longjmp out of the call"}

// newFlights has an import that calls leave so often that the abandoned frames would fill the stack, and then decides what becomes of the error.
func newFlights(t *testing.T, handle func(error) error) *flights.Instance {
	instance := fixture.Must(flights.New(t.Context(), flights.Imports{EnvVisit: func(ctx context.Context, caller *flights.Instance, how uint32) (err error) {
		for range 200 {
			err = caller.Leave(ctx, how)
		}
		return handle(err)
	}}))
	t.Cleanup(func() { instance.Close() })
	return instance
}

func TestAJumpOrExceptionReachesAnImportWhichMayPassItOn(t *testing.T) {
	for how, report := range flightReports {
		passesOn, thrown := false, new(engine.Thrown)
		instance := newFlights(t, func(err error) error {
			if errors.As(err, &thrown) && !passesOn {
				return nil
			}
			return err
		})
		if got, err := instance.WatchedVisit(t.Context(), how); got != 0 || err != nil || thrown.What != report {
			t.Errorf("ended by the host, %v gave %d, %v", thrown, got, err)
		}
		passesOn = true
		if got, err := instance.WatchedVisit(t.Context(), how); got != 10*how || err != nil {
			t.Errorf("passed on, %s gave %d, %v", report, got, err)
		}
		if live := fixture.Must(instance.LiveBytes(t.Context())); live != 0 {
			t.Errorf("%s has leaked %d bytes", report, live)
		}
	}
}

func TestAJumpOrExceptionThatNothingCatchesIsATrapThatSaysWhatItWas(t *testing.T) {
	for how, report := range flightReports {
		instance := newFlights(t, nil)
		if err := instance.Leave(t.Context(), how); !errors.As(err, new(*engine.Trap)) || !strings.Contains(err.Error(), report) {
			t.Errorf("got %v; want a trap with %q", err, report)
		}
		if err := instance.Leave(t.Context(), 0); !errors.Is(err, engine.ErrClosed) {
			t.Errorf("after %s, a call gave %v", report, err)
		}
	}
}

func TestNoImportCanSwallowTerminate(t *testing.T) {
	if _, err := newFlights(t, func(error) error { return nil }).WatchedVisit(t.Context(), 3); err == nil || !strings.Contains(err.Error(), "std::terminate") {
		t.Error(err)
	}
}
