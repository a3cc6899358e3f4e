//go:build linux

package wasmc

import (
	"testing"

	"rules_wasm_c/internal/wasmbin/assemble"
	"rules_wasm_c/test/pictures"
)

func TestComplyPassesOurComponentsAndOthers(t *testing.T) {
	f := newFolder(t, files{"echo.wasm": echo(), "generator.wasm": echo(generator), "in": []byte("abc"), "in.bmp": pictures.BMP(cutout)})
	f.mentions(f.exits(0, `wasmc comply echo.wasm generator.wasm "$PNG"`), "generator.wasm\n  ok    keeps the static rules")
	f.exits(0, "wasmc comply --max-memory 64KiB echo.wasm -i in")
	f.exits(0, `wasmc comply "$WEBP" -i in.bmp`)
	f.mentions(f.exits(1, `wasmc comply "$WC" in absent echo.wasm`), "imports wasi_snapshot_preview1.", "in is not a WebAssembly", "no such file", "echo.wasm\n  ok")
	f.mentions(f.exits(1, `wasmc comply "$PNG" --max-memory 1MiB`), "over the limit of 1048576")
	f.mentions(f.exits(1, `wasmc comply "$PNG" -i in`), "the sample was rejected as malformed")
}

func TestEachCheckOfBehaviourCanFail(t *testing.T) {
	i32 := assemble.I32
	const countUp = "\x23\x00\x41\x01\x6a\x24\x00"
	for want, change := range map[string]func(*assemble.Module){
		"FAIL  loads":                  rendering("\x41\x00"),
		"on 0 bytes: render trapped":   rendering("\x00"),
		"has bits set that must be 0":  rendering(result(i32(-1<<31+1), i32(0))),
		"past its end":                 rendering(result(i32(-1<<31), i32(50))),
		"past its capacity":            rendering(result(i32(0), i32(201))),
		"is no slice of the input":     rendering(result(i32(1100), i32(1))),
		"which the component changed":  rendering(i32(1024) + i32(0) + "\x3a\x00\x00" + shortened),
		"a second render":              rendering(countUp + shortened),
		"set to 1 for one render":      rendering(shortened),
		"render(101) returned":         rendering(result(i32(1024), length)),
		"returns 1 for 0, but then 2":  func(m *assemble.Module) { m.Function("uniform_set_level").Code = "\x20\x00\x41\x01\x6a" },
		"UTF-8 text, which its output": func(m *assemble.Module) { m.Function("output_bytes_cap").Name = "output_utf8_cap" },
	} {
		f := newFolder(t, files{"a.wasm": echo(change), "in": []byte("abc\xff")})
		f.mentions(f.exits(1, "wasmc comply a.wasm -i in"), want)
	}
}

func TestComplyStopsARunawayModule(t *testing.T) {
	f := newFolder(t, files{"endless.wasm": echo(rendering(endless))})
	f.mentions(f.exits(1, "wasmc comply endless.wasm --timeout 20ms"), "FAIL  traps on a length above its capacity\n          the module did not finish in time")
}
