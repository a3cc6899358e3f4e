package rewrite

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/test/fixture"
)

func TestEveryFormOfFrameIsToldFromAWildPointer(t *testing.T) {
	const fits, tooLarge, wild = 10, 100000, 0xfffffff0
	for _, level := range []string{"-O0", "-O1", "-O3", "-Oz"} {
		wasm := build(t, []string{"frames.c"}, level, "-mbulk-memory")
		if level == "-O3" || level == "-Oz" {
			wasm = fixture.Must(fixture.Convert("bin/wasm-opt", wasm, "in.wasm", level, "--low-memory-unused", "-o", "out.wasm"))
		}
		module := fixture.Must(engine.Load(t.Context(), wasm))
		defer module.Close(t.Context())
		for _, name := range strings.Fields("bytes filled whole_units after_a_branch only_together aligned no_frame") {
			call := func(size, other uint64) error {
				_, err := fixture.Must(module.Instantiate(t.Context())).Call(t.Context(), name, size, other)
				return err
			}
			if err := call(tooLarge, 0); errors.Is(err, engine.ErrStackOverflow) != (name != "no_frame") {
				t.Errorf("%s at %s, with a large size: %v", name, level, err)
			}
			if err := call(fits, wild); !strings.Contains(fmt.Sprint(err), "trapped: wasm error: out of bounds") {
				t.Errorf("%s at %s, with a wild pointer: %v", name, level, err)
			}
		}
	}
}

func TestACastThatTheCompilerSeesNamesItsCaller(t *testing.T) {
	instance := fixture.Must(engine.NewLazy(build(t, []string{"cast.c"}, "-O1", "-g")).Instantiate(t.Context(), engine.Host{}))
	if _, err := instance.Call(t.Context(), "f"); !strings.Contains(fmt.Sprint(err), "trapped: caller called a function through a pointer of another type") {
		t.Error(err)
	}
}
