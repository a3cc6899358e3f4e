package precompiled

import (
	"bytes"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/internal/wasmbin/assemble"
	"rules_wasm_c/internal/wazeroversion"
)

// Its export f(n) gives n % 10 + 2 * host.get(), through the table and then a function that the outline drops.
const module = "\x00asm\x01\x00\x00\x00" +
	"\x01\x0a\x02\x60\x00\x01\x7f\x60\x01\x7f\x01\x7f" +
	"\x02\x0c\x01\x04host\x03get\x00\x00" +
	"\x03\x04\x03\x00\x00\x01" +
	"\x04\x04\x01\x70\x00\x03" +
	"\x07\x05\x01\x01f\x00\x03" +
	"\x09\x08\x01\x00\x41\x01\x0b\x02\x00\x02" +
	"\x0a\x1c\x03" +
	"\x04\x00\x10\x00\x0b" +
	"\x07\x00\x10\x01\x41\x02\x6c\x0b" +
	"\x0d\x00\x20\x00\x41\x0a\x70\x41\x02\x11\x00\x00\x6a\x0b"

func TestMain(m *testing.M) {
	if wazeroversion.Release() == "" { // The go command gives a test no versions.
		canMapCode = func() bool { return true }
	}
	if !canMapCode() {
		log.Fatal("this is another wazero. Check wazero.go against it, and set knownWazero")
	}
	m.Run()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(t testing.TB) (path string, content []byte) {
	path = filepath.Join(t.TempDir(), "a b", imageFile)
	must(t, Write(t.Context(), []byte(module), filepath.Dir(path)))
	content, err := os.ReadFile(path)
	must(t, err)
	return path, content
}

func TestTheRealCodeRunsUnderItsOutline(t *testing.T) {
	path, content := written(t)
	file, err := decodeImage(content)
	must(t, err)
	outline, err := wasmbin.Parse(file.outline)
	must(t, err)
	if len(outline.Functions) != 3 {
		t.Errorf("the outline has %d of the 4 functions; want 3", len(outline.Functions))
	}
	runs(t, filepath.Dir(path))

	// wazero's finalizer would panic at code that it has not mapped itself.
	for range 5 {
		runtime.GC()
		time.Sleep(10 * time.Millisecond)
	}
}

func TestAWrongFileIsRefused(t *testing.T) {
	path, content := written(t)
	foreign := bytes.Clone(content)
	foreign[len(foreign)-1]++
	for _, wrong := range []struct {
		content []byte
		message string
	}{{nil, "damaged"}, {content[:9], "damaged"}, {content[1:], "damaged"}, {foreign, "another processor"}} {
		must(t, os.Remove(path))
		must(t, os.WriteFile(path, wrong.content, 0o666))
		if _, _, err := Load(t.Context(), filepath.Dir(path)); err == nil || !strings.Contains(err.Error(), wrong.message) {
			t.Errorf("%d bytes gave %v; want %q", len(wrong.content), err, wrong.message)
		}
	}
}

func runs(t *testing.T, folder string) {
	engine, compiled, err := Load(t.Context(), folder)
	must(t, err)
	_, err = engine.NewHostModuleBuilder("host").NewFunctionBuilder().WithFunc(func() uint32 { return 20 }).Export("get").Instantiate(t.Context())
	must(t, err)
	instance, err := engine.InstantiateModule(t.Context(), compiled, wazero.NewModuleConfig())
	must(t, err)
	if results, err := instance.ExportedFunction("f").Call(t.Context(), 72); err != nil || results[0] != 42 {
		t.Errorf("got %v, %v", results, err)
	}
}

// Only a run on arm64 can fail.
func TestARemainderIsRightWhenRegistersRunOut(t *testing.T) {
	folder := t.TempDir()
	must(t, Write(t.Context(), assemble.CrowdedRemainder().Bytes(), folder))
	engine, compiled, err := Load(t.Context(), folder)
	must(t, err)
	instance, err := engine.InstantiateModule(t.Context(), compiled, wazero.NewModuleConfig())
	must(t, err)
	if got, err := instance.ExportedFunction("f").Call(t.Context(), 47, 10); err != nil || got[0] != 7 {
		t.Errorf("47 %% 10 gave %v, %v", got, err)
	}
}

func TestAnotherWazeroTakesItsPublicWay(t *testing.T) {
	known, _ := Machine()
	defer func(was func() bool) { canMapCode = was }(canMapCode)
	canMapCode = func() bool { return false }
	folder := t.TempDir()
	must(t, Write(t.Context(), []byte(module), folder))
	runs(t, folder)
	other, err := Machine()
	if _, absent := os.Stat(filepath.Join(folder, imageFile)); absent == nil || err != nil || other == known {
		t.Errorf("it wrote an image, or its folder is %s too (%v)", other, err)
	}
}

func FuzzDecodeImage(f *testing.F) {
	f.Add((&image{code: []byte("code"), offsets: []int{0, 3}, outline: []byte("outline")}).encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if decoded, err := decodeImage(data); err == nil && !bytes.Equal(decoded.encode(), data) {
			t.Errorf("%q is encoded as %q", data, decoded.encode())
		}
	})
}
