// Package native tests the programs of wasm_native_binary. src/ has the tests of the libraries.
package native

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rules_wasm_c/test/fixture"
)

func program(name string, arguments ...string) *exec.Cmd {
	return exec.Command(fixture.Must(filepath.Abs(fixture.Path(name))), arguments...)
}

type outcome struct {
	code           int
	stdout, stderr string
}

func run(t *testing.T, command *exec.Cmd, input string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	if command.Stdout == nil {
		command.Stdout = &stdout
	}
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// is needs the same code and output, and a part of the messages.
func (got outcome) is(t *testing.T, want outcome) {
	t.Helper()
	if got.code != want.code || got.stdout != want.stdout || !strings.Contains(got.stderr, want.stderr) || (got.stderr == "") != (want.stderr == "") {
		t.Errorf("got %#v; want %#v", got, want)
	}
}

func TestCommandLines(t *testing.T) {
	for _, c := range []struct {
		line, input string // the line's parts are apart by |
		want        outcome
	}{
		{"shout-native", "hi", outcome{0, "HI!", ""}},
		{"shout-native|-u|marks=-7|-u|loudness=9.5", "a", outcome{0, "A!!", ""}},
		{"shout-native|-u|marks=0x2", "", outcome{0, "!!", ""}},
		{"shout-native", "r2", outcome{1, "", "shout-native: rejected as digit at byte 1: digits cannot be shouted"}},
		{"shout-native", strings.Repeat("a", 17), outcome{1, "", "is 17 bytes, but the component takes at most 16"}},
		{"shout-native", strings.Repeat("a", 200000), outcome{1, "", "is 200000 bytes"}},
		{"shout-native", "\xff", outcome{1, "", "not UTF-8"}},
		{"shout-native|-u|mark=1", "", outcome{2, "", `no uniform "mark"; --help`}},
		{"shout-native|-u|marks=1.5", "", outcome{2, "", `"1.5" is not a value of type i64`}},
		{"shout-native|-u|loudness=1e39", "", outcome{2, "", "type f32"}},
		{"shout-native|-u", "", outcome{2, "", "KEY=VALUE"}},
		{"shout-native|file", "", outcome{2, "", "standard input"}},
		{"shout-native|--help", "", outcome{0, "usage: shout-native [-u KEY=VALUE]... <INPUT >OUTPUT\n" +
			"  -u loudness: f32 from 0 to 1.5; by default 0\n  -u marks: i64 from -1 to 3; by default 1\n", ""}},
		{"generator-native", "ignored", outcome{0, "*", ""}},
		{"awkward-native|-u|class=1", "", outcome{70, "", "trap: unreachable"}},

		{"numbers_program|divide|-9000000000|3", "", outcome{0, "-3000000000\n", ""}},
		{"numbers_program|half|4.450147717014403e-308", "", outcome{0, "2.2250738585072014e-308\n", ""}},
		{"numbers_program|tenth|9", "", outcome{0, "0.899999976\n", ""}},
		{`numbers_program|100%s "odd"|010`, "", outcome{0, "10\n", ""}},
		{`numbers_program|100%s "odd"|4294967296`, "", outcome{2, "", "from 0 to 4294967295"}},
		{`numbers_program|100%s "odd"|-1`, "", outcome{2, "", "from 0 to 4294967295"}},
		{"numbers_program|divide|1|0", "", outcome{70, "", "division by zero"}},
		{"numbers_program|divide|1", "", outcome{2, "", "(i64, i64) -> (i64), so it takes 2 arguments, not 1"}},
		{"numbers_program|absent", "", outcome{2, "", `no export "absent"`}},
		{"numbers_program", "", outcome{2, "", `  100%s "odd" (i32) -> (i32)`}},

		{"seven_program", "", outcome{7, "", ""}},
	} {
		t.Run(c.line, func(t *testing.T) {
			parts := strings.Split(c.line, "|")
			run(t, program(parts[0], parts[1:]...), c.input).is(t, c.want)
		})
	}
}

func TestOutputThatCannotBeWrittenIsAnError(t *testing.T) {
	command := program("shout-native")
	command.Stdout = fixture.Must(os.Open(os.DevNull))
	run(t, command, "a").is(t, outcome{1, "", "cannot write the output"})
}

func TestBinaryOutputIsNotSentToATerminal(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip(err)
	}
	defer terminal.Close()
	command := program("generator-native")
	command.Stdout = terminal
	run(t, command, "").is(t, outcome{2, "", "the output is binary"})
}

