package rewrite

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/internal/wasmbin/assemble"
)

// accessWriter writes what Binaryen hardly does: runs of accesses from one local, near the end of memory, among divisions and branches.
type accessWriter struct{ *rand.Rand }

func (w accessWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

// Locals 0 to 2 are addresses, 3 is a value, and 4 counts the turns of loops.
func (w accessWriter) address() string { return string([]byte{byte(w.IntN(3))}) }

func (w accessWriter) offset() string { return string([]byte{0, byte(w.IntN(40))}) }

func (w accessWriter) value(depth int) string {
	if depth == 0 {
		return w.pick("\x20\x03", "\x20"+w.address(), assemble.I32(w.Int32N(99)-1), assemble.I32(w.Int32N(2)-1), assemble.I32(math.MinInt32))
	}
	a, b, at := w.value(depth-1), w.value(depth-1), "\x20"+w.address()
	return w.pick(
		at+w.pick("\x28", "\x2d", "\x2e")+w.offset(),
		at+"\x29"+w.offset()+"\xa7",
		at+"\xfd\x00"+w.offset()+"\xfd\x1b\x03",
		at+assemble.I32(w.Int32N(17)-8)+"\x6a\x22"+w.address()+"\x28"+w.offset(),
		at+at+assemble.I32(-8)+"\x6a\x21"+at[1:]+"\x28"+w.offset(), // The local changes while its old value waits.
		a+b+w.pick("\x6a", "\x73", "\x6a", "\x73", "\x6e", "\x6f", "\x70"),
		a+"\xac\x42\x20\x86"+b+"\xac"+w.pick("\x81", "\x82")+"\xa7",
	)
}

func (w accessWriter) statements(count, depth int) string {
	var code strings.Builder
	for range count {
		switch kind := w.IntN(12); {
		case kind < 5:
			code.WriteString("\x20" + w.address() + w.value(w.IntN(2)) + w.pick("\x36", "\x3a", "\x3b") + w.offset())
		case kind < 9 || depth == 0:
			code.WriteString("\x20\x03" + w.value(1+w.IntN(2)) + "\x6a\x21\x03")
		case kind == 9:
			code.WriteString(w.value(1) + "\x41\x01\x71\x04\x40" + w.statements(2, depth-1) + "\x05" + w.statements(2, depth-1) + "\x0b")
		case kind == 10:
			code.WriteString("\x02\x40" + w.statements(2, depth-1) + w.value(1) + "\x41\x01\x71\x0d\x00" + w.statements(2, depth-1) + "\x0b")
		default:
			code.WriteString("\x03\x40" + w.statements(2, depth-1) + "\x20\x04\x41\x01\x6a\x22\x04\x41\x07\x71\x0d\x00\x0b")
		}
	}
	return code.String()
}

func TestOnAccessesNearTheEndOfMemory(t *testing.T) {
	var sum tally
	for seed := range rounds() {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := accessWriter{rand.New(rand.NewPCG(seed, 0))}
			last := make([]byte, 200)
			for i := range last {
				last[i] = byte(w.Uint32())
			}
			module := assemble.Module{
				Memories: []string{"\x01\x01\x01"},
				Data:     []string{"\x00" + assemble.I32(wasmbin.PageSize-int32(len(last))) + "\x0b" + assemble.Sized(string(last))},
			}
			for n := range 20 {
				module.Functions = append(module.Functions, assemble.Function{
					Name: fmt.Sprint(n), Params: strings.Repeat("\x7f", 5), Results: "\x7f", Code: w.statements(1+n/3, 1) + "\x20\x03",
				})
			}
			sum.compare(t, module.Bytes(), w.Rand, func() uint64 { return wasmbin.PageSize - 10 - w.Uint64N(100) })
		})
	}
	if t.Logf("%+v", sum); min(sum.returns, sum.traps, sum.yields) < int(rounds()) {
		t.Error("the modules try too little")
	}
}
