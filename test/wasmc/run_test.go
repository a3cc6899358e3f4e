//go:build linux

package wasmc

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"rules_wasm_c/internal/wasmbin/assemble"
	"rules_wasm_c/test/pictures"
)

func TestRunTakesFilesPipesAndOptionsInAnyOrder(t *testing.T) {
	f := newFolder(t, files{"echo.wasm": echo(), "generator.wasm": echo(generator), "in": []byte("abcdef"), "-dash.wasm": echo()})
	f.prints("wasmc run echo.wasm <in", "abcdef")
	f.prints("cat in | wasmc run echo.wasm -i - -o -", "abcdef")
	f.prints("wasmc run -u level=1 --input=in echo.wasm", "abcde")
	f.prints("wasmc run echo.wasm -u level=0x1 echo.wasm echo.wasm -i in --uniform level=2", "abc")
	f.prints("wasmc run -i in -- -dash.wasm", "abcdef")
	f.prints("wasmc run generator.wasm echo.wasm", "a/b")
	f.prints("wasmc run -o new/out echo.wasm -i in", "")
	f.has("new/out", "abcdef")
}

func TestRunNamesWhatIsWrong(t *testing.T) {
	f := newFolder(t, files{
		"echo.wasm": echo(), "generator.wasm": echo(generator), "trap.wasm": echo(rendering("\x00")), "cut.wasm": echo()[:40],
		"in": []byte("abc"), "cut.png": pictures.PNG(pictures.Scene(9, 9))[:60],
	})
	f.exits(2, "wasmc run echo.wasm -u level", "KEY=VALUE")
	f.exits(2, "wasmc run echo.wasm -u levl=1", `no uniform "levl"; it has [level]`)
	f.exits(2, "wasmc run echo.wasm -u level=-1", `"-1" is not a value`)
	f.exits(2, `cp "$WEBP" alone.wasm; wasmc run alone.wasm -u method=99`, "method is 99. Give a number from 0 to 6")
	f.exits(2, "wasmc run generator.wasm -i in", "takes no input")
	f.exits(2, `wasmc run "$PNG" "$PNG" -i cut.png`, "it takes image/png, but png-to-bmp-bgra32 gives image/bmp")
	f.exits(2, "wasmc run echo.wasm -o .", "is a folder")
	f.exits(1, "wasmc run absent.wasm", "absent.wasm: no such file")
	f.exits(1, "wasmc run cut.wasm", "cut: ")
	f.exits(1, "wasmc run echo.wasm in", "in is not a WebAssembly module", "-i")
	f.exits(1, "wasmc run echo.wasm -i absent", "absent: no such file")
	f.exits(1, "wasmc run echo.wasm trap.wasm -i in", "trap: render trapped")
	f.exits(1, `wasmc run "$PNG" -i cut.png`, "png-to-bmp-bgra32: rejected as malformed")
	f.exits(1, `cp "$PNG" alone.wasm; wasmc run alone.wasm -i cut.png`, "alone: rejected with mode 0")
}

// Reported in kleisauke/wasm-vips#106.
func TestInputPastTheCapacityIsRefusedWithBothSizes(t *testing.T) {
	f := newFolder(t, files{"echo.wasm": echo(), "full": make([]byte, 100), "over": make([]byte, 101), "huge": []byte("\x89PNG")})
	f.prints("wasmc run echo.wasm -i full", string(make([]byte, 100)))
	f.exits(1, "wasmc run echo.wasm -i over", "is 101 bytes, but the component takes at most 100")
	f.exits(1, "yes | wasmc run echo.wasm", "is 101 bytes or more, but the component takes at most 100")

	// This sparse file is too large to have been copied.
	f.must(os.Truncate(f.path("huge"), 1<<40))
	f.exits(1, "wasmc run echo.wasm <huge", "is 1099511627776 bytes, but the component takes at most 100")
	f.exits(1, "wasmc convert huge -o out.webp", "huge: the input is 1099511627776 bytes, but the component takes at most")
}

func TestRunProfilesByFunction(t *testing.T) {
	f := newFolder(t, files{"in.png": pictures.PNG(pictures.Scene(1500, 1000)), "text": bytes.Repeat([]byte("some words\n"), 2e6)})
	f.exits(0, `wasmc run "$PNG" -i in.png -o plain; wasmc run "$PNG" -i in.png -o profiled --profile; cmp plain profiled`, " samples\n", " ms  ", "take_listed_steps")
	f.exits(0, `wasmc run "$WC" --profile <text`, " ms  ")

	// The time after a call returns is the caller's.
	module := assemble.Component()
	module.Function("render").Code = "\x03\x40\x10\x01\x1a\x03\x40\x0c\x00\x0b\x0b\x00"
	f.write("caller.wasm", module.Bytes())
	f.exits(1, "wasmc run caller.wasm --profile --timeout 100ms </dev/null", "100.0% ", " ms  render\n")
}

func TestRunStopsARunawayModule(t *testing.T) {
	f := newFolder(t, files{"endless.wasm": echo(rendering(endless))})
	f.exits(1, "wasmc run endless.wasm --timeout 50ms -o out", "did not finish in time", "50ms")
	f.holds(".", "endless.wasm")
}

func TestRunKeepsCompiledCodeInTheUsersCache(t *testing.T) {
	f := newFolder(t, files{"echo.wasm": echo()})
	f.prints(`echo a | XDG_CACHE_HOME="$PWD/cache" wasmc run echo.wasm`, "a\n")
	names := f.list("cache")
	for _, name := range names {
		if !strings.HasPrefix(name, "wasmc/wazero-v") {
			t.Errorf("%s is not kept by wazero's version", name)
		}
		f.must(os.Truncate(f.path("cache/"+name), 40))
	}
	f.prints(`echo a | XDG_CACHE_HOME="$PWD/cache" wasmc run echo.wasm`, "a\n")
	if len(names) == 0 || len(f.read("cache/"+names[0])) == 40 {
		t.Errorf("%q were not made again", names)
	}
	// A cache that cannot be made is no error.
	f.prints(`echo a | XDG_CACHE_HOME="$PWD/echo.wasm" wasmc run echo.wasm`, "a\n")
}

func TestRunAWASICommand(t *testing.T) {
	f := newFolder(t, files{"a b": []byte("one two\n"), "-n": bytes.Repeat([]byte("\n"), 3)})
	f.prints(`wasmc run "$WC" "a b" -- -n`, "1 2 8 a b\n3 0 3 -n\n")
	f.prints(`wasmc run "$WC" -i "a b" -o out`, "")
	f.exits(1, `wasmc run "$WC" -o out "a b" absent`, "absent: No such file")
	f.has("out", "1 2 8 -\n")
	f.exits(2, `wasmc run "$WC" -u a=1`, "no uniforms")
}
