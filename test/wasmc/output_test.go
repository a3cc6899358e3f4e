//go:build linux

package wasmc

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"rules_wasm_c/internal/wasmbin/assemble"
	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/pictures"
)

func TestNoAliasOfAnInputIsWritten(t *testing.T) {
	picture := pictures.PNG(pictures.Scene(4, 4))
	f := newFolder(t, files{"in": picture, "echo.wasm": echo(), "folder/keep": nil})
	f.exits(0, "ln in hard; ln -s in soft; ln -s . here")
	for _, output := range []string{"-o in", "-o ./in", `-o "$PWD/in"`, "-o folder/../in", "-o absent/../in", "-o hard", "-o soft", "-o here/in", ">>in", "-o /dev/stdout >>in"} {
		f.exits(2, "wasmc run echo.wasm -i in "+output, "is the same file as in")
		f.exits(2, "wasmc run echo.wasm <in "+output, "is the same file as standard input")
		f.exits(2, "wasmc convert soft --to bmp "+output, "is the same file as soft")
	}
	f.exits(2, "wasmc run echo.wasm -i in -o echo.wasm", "is the same file")
	f.exits(2, "wasmc size echo.wasm --html here/echo.wasm", "is the same file")
	f.has("in", string(picture))
	f.has("echo.wasm", string(echo()))
}

func TestOutputIsReplacedWholeOrNotAtAll(t *testing.T) {
	f := newFolder(t, files{"echo.wasm": echo(), "trap.wasm": echo(rendering("\x00")), "in": []byte("new"), "to/out": []byte("old")})
	f.exits(0, "chmod 600 to/out; ln to/out before; ln -s to/out link")
	f.exits(1, "wasmc run trap.wasm -i in -o link", "trapped")
	f.exits(1, "ulimit -f 0; wasmc run echo.wasm -i in -o link", "cannot write link: file too large")
	f.has("to/out", "old")

	f.exits(0, "wasmc run echo.wasm -i in -o link")
	f.has("to/out", "new")
	f.has("before", "old") // Whoever had it open never sees a part.
	f.holds("to", "out")
	if mode := fixture.Must(os.Stat(f.path("to/out"))).Mode(); mode != 0o600 {
		t.Errorf("the mode is %v", mode)
	}
}

func TestAPipeIsWrittenAndNotReplaced(t *testing.T) {
	f := newFolder(t, files{"echo.wasm": echo(), "in": []byte("new"), "log": []byte("old ")})
	f.prints("mkfifo pipe; cat pipe & wasmc run echo.wasm -i in -o pipe; test -p pipe; wait", "new")
	f.exits(0, "wasmc run echo.wasm -i in -o /dev/stdout >>log")
	f.has("log", "old new")
}

func TestCtrlCEndsARenderAndKeepsTheOldOutput(t *testing.T) {
	f := newFolder(t, files{"endless.wasm": echo(rendering(endless)), "to/out": []byte("old")})
	f.must(syscall.Mkfifo(f.path("in"), 0o666))
	command := f.shell("exec wasmc run endless.wasm -i in -o to/out")
	f.must(command.Start())
	f.write("in", []byte("a")) // It returns once wasmc is reading.
	f.must(command.Process.Signal(os.Interrupt))
	if err := command.Wait(); command.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGINT {
		t.Errorf("got %v; want the signal to end it", err)
	}
	f.holds("to", "out")
	f.has("to/out", "old")
}

func TestCtrlCDuringAWriteLeavesNoPartialFile(t *testing.T) {
	const size = 32 << 20
	f := newFolder(t, files{"large.wasm": echo(generator, func(m *assemble.Module) {
		m.Memories[0] = "\x01\x80\x04\x80\x04"
		m.Function("output_bytes_cap").Code = assemble.I32(size)
		m.Function("render").Code = result(assemble.I32(0), assemble.I32(size))
	})})
	command := f.shell("exec wasmc run large.wasm -o to/out")
	f.must(command.Start())
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for len(f.list("to")) == 0 && len(ended) == 0 {
	}
	command.Process.Signal(os.Interrupt)
	<-ended
	f.holds("to", "out")
	if got := len(f.read("to/out")); got != size {
		t.Errorf("it has %d bytes", got)
	}
}

func TestOnlyTextGoesToATerminal(t *testing.T) {
	f := newFolder(t, files{"echo.wasm": echo(), "text": []byte("héllo"), "escape": []byte("\x1b[2J"), "in.png": pictures.PNG(pictures.Scene(4, 4))})
	f.mentions(f.onTerminal(0, "wasmc run echo.wasm -i text"), "héllo")
	for _, line := range []string{`run "$PNG" -i in.png`, "run echo.wasm -i escape", "run echo.wasm -i escape -o /dev/stderr >text", "convert in.png --to bmp"} {
		shown := f.onTerminal(2, "wasmc "+line)
		if f.mentions(shown, "would go to a terminal"); strings.ContainsAny(shown, "\x00\x1b") {
			t.Errorf("%s showed %q", line, shown)
		}
	}
	f.mentions(f.onTerminal(2, `wasmc run "$PNG" -o out`), "standard input is a terminal")
}
