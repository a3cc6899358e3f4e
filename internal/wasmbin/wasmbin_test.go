package wasmbin

import (
	"bytes"
	"slices"
	"testing"

	"rules_wasm_c/internal/wasmbin/assemble"
)

func calling() assemble.Module {
	return assemble.Module{Custom: "producers", Functions: []assemble.Function{
		{Name: "outer", Code: "\x10\x01"},
		{Name: "middle", Code: "\x10\x01\x10\x02"},
		{Name: "inner"},
	}}
}

func mustParse(t *testing.T, binary []byte) *Module {
	module, err := Parse(binary)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestEditsSurviveEncoding(t *testing.T) {
	module := mustParse(t, calling().Bytes())
	if !bytes.Equal(module.Bytes(), calling().Bytes()) {
		t.Error("an unchanged module has other bytes")
	}
	module.DropExport("middle")
	module.SetStart(2)
	module.DropCustomSections(func(name string) bool { return name == "producers" })
	module = mustParse(t, module.Bytes())
	ordered := slices.IsSortedFunc(module.Sections, func(a, b Section) int { return int(a.ID) - int(b.ID) })
	if len(module.Exports) != 2 || *module.Start != 2 || len(module.CustomSections()) != 0 || !ordered {
		t.Errorf("got %+v", module)
	}
}

func TestChainStartsAtAnExport(t *testing.T) {
	module := mustParse(t, calling().Bytes())
	module.Exports = module.Exports[:1]
	callers, err := module.Callers()
	if got := module.Chain(callers, 2); err != nil || !slices.Equal(got, []string{"outer", "function 1", "function 2"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestEveryFormOfElementSegment(t *testing.T) {
	const offset, index, expressions = "\x41\x01\x0b", "\x01\x02", "\x02\xd0\x70\x0b\xd2\x02\x0b"
	for form, segment := range []string{
		offset + index, "\x00" + index, "\x00" + offset + "\x00" + index, "\x00" + index,
		offset + expressions, "\x70" + expressions, "\x00" + offset + "\x70" + expressions, "\x70" + expressions,
	} {
		module := mustParse(t, calling().Bytes())
		module.setSection(sectionElement, append([]byte{1, byte(form)}, segment...))
		if got := mustParse(t, module.Bytes()).Addressed; !slices.Equal(got, []uint32{2}) {
			t.Errorf("form %d holds %v", form, got)
		}
	}
}

func TestBytesAfterASectionsLastEntryAreRefused(t *testing.T) {
	module := mustParse(t, calling().Bytes())
	module.setSection(sectionGlobal, []byte{0, 0})
	if _, err := Parse(module.Bytes()); err == nil {
		t.Error("an entry that is added there would be misread")
	}
}

func TestNegativeConstant(t *testing.T) {
	module := mustParse(t, assemble.Module{Functions: []assemble.Function{{Code: assemble.I32(-100000)}}}.Bytes())
	if value, ok := module.Constant(&module.Functions[0]); !ok || int32(value) != -100000 {
		t.Errorf("got %d, %t", value, ok)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(calling().Bytes())
	f.Add(assemble.Component().Bytes())
	f.Fuzz(func(t *testing.T, binary []byte) {
		module, err := Parse(binary)
		if err != nil {
			return
		}
		if again := mustParse(t, module.Bytes()); !bytes.Equal(again.Bytes(), module.Bytes()) {
			t.Error("encoding is not stable")
		}
		if callers, err := module.Callers(); err == nil && len(callers) > 0 {
			module.Chain(callers, 0)
		}
		module.Outline()
		if module.WatchStack() == nil && module.AvoidWazeroFaultsOn("amd64") == nil && module.AvoidWazeroFaultsOn("arm64") == nil && module.MakeStoppable() == nil {
			mustParse(t, module.Bytes())
		}
	})
}
