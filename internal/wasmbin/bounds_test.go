package wasmbin

import (
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/internal/wasmbin/assemble"
)

const valueTypes = "\x7f\x7e\x7d\x7c\x7b"

func onePage(f assemble.Function) []byte {
	f.Name = "f"
	return assemble.Module{Memories: []string{"\x01\x01\x01"}, Functions: []assemble.Function{f}}.Bytes()
}

// call reports whether a module is valid, and if so whether its function returns.
func call(t *testing.T, binary []byte, arguments ...uint64) (valid, returns bool) {
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	defer runtime.Close(t.Context())
	module, err := runtime.Instantiate(t.Context(), binary)
	if err != nil {
		return false, false
	}
	_, err = module.ExportedFunction("f").Call(t.Context(), arguments...)
	return true, err == nil
}

// encode gives an instruction with zeros for its immediates.
func encode(op Opcode) string {
	code := []byte{byte(op)}
	if op > 0xff {
		code = appendU32([]byte{byte(op >> 16)}, uint32(op&0xffff))
	}
	code = append(code, make([]byte, 16)...)
	return string(code[:(&reader{data: code}).instruction().End])
}

// typed finds operands with which wazero takes an instruction as having that effect. The first is the argument, if it is an address.
func typed(t *testing.T, code string, e effect, operands string) []byte {
	if e.pops > 0 {
		for _, operand := range []byte(valueTypes) {
			push := string(zeroOf[ValueType(operand)])
			if operands == "" && e.width > 0 {
				push = "\x20\x00"
			}
			if found := typed(t, code, effect{e.pops - 1, e.pushes, e.width}, operands+push); found != nil {
				return found
			}
		}
		return nil
	}
	binary := onePage(assemble.Function{Params: "\x7f", Code: operands + code + strings.Repeat("\x1a", e.pushes)})
	if valid, _ := call(t, binary, 0); !valid {
		return nil
	}
	return binary
}

func TestEffectsAreWazeros(t *testing.T) {
	var ops []Opcode
	for code := range Opcode(256) {
		ops = append(ops, code, 0xfc<<16|code, 0xfd<<16|code)
	}
	count := 0
	for _, op := range ops {
		e, known := op.effect()
		if !known || op == OpGlobalGet || op == OpGlobalSet {
			continue
		}
		// Whatever its effect, an instruction that exists is valid where it cannot be reached.
		if exists, _ := call(t, onePage(assemble.Function{Params: "\x7f", Code: "\x00" + encode(op) + "\x00"}), 0); !exists {
			continue
		}
		count++
		binary := typed(t, encode(op), e, "")
		if binary == nil {
			t.Errorf("%v does not have the effect %+v", op, e)
		} else if e.width > 0 {
			_, fits := call(t, binary, PageSize-e.width)
			if _, passes := call(t, binary, PageSize-e.width+1); !fits || passes {
				t.Errorf("%v does not access %d bytes", op, e.width)
			}
		}
	}
	if count < 400 {
		t.Errorf("only %d instructions were tried", count)
	}
}

func TestMergedChecksTrapForTheSameAddresses(t *testing.T) {
	const get = "\x20\x00"
	load := func(offset string) string { return "\x28\x00" + offset + "\x1a" }
	for name, c := range map[string]struct {
		code   string
		merged bool
	}{
		"rising":             {get + load("\x00") + get + load("\x08"), true},
		"under a store":      {get + get + "\x28\x00\x00\x36\x00\x08", true},
		"falling":            {get + load("\x08") + get + load("\x00"), false},
		"a branch between":   {get + load("\x00") + "\x41\x01\x0d\x00" + get + load("\x08"), false},
		"a division between": {get + load("\x00") + get + get + "\x6e\x1a" + get + load("\x08"), false},
		"another value":      {get + load("\x00") + "\x41\x00\x22\x00" + load("\x08"), false},
		"stored, not read":   {get + load("\x00") + "\x41\x00" + get + "\x36\x00\x08", false},
		"changed while held": {get + get + load("\x00") + "\x41\x00\x21\x00" + load("\x08"), true},
	} {
		plain := onePage(assemble.Function{Params: "\x7f", Code: c.code})
		module := mustParse(t, plain)
		if err := module.mergeBoundsChecks(); err != nil || (len(module.Bytes()) > len(plain)) != c.merged {
			t.Errorf("%s: %v, and the code is %x", name, err, module.Functions[0].Code)
		}
		for address := uint64(PageSize - 16); address <= PageSize; address++ {
			_, want := call(t, plain, address)
			if valid, got := call(t, module.Bytes(), address); !valid || got != want {
				t.Errorf("%s at %d: returns %t, not %t", name, address, got, want)
			}
		}
	}
}
