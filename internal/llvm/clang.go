package llvm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"rules_wasm_c/internal/clangjobs"
)

// Clang does what the clang command does. WASI cannot start a program, so this asks clang for
// its jobs and gives each to runJob, which calls Run.
func (l *LLVM) Clang(ctx context.Context, arguments []string, runJob func(context.Context, []string) error) error {
	command := append([]string{"clang"}, arguments...)
	if slices.Contains(arguments, "-###") || slices.Contains(arguments, "-cc1") {
		return l.Run(ctx, command)
	}
	var printed strings.Builder
	err := l.run(ctx, l.guest.System.WithStdout(io.Discard).WithStderr(&printed), slices.Concat([]string{"clang", "-###"}, arguments))
	jobs, diagnostics := clangjobs.Parse(printed.String())
	if err == nil && len(jobs) == 0 {
		return l.Run(ctx, command) // A question, such as --version.
	}
	if slices.Contains(arguments, "-v") {
		diagnostics = printed.String()
	}
	fmt.Fprint(l.guest.Stderr, diagnostics)
	if err != nil {
		return err
	}

	// As in clang, a failure stops only the jobs that need its output.
	var missing []string
	for _, job := range jobs {
		inputs, output := job.CutOutput()
		if !slices.ContainsFunc(inputs, func(word string) bool { return slices.Contains(missing, word) }) {
			failure := runJob(ctx, job)
			var code ExitCode
			if !errors.As(failure, &code) && failure != nil {
				return failure
			}
			if failure == nil {
				continue
			}
			if err = cmp.Or(err, failure); job[0] != "clang" {
				fmt.Fprintf(l.guest.Stderr, "clang: error: linker command failed with exit code %d (use -v to see invocation)\n", code)
			}
		}
		missing = append(missing, output)
	}
	return err
}