func TestTooLittleAddressSpaceIsAnError(t *testing.T) {
	limited := func(name string) outcome {
		return run(t, exec.Command("sh", "-c", `ulimit -v 1000000 && exec "$0"`, program(name).Path), "")
	}
	limited("seven_program").is(t, outcome{1, "", "ulimit -v"})
	limited("seven_checked").is(t, outcome{7, "", ""})
}

// The same program and results as //test/libs:system_test, which runs it in wazero.
func TestAWASICommand(t *testing.T) {
	command := program("system_program", "wide world")
	command.Dir, command.Env = t.TempDir(), []string{"GREETING=Hello"}
	if err := os.WriteFile(filepath.Join(command.Dir, "log"), []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	run(t, command, "").is(t, outcome{7, "Hello, wide world\nat exit, with no newline", ""})
	for name, want := range map[string]string{"log": "old More", "unclosed": "flushed at exit"} {
		if got, err := os.ReadFile(filepath.Join(command.Dir, name)); string(got) != want {
			t.Errorf("%s has %q (%v); want %q", name, got, err, want)
		}
	}
}

func TestASmallModuleGivesASmallProgramThatNeedsOnlyLibc(t *testing.T) {
	for _, name := range []string{"seven_program", "numbers_program", "shout-native"} {
		size := fixture.Must(os.Stat(fixture.Path(name))).Size()
		libraries := fixture.Must(fixture.Must(elf.Open(fixture.Path(name))).ImportedLibraries())
		t.Logf("%s: %d bytes", name, size)
		// Before glibc 2.34, threads are a library apart.
		others := slices.DeleteFunc(libraries, func(library string) bool { return library == "libc.so.6" || library == "libpthread.so.0" })
		if size > 22900 || len(others) > 0 {
			t.Errorf("%s has %d bytes, and needs %q", name, size, others)
		}
	}
}

// edgyVector has lanes of one width, most of them at the edge of some range.
func edgyVector(random *rand.Rand, kind int) (vector []byte) {
	floats := []float64{0, 0.5, 1.5, 2.5, 0.49999997, 1 << 23, 1<<31 - 1, 1 << 31, 1<<31 + 256, 1<<32 - 1, 1 << 32, 1 << 52, 1 << 63, 1e-40, 1e-310, 1e39,
		math.Inf(1), math.NaN(), random.Float64() * 1000}
	for len(vector) < 16 {
		float := math.Copysign(floats[random.IntN(len(floats))], random.Float64()-0.5)
		switch kind {
		case 4:
			vector = binary.LittleEndian.AppendUint32(vector, math.Float32bits(float32(float)))
		case 5:
			vector = binary.LittleEndian.AppendUint64(vector, math.Float64bits(float))
		default:
			top := uint64(1) << (8<<kind - 1)
			edges := []uint64{0, 1, top - 1, top, top + 1, math.MaxUint64, random.Uint64N(40), random.Uint64()}
			vector = append(vector, binary.LittleEndian.AppendUint64(nil, edges[random.IntN(len(edges))])[:1<<kind]...)
		}
	}
	return vector
}

func TestInstructionsGiveWazerosResults(t *testing.T) {
	const pairs = 900
	random := rand.New(rand.NewPCG(1, 2))
	var input []byte
	for i := range 2 * pairs {
		input = append(input, edgyVector(random, i/2%6)...)
	}
	want := bytes.Split(fixture.New(t, "instructions").Output(input, nil), []byte("\n"))
	got := strings.Split(run(t, program("instructions-native"), string(input)).stdout, "\n")
	if len(got) != len(want) || len(want) < 200*pairs {
		t.Fatalf("got %d lines; want %d", len(got), len(want))
	}
	reported := map[string]bool{}
	for i, line := range got {
		if name, _, _ := strings.Cut(line, " "); line != string(want[i]) && !reported[name] {
			reported[name] = true
			operands := input[i/(len(want)/pairs)*32:]
			t.Errorf("of %x and %x:\n got %s\nwant %s", operands[:16], operands[16:32], line, want[i])
		}
	}
}
