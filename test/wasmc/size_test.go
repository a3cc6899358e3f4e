//go:build linux

package wasmc

import (
	"encoding/json"
	"html"
	"os"
	"strings"
	"testing"

	"rules_wasm_c/internal/wasmbin/assemble"
	"rules_wasm_c/test/fixture"
)

type parts []struct {
	Name, Library string
	Bytes         int
}

func (p parts) total() (bytes int) {
	for _, part := range p {
		bytes += part.Bytes
	}
	return bytes
}

func TestSizesAddUpAndKnowTheirLibraries(t *testing.T) {
	f := newFolder(t, nil)
	for _, path := range []string{built(pngDecoder), strings.TrimSuffix(built(pngDecoder), "wasm") + "named.wasm"} {
		var got struct{ Sections, Libraries, Functions parts }
		f.must(json.Unmarshal([]byte(f.exits(0, "wasmc size --json '"+path+"'")), &got))
		if size := int(fixture.Must(os.Stat(path)).Size()); got.Sections.total() != size {
			t.Errorf("the sections come to %d of %d bytes", got.Sections.total(), size)
		}
		// The code section also has its ID, its length and a count.
		if framing := got.Sections[0].Bytes - got.Functions.total(); framing < 3 || framing > 7 || got.Libraries.total() != got.Functions.total() {
			t.Errorf("code is %d bytes, functions %d and libraries %d", got.Sections[0].Bytes, got.Functions.total(), got.Libraries.total())
		}
		libraries := map[string]string{}
		for _, function := range got.Functions {
			libraries[function.Name] = function.Library
		}
		f.mentions(libraries["inflater_take"], "//components/kernels/zlib:")
		f.mentions(libraries["png_handle_PLTE"], "//third_party/libpng:") // It is static.
		f.mentions(libraries["arena_allocate"], "//wasm_rules/libs/arena:")
	}
	f.mentions(f.exits(0, `wasmc size -n 3 "$PNG"`), "%  data\n", "%  //components/kernels/zlib:zlib\n", "%  run_wave ", " more)\n")
}

func TestSizeSaysWhatItLacks(t *testing.T) {
	f := newFolder(t, files{"cut.wasm": echo()[:30], "stale.named.wasm": echo()})
	f.mentions(f.exits(0, `cp "$PNG" alone.wasm; wasmc size alone.wasm`), "%  function ", "Names come from alone.named.wasm", "+link_map")
	f.mentions(f.exits(0, `cp "${PNG%wasm}named.wasm" .; wasmc size png*`), "%  run_wave\n", "Libraries come from png-to-bmp-bgra32.map.json")
	f.mentions(f.exits(0, `cp "$PNG" stale.wasm; wasmc size stale.wasm`), "stale.named.wasm has other code")
	f.exits(1, "wasmc size cut.wasm", "cut.wasm: at byte")
	f.exits(2, "wasmc size alone.wasm stale.wasm --why f", "take one module")
}

func TestSizeComparesTwoBuilds(t *testing.T) {
	build := func(functions ...assemble.Function) []byte { return assemble.Module{Functions: functions}.Bytes() }
	nops := func(name string, count int) assemble.Function {
		return assemble.Function{Name: name, Code: strings.Repeat("\x01", count)}
	}
	f := newFolder(t, files{
		"old.wasm": build(nops("same", 5), nops("grows", 1), nops("gone", 2)),
		"new.wasm": build(nops("grows", 21), nops("same", 5), nops("born", 0)),
	})
	got := strings.Join(strings.Fields(f.exits(0, "wasmc size old.wasm new.wasm")), " ")
	f.mentions(got, "+18 old.wasm -> new.wasm", "Section 20 38 +18 code Old", "Function 4 24 +20 grows 5 0 -5 gone 0 3 +3 born Names")
}

func TestSizeSaysWhyASymbolWasLinked(t *testing.T) {
	f := newFolder(t, nil)
	f.mentions(f.exits(0, `wasmc size "$PNG" --why png_set_tRNS`), "-> png_handle_tRNS -> png_set_tRNS\n", "pngset.o of //third_party/libpng:libpng, linked for", "which is always linked")
	f.mentions(f.exits(0, `wasmc size "$PNG" --why block_tables`), "is no function of the module", "codes.o of")
	f.exits(1, `wasmc size "$PNG" --why deflate`, "has no symbol deflate")
}

func TestNamesStayText(t *testing.T) {
	const name = `"><script>alert(1)</script>&amp;`
	f := newFolder(t, files{"<b>.wasm": assemble.Module{Functions: []assemble.Function{{Name: name}, {Name: "\x1b[2J"}}, Custom: "<img src=x>"}.Bytes()})
	f.exits(0, "wasmc size *.wasm --html map.html")
	page := string(f.read("map.html"))
	f.mentions(html.UnescapeString(page), "<p>"+name+"<br>", `title="`+name+": 3 bytes", "custom <img src=x>")
	for _, unwanted := range []string{"<script", "<img", "<b>", "ZgotmplZ", "NaN", "href"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page has %s", unwanted)
		}
	}
	f.mentions(f.exits(0, "wasmc size *.wasm"), "\ufffd[2J")
}
