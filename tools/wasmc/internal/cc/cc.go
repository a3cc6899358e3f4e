// Package cc is `wasmc cc`.
package cc

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental/sysfs"

	"rules_wasm_c/tools/internal/clangjobs"
	"rules_wasm_c/tools/internal/llvm"
	"rules_wasm_c/tools/internal/wasi"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

// Command describes it.
var Command = cli.Command{
	Name:    "cc",
	Summary: "Compile and link C into a WASI command",
	Forms:   []string{"[CLANG OPTION]... FILE... [-o OUT.wasm]"},
	Details: `This is clang with wasi-libc; 'wasmc cc -help' lists its options. The first use
fetches it with npm, or from the file or URL in ` + originVariable + `.`,
	Verbatim: true,
	Define:   func(*pflag.FlagSet) cli.Action { return compile },
}

// Those that clang reads. PATH is not among them, or clang would look for a wasm-opt to start.
var variables = []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "SOURCE_DATE_EPOCH"}

// The stack of a Linux program. It lies first, so that overflow traps. A later flag of the user's wins.
var linkerDefaults = []string{"--stack-first", "-z", "stack-size=8388608"}

func compile(ctx context.Context, arguments []string) error {
	if len(arguments) == 0 {
		return cli.Usage("name a file to compile")
	}
	cache, err := llvm.CacheFolder()
	if err != nil {
		return err
	}
	installed, err := install(ctx, cache)
	if err != nil {
		return err
	}
	machineCode, err := llvm.MachineCode(ctx, installed.module(), func() { say("compiling the compiler for this machine, once") })
	if err != nil {
		return fmt.Errorf("%w. Delete %s", err, cache)
	}
	scratch, err := cli.Scratch("")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	guest, err := userGuest(scratch)
	if err != nil {
		return err
	}
	programs, err := llvm.Load(ctx, machineCode, guest)
	if err != nil {
		return fmt.Errorf("%w. Delete %s", err, cache)
	}

	defaults := []string{"--sysroot=" + installed.sysroot(), "-resource-dir=" + installed.sysroot()}
	if cli.IsTerminal(os.Stderr) && os.Getenv("NO_COLOR") == "" {
		defaults = append(defaults, "-fcolor-diagnostics")
	}
	err = programs.Clang(ctx, slices.Concat(defaults, arguments), func(ctx context.Context, job []string) error {
		if err := checkOutput(job, arguments); err != nil {
			return err
		}
		if job[0] == "clang" {
			return programs.Run(ctx, job)
		}
		return link(ctx, programs, job, scratch)
	})
	if code := llvm.ExitCode(0); errors.As(err, &code) {
		return cli.ExitCode(code)
	}
	return err
}

// checkOutput refuses to write over a file that the user gave as input, as clang would.
func checkOutput(job clangjobs.Job, arguments []string) error {
	_, output := job.CutOutput()
	if output == "" || output == cli.Standard {
		return nil
	}
	inputs, _ := clangjobs.Job(arguments).CutOutput()
	return cli.CheckOutputs(inputs, output)
}

// link writes the output whole or not at all. wasm-ld would delete the old one first.
func link(ctx context.Context, programs *llvm.LLVM, job clangjobs.Job, scratch string) error {
	job, output := job.CutOutput()
	// The name section records the output's base name.
	linked := filepath.Join(scratch, filepath.Base(output))
	if err := programs.Run(ctx, slices.Concat(job[:1], linkerDefaults, job[1:], []string{"-o", linked})); err != nil {
		return err
	}
	module, err := os.ReadFile(linked)
	if errors.Is(err, os.ErrNotExist) {
		return nil // A question, such as -Wl,--version.
	} else if err != nil {
		return err
	}
	return cli.Write(output, module)
}

// userGuest sees the files that the user does, by the same paths.
func userGuest(scratch string) (llvm.Guest, error) {
	cwd, err := os.Getwd()
	if err == nil {
		// wazero resolves ".." by the text of a path.
		cwd, err = filepath.EvalSymlinks(cwd)
	}
	system := wazero.NewModuleConfig().WithFSConfig(wazero.NewFSConfig().(sysfs.FSConfig).WithSysFSMount(wasi.Files("/"), "/")).
		WithStdin(os.Stdin).WithStdout(os.Stdout).WithSysWalltime().WithSysNanotime().WithRandSource(rand.Reader).WithEnv("TMPDIR", scratch)
	for _, name := range variables {
		if value, ok := os.LookupEnv(name); ok {
			system = system.WithEnv(name, value)
		}
	}
	return llvm.Guest{System: system, Stderr: os.Stderr, Cwd: cwd}, err
}

func say(format string, arguments ...any) {
	fmt.Fprintf(os.Stderr, "wasmc: "+format+"\n", arguments...)
}
