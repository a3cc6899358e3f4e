// Package bench is `wasmc bench`.
package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"time"

	"github.com/spf13/pflag"

	"rules_wasm_c/tools/wasmc/internal/cli"
)

const fewestRuns = 5

// Command describes it.
var Command = cli.Command{
	Name:    "bench",
	Summary: "Time components on one input, side by side",
	Forms:   []string{"A.wasm [-u KEY=VALUE]... [B.wasm ...] -i IN"},
	Details: `Each is compiled once, with no cache. They take turns, with a new instance for
each run, after one run that is not counted. Their outputs must be the same.`,
	Define: func(flags *pflag.FlagSet) cli.Action {
		o := &options{uniforms: cli.UniformsOption(flags, "set `KEY=VALUE` for the component before it, or else for all")}
		flags.StringVarP(&o.input, "input", "i", cli.Standard, "read `FILE`; - is standard input")
		flags.IntVarP(&o.runs, "runs", "n", 0, "run each `N` times, whatever --time says")
		flags.DurationVar(&o.duration, "time", 3*time.Second, fmt.Sprintf("go on for `TIME`, and at least %d runs", fewestRuns))
		flags.BoolVar(&o.unchecked, "no-deadline-checks", false, "run the code as it is, with nothing that could stop it")
		flags.BoolVar(&o.mayDiffer, "allow-different", false, "accept outputs that differ")
		flags.BoolVar(&o.json, "json", false, "print JSON")
		return o.run
	},
}

type options struct {
	uniforms                   cli.Uniforms
	input                      string
	runs                       int
	duration                   time.Duration
	unchecked, mayDiffer, json bool
}

func (o *options) run(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		return cli.Usage("name a component to time")
	}
	if o.runs < 0 {
		return cli.Usage("--runs must be above 0")
	}
	var contenders []*contender
	for i, path := range paths {
		uniforms := o.uniforms.Between(0, 0)
		maps.Copy(uniforms, o.uniforms[i+1])
		c, err := newContender(ctx, path, uniforms, !o.unchecked)
		if err != nil {
			return err
		}
		contenders = append(contenders, c)
	}
	input, err := contenders[0].readInput(ctx, o.input)
	if err != nil {
		return err
	}
	if err := o.takeTurns(ctx, contenders, input); err != nil {
		return err
	}

	r := report{DeadlineChecks: !o.unchecked, InputBytes: len(input), Runs: len(contenders[0].samples), SameOutput: true}
	for _, c := range contenders {
		r.Modules = append(r.Modules, c.summary())
		r.SameOutput = r.SameOutput && c.OutputSHA256 == contenders[0].OutputSHA256
	}
	if o.json {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(r)
	} else {
		err = r.print(os.Stdout)
	}
	if err == nil && !r.SameOutput && !o.mayDiffer {
		return errors.New("the outputs differ, so the times are not of the same work. Pass --allow-different if that is meant")
	}
	return err
}

func (o *options) takeTurns(ctx context.Context, contenders []*contender, input []byte) error {
	start := time.Now()
	for round := -1; round < o.runs || (o.runs == 0 && (round < fewestRuns || time.Since(start) < o.duration)); round++ {
		for _, c := range contenders {
			measured, err := c.measure(ctx, input)
			if err != nil {
				return err
			}
			if round >= 0 {
				c.samples = append(c.samples, measured)
			}
		}
	}
	return nil
}
