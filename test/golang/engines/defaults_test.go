package engines

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/golang/callback"
	"rules_wasm_c/test/golang/shout"
	"rules_wasm_c/test/golang/system"
)

func newSystem(t *testing.T, imports system.Imports) *system.Instance {
	instance := fixture.Must(system.New(t.Context(), imports))
	t.Cleanup(func() { instance.Close() })
	return instance
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(data []byte) (int, error) { return w(data) }

func TestEntropyClocksAndSleepAreTrueUnlessTheCallerSetsOthers(t *testing.T) {
	ctx := t.Context()
	for _, config := range []wazero.ModuleConfig{nil, wazero.NewModuleConfig().WithEnv("A", "b").WithStdout(writerFunc(io.Discard.Write))} {
		one, other := newSystem(t, system.Imports{System: config}), newSystem(t, system.Imports{System: config})
		if key := fixture.Must(one.Key(ctx)); key == fixture.Must(other.Key(ctx)) {
			t.Errorf("two instances have the key %x", key)
		}
		start := time.Now()
		if now := fixture.Must(one.Now(ctx)); now < start.Unix() || now > time.Now().Unix() {
			t.Errorf("the time is %v", time.Unix(now, 0))
		}
		if napped := fixture.Must(one.Nap(ctx, 30)); napped < 29 || time.Since(start) < 30*time.Millisecond {
			t.Errorf("a nap of 30 ms took %v, and %d ms by its own clock", time.Since(start), napped)
		}
	}

	fixedKey := newSystem(t, system.Imports{System: wazero.NewModuleConfig().WithRandSource(strings.NewReader("\x07\x00\x00\x00\x00\x00\x00\x00"))})
	if fixture.Must(fixedKey.Key(ctx)) != 7 || time.Since(time.Unix(fixture.Must(fixedKey.Now(ctx)), 0)) > time.Hour {
		t.Error("want the caller's entropy, and the true clock")
	}
	stopped := system.Imports{System: wazero.NewModuleConfig().WithWalltime(func() (int64, int32) { return 5, 0 }, 1)}
	if one := newSystem(t, stopped); fixture.Must(one.Now(ctx)) != 5 || fixture.Must(one.Key(ctx)) == fixture.Must(newSystem(t, stopped).Key(ctx)) {
		t.Error("want the caller's clock, and true entropy")
	}
}

func TestADeadlineEndsASleep(t *testing.T) {
	instance := newSystem(t, system.Imports{})
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := instance.Nap(ctx, 1e9); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

func TestAModuleSeesOnlyItsFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Must(0, errors.Join(os.WriteFile("note", []byte("x"), 0o666), os.Mkdir("inner", 0o777), os.Symlink("../note", "inner/note")))
	for folders, want := range map[string]uint32{"": 0, ".": 'x', "inner": 0} {
		if got := fixture.Must(newSystem(t, system.Imports{Folders: strings.Fields(folders)}).FirstByteOfNote(t.Context())); got != want {
			t.Errorf("with the folders %q it read %q", folders, got)
		}
	}
	if _, err := system.New(t.Context(), system.Imports{Folders: []string{"absent"}}); !errors.Is(err, os.ErrNotExist) {
		t.Error(err)
	}
}

// visiting runs guarded_visit with an import that calls check, and then decides what becomes of its error.
func visiting(t *testing.T, value uint32, times int, handle func(error) error) (uint32, error) {
	instance := fixture.Must(callback.New(t.Context(), callback.Imports{EnvVisit: func(ctx context.Context, caller *callback.Instance, value uint32) (_ int64, err error) {
		var result uint32
		for range times {
			result, err = caller.Check(ctx, value)
		}
		return int64(result), handle(err)
	}}))
	defer instance.Close()
	return instance.GuardedVisit(t.Context(), value)
}

func TestAThrowReachesTheHostWhichMayPassItOn(t *testing.T) {
	wrap := func(err error) error { return fmt.Errorf("wrapped: %w", err) }
	if got, err := visiting(t, 7, 1, wrap); got != 7 || err != nil {
		t.Errorf("passed on, it gave %d, %v", got, err)
	}
	if got, err := visiting(t, 0, 1, func(err error) error { return err }); got != 1005 || err != nil {
		t.Errorf("with no throw, it gave %d, %v", got, err)
	}
	// The abandoned frames would overflow the stack.
	thrown := new(engine.Thrown)
	got, err := visiting(t, 9, 1000, func(err error) error { errors.As(err, &thrown); return nil })
	if got != 1000 || err != nil || thrown.Code != 9 || thrown.Export != "check" {
		t.Errorf("ended by the host, %v gave %d, %v", thrown, got, err)
	}
	if _, err := visiting(t, 0, 1, func(error) error { return thrown }); !errors.As(err, new(*engine.Trap)) {
		t.Errorf("another instance's throw gave %v", err)
	}
}

func TestAUniformOutOfRangeIsRefusedAndLeavesNoSetting(t *testing.T) {
	for want, option := range map[string]shout.Option{
		"marks is -7. Give a number from": shout.WithMarks(-7), "loudness is 9.5. Give a number from": shout.WithLoudness(9.5),
	} {
		if _, err := shout.Render(t.Context(), []byte("a"), option); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
		if got := fixture.Must(shout.Render(t.Context(), []byte("b"))); string(got) != "B!" {
			t.Errorf("the next render gave %q", got)
		}
	}
}
