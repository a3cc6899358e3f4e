//go:build e2e

package e2e

import (
	"strings"
	"testing"
)

// Optimized for speed, each loop is vectorized and unrolled, and so far larger.
const twoLoops = `int data[4096];
int often(int n) { int sum = 0; for (int i = 0; i < n; ++i) sum += data[i] * i; return sum; }
void never(int n) { for (int i = 0; i < n; ++i) data[i] = data[i] / 7 + data[i] / 9 + i; }
`

func TestAProfileMakesWhatNeverRanSmall(t *testing.T) {
	s := newScratch(t, `cc_library(name = "loops", srcs = ["loops.c"], copts = ["-Werror"])
wasm_module(name = "plain", deps = [":loops"], exports = ["often", "never"])
wasm_module(name = "guided", deps = [":loops"], exports = ["often", "never"], profile = ":use")
wasm_module(name = "untuned", deps = [":loops"], exports = ["often", "never"], profile = ":use", reference = True, max_size = 1)
wasm_profile(name = "use", src = "use.proftext", cases = {":guided": [
    wasm_case(name = "one", call = "often", args = [4000]),
    wasm_case(name = "two", call = "often", args = [21]),
]})
wasm_profile(name = "failing", src = "use.proftext", cases = {":guided": [wasm_case(name = "wild", call = "often", args = [1 << 30])]})
`, files{"loops.c": twoLoops})
	mentions(t, s.fails("build", ":guided"), "use.proftext")
	s.passes("run", ":use.update")
	profile := s.read("use.proftext")
	mentions(t, profile, "\n2\n2\n4021\n", "\nnever\n")

	s.passes("build", ":plain", ":guided", ":untuned")
	guided := s.built("guided.wasm")
	if plain := s.built("plain.wasm"); len(guided) >= len(plain) || s.built("untuned.wasm") != plain {
		t.Errorf("%d bytes with the profile, %d without, and %d by the reference recipe", len(guided), len(plain), len(s.built("untuned.wasm")))
	}

	mentions(t, s.fails("run", ":failing.update"), "case wild", "out of bounds")
	if s.read("use.proftext") != profile {
		t.Error("a run that failed changed the profile")
	}

	s.write("use.proftext", strings.ReplaceAll(profile, "\n", "\r\n"))
	if s.passes("build", ":guided"); s.built("guided.wasm") != guided {
		t.Error("a profile with CRLF gives another module")
	}

	// A profile that is out of date is no error.
	s.write("loops.c", strings.Replace(twoLoops, "int sum = 0;", "int sum = 0; if (n > 4096) return 0;", 1)+"int fresh(void) { return 1; }")
	s.passes("build", ":guided")
}

func TestALibraryChoosesSpeedOrSizeWhateverItsModuleDoes(t *testing.T) {
	s := newScratch(t, `filegroup(name = "tree", srcs = ["loops.c"])
[wasm_sources(name = str(opt), tree = ":tree", srcs = ["loops.c"], roots = ["never"], opt = opt) for opt in (None, "size", "speed")]
[wasm_module(name = "{}_in_{}".format(library, opt), deps = [str(library)], exports = ["often", "never"], opt = opt)
 for library in (None, "size", "speed") for opt in ("size", "speed")]
`, files{"loops.c": twoLoops})
	s.passes("build", ":None_in_speed", ":None_in_size", ":size_in_speed", ":speed_in_size")
	for smaller, larger := range map[string]string{"size_in_speed": "None_in_speed", "None_in_size": "speed_in_size"} {
		if a, b := len(s.built(smaller+".wasm")), len(s.built(larger+".wasm")); 3*a > 2*b {
			t.Errorf("%s has %d bytes, and %s has %d", smaller, a, larger, b)
		}
	}
	s.passes("build", ":None_in_speed", ":size_in_speed", "--config=reference")
	if s.built("size_in_speed.wasm") != s.built("None_in_speed.wasm") {
		t.Error("the reference recipe kept a library's choice")
	}
}
