// Package comply is `wasmc comply`.
package comply

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"rules_wasm_c/internal/policy"
	"rules_wasm_c/tools/wasmc/internal/cli"
	"rules_wasm_c/tools/wasmc/internal/module"
)

// Command describes it.
var Command = cli.Command{
	Name:    "comply",
	Summary: "Check any module against the QIP Content contract",
	Forms:   []string{"A.wasm [B.wasm ...] [-i SAMPLE]"},
	Details: `It checks the static rules, and then how the module behaves on the empty input
and on a sample. The exit code is 1 if any check fails.`,
	Define: func(flags *pflag.FlagSet) cli.Action {
		o := &options{}
		flags.StringVarP(&o.sample, "input", "i", "", "also render `FILE`, which must succeed")
		flags.Var(&o.maxMemory, "max-memory", "the most memory that a module may declare")
		flags.DurationVar(&o.timeout, "timeout", time.Minute, "the `TIME` that one check may take")
		return o.run
	},
}

type options struct {
	sample    string
	maxMemory cli.Bytes
	timeout   time.Duration
}

func (o *options) run(ctx context.Context, paths []string) (result error) {
	if len(paths) == 0 {
		return cli.Usage("name a module to check")
	}
	if o.sample == cli.Standard && len(paths) > 1 {
		return cli.Usage("standard input can be the sample of only one module. Name a file")
	}
	for _, path := range paths {
		fmt.Println(cli.Printable(path))
		if !o.complies(ctx, path) {
			result = cli.Failed
		}
	}
	return result
}

func (o *options) complies(ctx context.Context, path string) bool {
	file, err := module.Read(path)
	if err == nil {
		err = policy.CheckContract(file.Wasm, uint64(o.maxMemory))
	}
	if !verdict("keeps the static rules", err) {
		return false
	}
	subject, err := o.load(ctx, file)
	if !verdict("loads", err) {
		return false
	}
	defer subject.compiled.Close(ctx)
	passed := true
	for _, check := range checks {
		passed = verdict(check.claim, cli.Within(ctx, o.timeout, func(ctx context.Context) error { return subject.try(ctx, check.run) })) && passed
	}
	return passed
}

func verdict(claim string, err error) bool {
	if err == nil {
		fmt.Println("  ok   ", claim)
	} else {
		fmt.Println("  FAIL ", claim+strings.ReplaceAll("\n"+cli.Printable(err.Error()), "\n", "\n          "))
	}
	return err == nil
}
