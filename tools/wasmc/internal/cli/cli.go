// Package cli is what wasmc's commands share: options, exit codes, input and output.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// Command is a verb of wasmc.
type Command struct {
	Name, Summary string
	Forms         []string // what may follow the name
	Details       string
	Describe      func() string // gives Details that take work to make, which other commands should not wait for
	Verbatim      bool          // all that follows the name is operands, for another program to parse
	// Define adds the options, and returns what runs once they are parsed.
	Define func(*pflag.FlagSet) Action
}

// Action does a command's work.
type Action func(ctx context.Context, operands []string) error

// ExitCode ends the program with no further message.
type ExitCode int

// Failed is for a command that has already said what went wrong.
const Failed ExitCode = 1

const misused ExitCode = 2

func (c ExitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

type usageError struct{ error }

// Usage makes an error that the command line caused.
func Usage(format string, arguments ...any) error {
	return usageError{fmt.Errorf(format, arguments...)}
}

// Main runs the command that the arguments name, and exits.
func Main(arguments []string, commands ...Command) {
	exitBetweenWrites()
	os.Exit(int(dispatch(arguments, commands)))
}

func dispatch(arguments []string, commands []Command) ExitCode {
	if len(arguments) == 0 {
		fmt.Fprint(os.Stderr, overview(commands))
		return misused
	}
	if slices.Contains([]string{"help", "--help", "-h"}, arguments[0]) {
		if len(arguments) == 1 {
			fmt.Print(overview(commands))
			return 0
		}
		arguments = []string{arguments[1], "--help"}
	}
	index := slices.IndexFunc(commands, func(c Command) bool { return c.Name == arguments[0] })
	if index < 0 {
		fmt.Fprintf(os.Stderr, "wasmc: there is no command %q\nTry 'wasmc --help'.\n", arguments[0])
		return misused
	}
	err := commands[index].run(arguments[1:])
	var code ExitCode
	if err == nil || errors.As(err, &code) {
		return code
	}
	Report(err)
	if errors.As(err, new(usageError)) {
		fmt.Fprintf(os.Stderr, "Try 'wasmc %s --help'.\n", arguments[0])
		return misused
	}
	return Failed
}

// Report prints an error.
func Report(err error) { fmt.Fprintln(os.Stderr, "wasmc:", Printable(err.Error())) }

func overview(commands []Command) string {
	text := "Usage: wasmc COMMAND [OPTION]... [OPERAND]...\n\nCommands:\n"
	for _, command := range commands {
		text += fmt.Sprintf("  %-9s%s\n", command.Name, command.Summary)
	}
	return text + "\n'wasmc COMMAND --help' has the options. The exit code is 0 for success,\n1 for a failure and 2 for a wrong command line.\n"
}

func (c Command) run(arguments []string) error {
	flags := pflag.NewFlagSet(c.Name, pflag.ContinueOnError)
	flags.SortFlags = false
	action := c.Define(flags)
	help := flags.BoolP("help", "h", false, "show this text")
	if c.Verbatim && !slices.Equal(arguments, []string{"--help"}) && !slices.Equal(arguments, []string{"-h"}) {
		arguments = append([]string{"--"}, arguments...)
	}
	if err := flags.Parse(arguments); err != nil {
		return usageError{err}
	}
	if *help {
		if c.Describe != nil {
			c.Details = c.Describe()
		}
		prefix := "wasmc " + c.Name + " "
		fmt.Printf("Usage: %s%s\n\n%s.\n%s\n\nOptions:\n%s", prefix, strings.Join(c.Forms, "\n       "+prefix), c.Summary, c.Details, flags.FlagUsagesWrapped(80))
		return nil
	}
	if err := returnToCallersFolder(); err != nil {
		return err
	}
	return action(context.Background(), flags.Args())
}

// returnToCallersFolder undoes the move that `bazel run` makes. The variable
// alone proves nothing, since a script may have inherited it and moved on.
func returnToCallersFolder() error {
	here, _ := os.Getwd()
	if folder := os.Getenv("BUILD_WORKING_DIRECTORY"); folder != "" && strings.HasSuffix(here, ".runfiles/_main") {
		return os.Chdir(folder)
	}
	return nil
}
