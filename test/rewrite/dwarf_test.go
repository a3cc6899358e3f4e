package rewrite

import (
	"bytes"
	"cmp"
	"debug/dwarf"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/test/fixture"
)

const nop = 0x01

func build(t *testing.T, sources []string, flags ...string) []byte {
	link := strings.Fields("--no-entry --stack-first -o out.wasm")
	for _, name := range sources {
		compile := append(strings.Fields("--no-default-config --target=wasm32 -mcpu=mvp -c in."+name+" -o out.o"), flags...)
		object := fixture.Must(fixture.Convert("bin/clang", fixture.Must(os.ReadFile(fixture.Path("src/"+name))), compile...))
		link = append(link, filepath.Join(t.TempDir(), "object.o"))
		must(t, os.WriteFile(link[len(link)-1], object, 0o666))
	}
	return fixture.Must(fixture.Convert("bin/wasm-ld", nil, link...))
}

func debugBuild(t *testing.T, flags ...string) *wasmbin.Module {
	return fixture.Must(wasmbin.Parse(build(t, []string{"several.c", "alone.c"}, append(flags, "-O1", "-g")...)))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func section(module *wasmbin.Module, name string) []byte {
	for _, s := range module.CustomSections() {
		if s.Name == name {
			return s.Data
		}
	}
	return nil
}

// fact is something that DWARF says of a range of addresses.
type fact struct {
	begin, end uint64
	text       string
}

func factsOf(module *wasmbin.Module) (facts []fact) {
	get := func(name string) []byte { return section(module, ".debug_"+name) }
	data := fixture.Must(dwarf.New(get("abbrev"), nil, nil, get("info"), get("line"), nil, get("ranges"), get("str")))
	var base uint64
	for entries := data.Reader(); ; {
		entry := fixture.Must(entries.Next())
		if entry == nil {
			return facts
		}
		for _, span := range fixture.Must(data.Ranges(entry)) {
			facts = append(facts, fact{span[0], span[1], fmt.Sprint(entry.Tag, "@", entry.Offset)})
		}
		low, hasLow := entry.Val(dwarf.AttrLowpc).(uint64)
		if hasLow {
			facts = append(facts, fact{low, low + 1, fmt.Sprint("start@", entry.Offset)})
		}
		if entry.Tag == dwarf.TagCompileUnit {
			base, facts = low, append(facts, lineFacts(fixture.Must(data.LineReader(entry)))...)
		}
		if list, ok := entry.Val(dwarf.AttrLocation).(int64); ok {
			facts = append(facts, variableFacts(get("loc")[list:], base, entry.Offset)...)
		}
	}
}

func lineFacts(lines *dwarf.LineReader) (facts []fact) {
	for last, row := (dwarf.LineEntry{EndSequence: true}), (dwarf.LineEntry{}); lines.Next(&row) == nil; last = row {
		if !last.EndSequence {
			facts = append(facts, fact{last.Address, row.Address, fmt.Sprintf("line %s:%d:%d", filepath.Base(last.File.Name), last.Line, last.Column)})
		}
	}
	return facts
}

// variableFacts reads a list of locations, which debug/dwarf does not.
func variableFacts(list []byte, base uint64, variable dwarf.Offset) (facts []fact) {
	for {
		begin, end := uint64(binary.LittleEndian.Uint32(list)), uint64(binary.LittleEndian.Uint32(list[4:]))
		if list = list[8:]; begin == 0 && end == 0 {
			return facts
		} else if begin == math.MaxUint32 {
			base = end
			continue
		}
		size := 2 + binary.LittleEndian.Uint16(list)
		facts, list = append(facts, fact{base + begin, base + end, fmt.Sprintf("variable@%d in %x", variable, list[:size])}), list[size:]
	}
}

// described gives all that DWARF says of each function's locals, and of each instruction that passes a filter.
func described(module *wasmbin.Module, filter func(wasmbin.Opcode) bool) map[string][]string {
	const codeSection = 10
	module = fixture.Must(wasmbin.Parse(module.Bytes()))
	facts, descriptions := factsOf(module), map[string][]string{}
	code := module.Sections[slices.IndexFunc(module.Sections, func(s wasmbin.Section) bool { return s.ID == codeSection })].Data
	_, at := binary.Uvarint(code)
	for _, function := range module.Functions {
		describe := func(text string, address int) {
			for _, f := range facts {
				if f.begin <= uint64(address) && uint64(address) < f.end {
					text += ", " + f.text
				}
			}
			descriptions[function.Name] = append(descriptions[function.Name], text)
		}
		_, width := binary.Uvarint(code[at:])
		describe("locals", at+width)
		start, offset := at+width+len(function.Locals), 0
		_ = function.Walk(func(in wasmbin.Instruction) {
			if filter(in.Op) {
				describe(in.Op.String(), start+offset)
			}
			offset = in.End
		})
		at = start + offset
	}
	return descriptions
}

func checkDescriptions(t *testing.T, got, want map[string][]string) {
	t.Helper()
	for _, part := range []string{"line in.several.c", "line in.alone.c", "InlinedSubroutine", "LexDwarfBlock", "variable@"} {
		if !strings.Contains(fmt.Sprint(want), part) {
			t.Fatalf("the sources lead to no %s", part)
		}
	}
	for function := range want {
		if !slices.Equal(got[function], want[function]) {
			t.Fatalf("%s has\n%s\nand not\n%s", function, strings.Join(got[function], "\n"), strings.Join(want[function], "\n"))
		}
	}
}

func notNop(op wasmbin.Opcode) bool { return op != nop }

func TestDWARFFollowsTheCodeThroughSeveralRewrites(t *testing.T) {
	built := debugBuild(t).Bytes()
	want := described(fixture.Must(wasmbin.Parse(built)), notNop)
	for seed := range uint64(20) {
		module, random := fixture.Must(wasmbin.Parse(built)), rand.New(rand.NewPCG(seed, 0))
		pad := func(in wasmbin.Instruction, encoded []byte) []byte {
			if in.Op == nop && random.IntN(2) == 0 {
				return nil
			} else if in.Op == nop || in.Op == wasmbin.OpEnd {
				return encoded
			}
			return append(encoded, bytes.Repeat([]byte{nop}, random.IntN(200)>>random.IntN(12))...)
		}
		for range 6 {
			switch function := &module.Functions[random.IntN(len(module.Functions))]; random.IntN(5) {
			case 0:
				module.EncodeFunctions()
			case 1:
				function.Code = append([]byte{nop, nop}, function.Code...)
			case 2:
				function.Locals = slices.Concat([]byte{function.Locals[0] + 1}, function.Locals[1:], []byte{1, byte(wasmbin.I32)})
			default:
				must(t, function.Rewrite(pad))
			}
		}
		module.EncodeFunctions()
		checkDescriptions(t, described(module, notNop), want)
	}
}

func TestCodeThatIsReplacedHasOnlyItsFunctionsFirstLine(t *testing.T) {
	module := debugBuild(t)
	want := described(module, notNop)
	module.ExportedFunction("total").Code = append(bytes.Repeat([]byte{byte(wasmbin.OpUnreachable)}, 500), byte(wasmbin.OpEnd))
	module.EncodeFunctions()
	got := described(module, notNop)
	for _, description := range got["total"] {
		if !strings.Contains(description, "several.c:14:") {
			t.Fatal(description)
		}
	}
	if !slices.Equal(got["alone"], want["alone"]) || !slices.Equal(got["rising"], want["rising"]) {
		t.Errorf("got %q", got)
	}
}

func TestTheStoppableCopyKeepsDWARF(t *testing.T) {
	const load, store = 0x28, 0x36
	original := func(op wasmbin.Opcode) bool { return op == load || op == store || op == wasmbin.OpCall }
	module := debugBuild(t)
	want := described(module, original)
	must(t, cmp.Or(module.WatchStack(), module.AvoidWazeroFaultsOn("amd64"), module.AvoidWazeroFaultsOn("arm64"), module.MakeStoppable()))
	checkDescriptions(t, described(module, original), want)
}

func trapOfRising(t *testing.T, module *wasmbin.Module) string {
	loaded := fixture.Must(engine.Load(t.Context(), module.Bytes()))
	defer loaded.Close(t.Context())
	instance := fixture.Must(loaded.Instantiate(t.Context()))
	_, err := instance.Call(t.Context(), "rising", uint64(instance.Memory().Size()-4), 9)
	return fmt.Sprint(err)
}

func TestATrapInTheGoHostShowsItsLine(t *testing.T) {
	if trap := trapOfRising(t, debugBuild(t)); !strings.Contains(trap, "several.c:29:") {
		t.Error(trap)
	}
}

func TestDWARFThatCannotFollowIsDropped(t *testing.T) {
	module := debugBuild(t, "-gdwarf-5")
	if trap := trapOfRising(t, module); !strings.Contains(trap, "rising(") || strings.Contains(trap, "several.c") {
		t.Error(trap)
	}
	module.EncodeFunctions()
	if bytes.Contains(module.Bytes(), []byte(".debug_")) {
		t.Error("a section of DWARF is left")
	}
}
