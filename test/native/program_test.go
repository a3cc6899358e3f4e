// Package native tests the programs of wasm_native_binary. src/ has the tests of the libraries.
package native

import (
	"debug/elf"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/vectors"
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
		{"shout-native|-u|marks=-1|-u|loudness=1.5", "a", outcome{0, "A!!", ""}},
		{"shout-native|-u|marks=4", "a", outcome{2, "", "marks is out of range: it is an i64 from -1 to 3"}},
		{"shout-native|-u|loudness=nan", "a", outcome{2, "", "loudness is out of range: it is an f32 from 0 to 1.5"}},
		{"awkward-native|-u|class=2", "", outcome{2, "", "class is out of range: it is an i32 from 0 to 1"}},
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

		{"traps_program|recurse|1000", "", outcome{70, "", "stack overflow; raise the module's `stack`"}},
		{"traps_program|huge_frame|0", "", outcome{70, "", "stack overflow"}},
		{"traps_program|variable_frame|20000", "", outcome{70, "", "stack overflow"}},
		{"traps_program|read_with_room|48|0", "", outcome{70, "", "stack overflow"}},
		{"traps_program|read_with_room|64|0xfffffff0", "", outcome{70, "", "trap: an access outside memory\n"}},
		{"traps_program|nest|0xffffffff", "", outcome{70, "", "call stack exhausted, which `stack` does not change"}},
		{"traps_program|call|1", "", outcome{70, "", "or of another type, in apply\n"}},
		{"traps_program|call|2", "", outcome{0, "5\n", ""}},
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

func TestEntropyClocksAndSleepAreReal(t *testing.T) {
	ask := func(name string) uint64 {
		number, _, _ := strings.Cut(run(t, program("calls_program", name), "").stdout, " ")
		return fixture.Must(strconv.ParseUint(number, 10, 64))
	}
	if first, second := ask("entropy"), ask("entropy"); first == second {
		t.Errorf("two processes got the key %x", first)
	}
	start := time.Now()
	if now := time.Unix(0, int64(ask("time"))); now.Sub(start).Abs() > time.Minute {
		t.Errorf("the time is %v; want %v", now, start)
	}
	for _, name := range []string{"sleep", "wait"} {
		if slept := time.Duration(ask(name)); slept < 50*time.Millisecond || slept > time.Since(start) {
			t.Errorf("a %s of 50 ms took %v by its own clock, and %v by ours", name, slept, time.Since(start))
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

func TestInstructionsGiveWazerosResults(t *testing.T) {
	input := vectors.Input()
	want := fixture.New(t, "instructions").Output(input, nil)
	vectors.Compare(t, run(t, program("instructions-native"), string(input)).stdout, string(want), 200)
}
