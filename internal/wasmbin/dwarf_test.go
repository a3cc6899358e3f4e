package wasmbin

import (
	"bytes"
	"testing"

	"rules_wasm_c/internal/wasmbin/assemble"
)

func FuzzDWARF(f *testing.F) {
	seed := assemble.SmallDWARF()
	f.Add(seed.Abbrev, seed.Info, seed.Line, seed.Loc, seed.Ranges)
	f.Fuzz(func(t *testing.T, abbrev, info, line, loc, ranges string) {
		given := assemble.DWARF{Abbrev: abbrev, Info: info, Line: line, Loc: loc, Ranges: ranges}
		module := mustParse(t, given.Bytes())
		rewrite := func(edit func(Instruction, []byte) []byte) []byte {
			if err := module.Functions[0].Rewrite(edit); err != nil {
				t.Fatal(err)
			}
			module.EncodeFunctions()
			return module.Bytes()
		}
		before := rewrite(func(_ Instruction, encoded []byte) []byte { return encoded })
		longer := rewrite(func(_ Instruction, encoded []byte) []byte {
			return append(bytes.Repeat([]byte{byte(opNop)}, 200), encoded...)
		})
		mustParse(t, longer)
		after := rewrite(func(in Instruction, encoded []byte) []byte { return bytes.TrimPrefix(encoded, []byte{byte(opNop)}) })
		if given == seed && (!module.hasDWARF() || !bytes.Equal(after, before)) {
			t.Errorf("a rewrite and its reverse gave\n%x\nand not\n%x", after, before)
		}
	})
}
