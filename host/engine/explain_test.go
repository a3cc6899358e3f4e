package engine

import (
	"errors"
	"testing"

	"rules_wasm_c/internal/wasmbin/assemble"
)

func TestDamagedDWARFStillGivesATrap(t *testing.T) {
	instance, err := NewLazy(assemble.SmallDWARF().Bytes()).Instantiate(t.Context(), Host{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := instance.Call(t.Context(), "f"); !errors.As(err, new(*Trap)) || !instance.IsClosed() {
		t.Error(err)
	}
}
