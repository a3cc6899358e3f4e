package wasmbin

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/internal/wasmbin/assemble"
)

// The imports are the trampoline and `twice`. Then come sub, mul, the marker and `run`, and the table holds sub and mul from slot 1.
const trampoline, twice, marker, run = 0, 1, 4, 5

// expression makes code for one i32 from the next choices, and counts its calls of the trampoline.
type expression struct {
	choices []byte
	calls   uint64
}

func (e *expression) code() string {
	if len(e.choices) == 0 {
		return "\x20\x00"
	}
	choice := e.choices[0]
	e.choices = e.choices[1:]
	switch choice % 8 {
	case 0, 1, 2:
		return assemble.I32(int32(choice))
	case 3:
		return e.code() + "\x22\x00" + string([]byte{byte(OpCall), twice})
	case 4:
		// A statement between two operands.
		return e.code() + e.code() + "\x21\x00\x20\x00\x6a"
	}
	e.calls++
	pointer := assemble.I32(1 + int32(choice>>7))
	if choice%8 == 7 {
		pointer = e.code() + "\x41\x01\x71\x41\x01\x6a"
	}
	return pointer + e.code() + e.code() + string([]byte{byte(OpCall), trampoline})
}

func withTrampoline(code string) []byte {
	section := func(id byte, content string) string { return string([]byte{id}) + assemble.Sized(content) }
	body := func(code string) string { return assemble.Sized("\x00" + code + "\x0b") }
	return []byte(header +
		section(sectionType, "\x04\x60\x03\x7f\x7f\x7f\x01\x7f\x60\x01\x7f\x01\x7f\x60\x02\x7f\x7f\x01\x7f\x60\x00\x00") +
		section(sectionImport, "\x02\x03env\x06invoke\x00\x00\x03env\x05twice\x00\x01") +
		section(sectionFunction, "\x04\x02\x02\x03\x01") +
		section(sectionTable, "\x01\x70\x00\x03") +
		section(sectionGlobal, "\x01\x7f\x01\x41\x00\x0b") +
		section(sectionExport, "\x02\x03run\x00\x05\x05marks\x03\x00") +
		section(sectionElement, "\x01\x00\x41\x01\x0b\x02\x02\x03") +
		section(sectionCode, "\x04"+body("\x20\x00\x20\x01\x6b")+body("\x20\x00\x20\x01\x6c")+body("\x23\x00\x41\x01\x6a\x24\x00")+body(code)))
}

func FuzzInlineTrampolines(f *testing.F) {
	ctx := context.Background()
	engine := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter())
	defer engine.Close(ctx)
	_, err := engine.NewHostModuleBuilder("env").
		NewFunctionBuilder().WithFunc(func(slot, a, b uint32) uint32 { return [...]uint32{1: a - b, a * b}[slot] }).Export("invoke").
		NewFunctionBuilder().WithFunc(func(a uint32) uint32 { return 2 * a }).Export("twice").Instantiate(ctx)
	if err != nil {
		f.Fatal(err)
	}
	result := func(t *testing.T, binary []byte) (value, marks uint64) {
		instance, err := engine.Instantiate(ctx, binary)
		if err != nil {
			t.Fatal(err)
		}
		defer instance.Close(ctx)
		results, err := instance.ExportedFunction("run").Call(ctx, 77)
		if err != nil {
			t.Fatal(err)
		}
		return results[0], instance.ExportedGlobal("marks").Get()
	}

	random := rand.NewChaCha8([32]byte{})
	for range 200 {
		choices := make([]byte, 40)
		random.Read(choices)
		f.Add(choices)
	}
	f.Fuzz(func(t *testing.T, choices []byte) {
		e := expression{choices: choices}
		binary := withTrampoline(e.code())
		want, _ := result(t, binary)

		module, isTrampoline := mustParse(t, binary), func(function uint32) bool { return function == trampoline }
		if err := module.InlineTrampolines(&module.Functions[run], isTrampoline, marker); err != nil {
			t.Fatal(err)
		}
		if err := module.DropFunctionImports(isTrampoline); err != nil {
			t.Fatal(err)
		}
		if got, marks := result(t, module.Bytes()); got != want || marks != e.calls || len(mustParse(t, module.Bytes()).Imports) != 1 {
			t.Errorf("got %d after %d marks; want %d after %d", got, marks, want, e.calls)
		}
	})
}
