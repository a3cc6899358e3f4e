package qip

import (
	"errors"
	"strings"
	"testing"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/internal/wasmbin/assemble"
)

// returning makes a component whose render gives high<<32 | low.
func returning(t *testing.T, high, low int32) *Instance {
	m := assemble.Component()
	m.Function("render").Code = assemble.I32(high) + "\xad\x42\x20\x86" + assemble.I32(low) + "\xad\x84"
	return instantiate(t, m)
}

func instantiate(t *testing.T, m assemble.Module) *Instance {
	module, err := engine.Compile(t.Context(), m.Bytes(), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { module.Close(t.Context()) })
	instance, err := Instantiate(t.Context(), module, []Mode{{Name: "first"}, {Name: "second"}})
	if err != nil {
		t.Fatal(err)
	}
	return instance
}

func TestTheCallerOwnsTheOutput(t *testing.T) {
	echo := returning(t, 1024, 3)
	first, _ := echo.Render(t.Context(), []byte("one"), nil)
	second, err := echo.Render(t.Context(), []byte("two"), Uniforms{"level": "0xff"})
	if echo.Close(t.Context()); string(first) != "one" || string(second) != "two" {
		t.Errorf("got %q and %q, %v", first, second, err)
	}
}

func TestRejectionHasModeAndOffset(t *testing.T) {
	_, err := returning(t, -1<<31, 7).Render(t.Context(), []byte("abc"), nil)
	if rejection := new(Rejection); !errors.As(err, &rejection) || rejection.Name != "second" || rejection.Offset != 3 {
		t.Errorf("got %v", err)
	}
}

func TestMisuseAndBreachesAreErrors(t *testing.T) {
	for want, c := range map[string]struct {
		high, low int32
		size      int
		uniforms  Uniforms
	}{
		"101 bytes, but the component takes at most 100": {size: 101},
		`no uniform "levl"`: {uniforms: Uniforms{"levl": "1"}},
		`"-1" is not`:       {uniforms: Uniforms{"level": "-1"}},
		`"1.5" is not`:      {uniforms: Uniforms{"level": "1.5"}},
		"201 bytes at 0":    {low: 201},
		"8 bytes at 65530":  {high: 65530, low: 8},
		"past its end":      {high: -1 << 31, low: 2},
	} {
		_, err := returning(t, c.high, c.low).Render(t.Context(), make([]byte, c.size), c.uniforms)
		if err == nil || !strings.Contains(err.Error(), want) || errors.As(err, new(*Rejection)) {
			t.Errorf("got %v; want an error with %q", err, want)
		}
	}
}

func TestATrappedInstanceIsNotUsedAgain(t *testing.T) {
	m := assemble.Component()
	m.Function("render").Code = "\x00"
	instance := instantiate(t, m)
	if _, err := instance.Render(t.Context(), nil, nil); !errors.As(err, new(*engine.Trap)) {
		t.Errorf("got %v; want a trap", err)
	}
	if _, err := instance.Render(t.Context(), []byte("x"), nil); err == nil || !strings.Contains(err.Error(), "has trapped") {
		t.Errorf("got %v", err)
	}
}

func TestNothingOfAnEarlierInputReachesALaterRender(t *testing.T) {
	m := assemble.Component()
	m.Function("render").Code = "\x20\x00\xad" + assemble.I32(1024) + "\xad\x42\x20\x86\x84"
	pool := NewPool(m.Bytes(), nil)
	for name, written := range map[string]func(*Instance) (int, error){
		"a short write":  func(i *Instance) (int, error) { input, err := i.Input(6); return copy(input, "ab"), err },
		"a short region": func(i *Instance) (int, error) { input, err := i.Input(2); return copy(input, "ab"), err },
		"no write":       func(*Instance) (int, error) { return 0, nil },
		"a short write after a render": func(i *Instance) (int, error) {
			i.Render(t.Context(), []byte("secret"), nil)
			input, err := i.Input(6)
			return copy(input, "ab"), err
		},
	} {
		pool.Render(t.Context(), []byte("secret"), nil)
		err := pool.Use(t.Context(), func(instance *Instance) error {
			count, err := written(instance)
			for range 2 {
				if got, _ := instance.RenderInPlace(t.Context(), 6, nil); string(got) != "ab"[:count]+strings.Repeat("\x00", 6-count) {
					t.Errorf("%s gave %q", name, got)
				}
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func TestASetterMayRoundButNotClamp(t *testing.T) {
	m := assemble.Component()
	m.Function("uniform_set_level").Code = "\x20\x00\x41\x0e\x71" // Even numbers to 14.
	instance := instantiate(t, m)
	if _, err := instance.Render(t.Context(), nil, Uniforms{"level": "7"}); err != nil {
		t.Error(err)
	}
	if _, err := instance.Render(t.Context(), nil, Uniforms{"level": "16"}); err == nil || err.Error() != "level is 16. Give a number from 0 to 14" {
		t.Error(err)
	}
}
