// Package run is `wasmc run`.
package run

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"github.com/tetratelabs/wazero"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/tools/wasmc/internal/cli"
	"rules_wasm_c/tools/wasmc/internal/module"
	"rules_wasm_c/tools/wasmc/internal/sampler"
)

// Command describes it.
var Command = cli.Command{
	Name:    "run",
	Summary: "Run a pipeline of components, or a WASI command",
	Forms:   []string{"A.wasm [-u KEY=VALUE]... [B.wasm ...] [-i IN] [-o OUT]", "COMMAND.wasm [--dir FOLDER]... [-i IN] [-o OUT] [--] [ARGUMENT]..."},
	Details: `Each component's output is the next one's input, and their content types must
agree. A WASI command sees your environment and the files under this folder.
No path or link leads out of it, or out of a --dir.`,
	Define: func(flags *pflag.FlagSet) cli.Action {
		o := &options{uniforms: cli.UniformsOption(flags, "set `KEY=VALUE` for the component before it, or else the first")}
		flags.StringVarP(&o.input, "input", "i", cli.Standard, "read `FILE`; - is standard input")
		flags.StringVarP(&o.output, "output", "o", cli.Standard, "write `FILE`; - is standard output")
		flags.StringArrayVar(&o.folders, "dir", nil, "let a WASI command use the files under `FOLDER` too")
		flags.DurationVar(&o.timeout, "timeout", 0, "stop after `TIME`, such as 30s")
		flags.BoolVar(&o.profile, "profile", false, "print the time of each C function to standard error")
		return o.run
	},
}

type options struct {
	uniforms      cli.Uniforms
	input, output string
	folders       []string
	timeout       time.Duration
	profile       bool
}

func (o *options) run(ctx context.Context, operands []string) error {
	if len(operands) == 0 {
		return cli.Usage("name a module to run")
	}
	// An argument of a WASI command may name a file that it reads.
	if err := cli.CheckOutputs(append(slices.Clone(operands), o.input), o.output); err != nil {
		return err
	}
	read := module.Read
	if o.profile {
		profiler := sampler.New()
		defer profiler.Report(os.Stderr)
		ctx, read = engine.WithObserver(ctx, profiler.Watch), profiler.Read
	}
	first, err := read(operands[0])
	if err != nil {
		return err
	}
	if parsed, err := wasmbin.Parse(first.Wasm); err == nil && parsed.ExportedFunction("_start") != nil && parsed.ExportedFunction("render") == nil {
		return o.runCommand(ctx, first, operands[1:])
	}
	if len(o.folders) > 0 {
		return cli.Usage("%s is a component, which sees no files. Leave out --dir", first.Name)
	}
	files := []*module.File{first}
	for _, path := range operands[1:] {
		file, err := read(path)
		if err != nil {
			return fmt.Errorf("%w. Each operand is a component; name the input with -i", err)
		}
		files = append(files, file)
	}
	return o.runPipeline(ctx, files)
}

func (o *options) runPipeline(ctx context.Context, files []*module.File) error {
	var stages []qip.Stage
	for i, file := range files {
		compiled, err := file.Load(ctx)
		if err != nil {
			return err
		}
		uniforms := o.uniforms[i+1]
		if i == 0 {
			uniforms = o.uniforms.Between(0, 1)
		}
		err = cli.Within(ctx, o.timeout, func(ctx context.Context) error {
			stage, err := file.Stage(ctx, compiled, uniforms)
			stages = append(stages, stage)
			return err
		})
		if err != nil {
			return err
		}
	}
	pipeline, err := qip.NewPipeline(ctx, stages...)
	if err != nil {
		return cli.Usage("%w", err)
	}
	data, err := ReadInput(o.input, pipeline, stages[0])
	if err != nil {
		return err
	}
	err = cli.Within(ctx, o.timeout, func(ctx context.Context) (err error) {
		data, err = pipeline.RenderInPlace(ctx, data)
		return err
	})
	if err != nil {
		return err
	}
	return cli.Write(o.output, data)
}

// ReadInput reads what a pipeline's first stage takes, which for a generator is nothing.
// The result may be a view of that stage's memory.
func ReadInput(path string, pipeline *qip.Pipeline, first qip.Stage) ([]byte, error) {
	if pipeline.Input == nil {
		if path != cli.Standard {
			return nil, cli.Usage("%s is a generator, which takes no input. Leave out -i", first.Name)
		}
		return nil, nil
	}
	if pipeline.Input.ContentType != "" && !pipeline.Input.UTF8 {
		if err := cli.RefuseKeyboard(path); err != nil {
			return nil, err
		}
	}
	region, err := first.Instance.Input(int(first.Instance.InputCapacity))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", first.Name, err)
	}
	input, err := cli.ReadInto(region, path, first.Instance.InputCapacity)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", first.Name, err)
	}
	return input, nil
}

func (o *options) runCommand(ctx context.Context, file *module.File, arguments []string) error {
	if len(o.uniforms) > 0 {
		return cli.Usage("%s is a WASI command, which has no uniforms. Put its own options after --", file.Name)
	}
	compiled, err := file.Load(ctx)
	if err != nil {
		return err
	}
	input, err := cli.Open(o.input)
	if err != nil {
		return err
	}
	system := processSystem(file.Name, arguments).WithStdin(input)
	var output bytes.Buffer
	if o.output != cli.Standard {
		system = system.WithStdout(&output)
	}
	err = cli.Within(ctx, o.timeout, func(ctx context.Context) error {
		code, err := compiled.Run(ctx, engine.Host{System: system, Folders: append([]string{"."}, o.folders...)})
		if code != 0 {
			return cli.ExitCode(code)
		}
		return err
	})
	if err != nil || o.output == cli.Standard {
		return err
	}
	return cli.Write(o.output, output.Bytes())
}

// processSystem shows this process's environment and streams.
func processSystem(name string, arguments []string) wazero.ModuleConfig {
	system := wazero.NewModuleConfig().WithArgs(append([]string{name}, arguments...)...).
		WithStdin(os.Stdin).WithStdout(os.Stdout).WithStderr(os.Stderr)
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		system = system.WithEnv(name, value)
	}
	return system
}
