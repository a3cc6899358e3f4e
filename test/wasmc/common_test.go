//go:build linux

// Package wasmc runs the wasmc binary as a user does.
package wasmc

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"rules_wasm_c/internal/wasmbin/assemble"
	"rules_wasm_c/test/fixture"
)

func TestMain(m *testing.M) {
	cache := fixture.Must(os.MkdirTemp("", "cache"))
	defer os.RemoveAll(cache)
	os.Setenv("XDG_CACHE_HOME", cache)
	os.Setenv("TERM", "xterm")
	// A background job ignores Ctrl-C, and would pass that on. A handler is not passed on.
	if signal.Ignored(os.Interrupt) {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
	m.Run()
}

func built(name string) string {
	return fixture.Must(filepath.Abs(fixture.Must(fixture.Target(name).Wasm.Path())))
}

const pngDecoder = "png-to-bmp-bgra32"

func program() string { return fixture.Must(filepath.Abs(fixture.Path("wasmc"))) }

type files map[string][]byte

// folder is where a test runs wasmc.
type folder struct {
	*testing.T
	dir string
}

func newFolder(t *testing.T, content files) folder {
	f := folder{t, t.TempDir()}
	for name, data := range content {
		f.write(name, data)
	}
	return f
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name string, data []byte) {
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.must(os.WriteFile(f.path(name), data, 0o666))
}

func (f folder) read(name string) []byte {
	f.Helper()
	data, err := os.ReadFile(f.path(name))
	f.must(err)
	return data
}

func (f folder) has(name, want string) {
	f.Helper()
	if got := string(f.read(name)); got != want {
		f.Errorf("%s has %.80q; want %.80q", name, got, want)
	}
}

// list names the files under a folder, hidden ones included.
func (f folder) list(name string) (names []string) {
	fs.WalkDir(os.DirFS(f.path(name)), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, path)
		}
		return nil
	})
	return names
}

func (f folder) holds(name string, want ...string) {
	f.Helper()
	if got := f.list(name); !slices.Equal(got, want) {
		f.Errorf("%s holds %q; want %q", name, got, want)
	}
}

// shell prepares a line for sh, in which wasmc is on the PATH.
func (f folder) shell(line string) *exec.Cmd {
	command := exec.CommandContext(f.Context(), "sh", "-ec", line)
	command.Dir = f.dir
	command.Env = append(os.Environ(), "PATH="+filepath.Dir(program())+":"+os.Getenv("PATH"),
		"PNG="+built(pngDecoder), "WEBP="+built("bmp-bgra32-to-webp-lossy"), "WC="+built("wc"), "REACH="+built("reach"))
	return command
}

// exits runs a line, and checks its exit code and what it says on standard error. It returns standard output.
func (f folder) exits(code int, line string, messages ...string) string {
	f.Helper()
	var stdout, stderr bytes.Buffer
	command := f.shell(line)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState.ExitCode() != code {
		f.Fatalf("%s gave %v; want exit code %d\n%.2000s%s", line, err, code, &stdout, &stderr)
	}
	f.mentions(stderr.String(), messages...)
	if len(messages) == 0 && stderr.Len() > 0 {
		f.Errorf("%s said: %s", line, &stderr)
	}
	return stdout.String()
}

func (f folder) prints(line, want string) {
	f.Helper()
	if got := f.exits(0, line); got != want {
		f.Errorf("%s printed %q; want %q", line, got, want)
	}
}

func (f folder) mentions(text string, wanted ...string) {
	f.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			f.Errorf("%q is not in:\n%.4000s", want, text)
		}
	}
}

// onTerminal runs a line with a new pseudo-terminal as all three streams, and returns what that shows.
func (f folder) onTerminal(code int, line string) string {
	f.Helper()
	screen := fixture.Must(os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0))
	defer screen.Close()
	var number uint32
	for _, request := range []uintptr{syscall.TIOCSPTLCK, syscall.TIOCGPTN} {
		if _, _, errno := syscall.Syscall(syscall.SYS_IOCTL, screen.Fd(), request, uintptr(unsafe.Pointer(&number))); errno != 0 {
			f.Fatal(errno)
		}
	}
	terminal := fixture.Must(os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0))
	command := f.shell(line)
	command.Stdin, command.Stdout, command.Stderr = terminal, terminal, terminal
	f.must(command.Start())
	terminal.Close()
	shown, _ := io.ReadAll(screen) // It ends with an error when the other side closes.
	if err := command.Wait(); command.ProcessState.ExitCode() != code {
		f.Fatalf("%s gave %v; want exit code %d\n%s", line, err, code, shown)
	}
	return string(shown)
}

// The parts of a component's code.
const (
	endless = "\x03\x40\x0c\x00\x0b\x00"
	// Traps if the length is above 100.
	lengthCheck = "\x20\x00\x41\xe4\x00\x4b\x04\x40\x00\x0b"
	length      = "\x20\x00"
)

// result makes render's result of code for its two halves.
func result(high, low string) string { return high + "\xad\x42\x20\x86" + low + "\xad\x84" }

// echo keeps the contract. It gives its input back, less as many bytes as the uniform `level` says.
func echo(changes ...func(*assemble.Module)) []byte {
	m := assemble.Component()
	m.Globals = []string{"\x7f\x01\x41\x00\x0b"}
	m.Function("uniform_set_level").Code = "\x20\x00\x24\x00\x20\x00"
	m.Function("render").Code = lengthCheck + shortened + "\x41\x00\x24\x00"
	for _, change := range changes {
		change(&m)
	}
	return m.Bytes()
}

// select(length - level, 0, length > level)
var shortened = result(assemble.I32(1024), "\x20\x00\x23\x00\x6b\x41\x00\x20\x00\x23\x00\x4b\x1b")

func rendering(code string) func(*assemble.Module) {
	return func(m *assemble.Module) { m.Function("render").Code = code }
}

func generator(m *assemble.Module) {
	m.Functions = slices.DeleteFunc(m.Functions, func(f assemble.Function) bool { return strings.HasPrefix(f.Name, "input_") })
	m.Function("render").Code = result(assemble.I32(16), assemble.I32(3))
}
