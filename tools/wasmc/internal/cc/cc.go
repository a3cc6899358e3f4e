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

	"rules_wasm_c/internal/llvm"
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

func compile(ctx context.Context, arguments []string) error {
	if len(arguments) == 0 {
		return cli.Usage("name a file to compile")
	}
	cache, err := llvm.CacheFolder()
	if err != nil {
		return err
	}
	installed := installation(filepath.Join(cache, "package"))
	if err := llvm.Provide(string(installed), func() error { return installed.create(ctx) }); err != nil {
		return err
	}
	machineCode, err := llvm.MachineCode(ctx, cache, installed.module(), func() { say("compiling the compiler for this machine, once; that takes up to a minute") })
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
	err = programs.Clang(ctx, slices.Concat(defaults, arguments), (&runner{programs: programs, scratch: scratch}).run)
	if code := llvm.ExitCode(0); errors.As(err, &code) {
		return cli.ExitCode(code)
	}
	return err
}

// userGuest sees the files that the user does, by the same paths.
func userGuest(scratch string) (llvm.Guest, error) {
	cwd, err := os.Getwd()
	if err == nil {
		// wazero resolves ".." by the text of a path.
		cwd, err = filepath.EvalSymlinks(cwd)
	}
	system := wazero.NewModuleConfig().WithFSConfig(wazero.NewFSConfig().(sysfs.FSConfig).WithSysFSMount(llvm.Files("/"), "/")).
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
