// Package convert is `wasmc convert` and `wasmc info`.
package convert

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"rules_wasm_c/host/imageroute"
	"rules_wasm_c/internal/imageformat"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

// Command describes it.
var Command = cli.Command{
	Name:    "convert",
	Summary: "Convert and resize images with the built-in codecs",
	Forms:   []string{"IN -o OUT [-u KEY=VALUE]...", "FILE|FOLDER... -o FOLDER --to FORMAT [-u KEY=VALUE]..."},
	Describe: func() string {
		b, _ := loadBuiltins()
		return details(b)
	},
	Define: func(flags *pflag.FlagSet) cli.Action {
		b, _ := loadBuiltins()
		o := &options{memory: 2 << 30, uniforms: cli.UniformsOption(flags, "set `KEY=VALUE` for the codec that has it")}
		flags.StringVarP(&o.output, "output", "o", cli.Standard, "write to `PATH`, a file or a folder")
		flags.StringVar(&o.to, "to", "", "write `FORMAT`: "+b.Formats.Outputs().Names("or"))
		defineSettings(flags)
		flags.BoolVar(&o.overwrite, "overwrite", false, "replace the files that are in the output folder")
		flags.IntVarP(&o.workers, "jobs", "j", runtime.GOMAXPROCS(0), "convert at most `N` files at once")
		flags.Var(&o.memory, "memory", "the memory that files at work may take together")
		flags.BoolVarP(&o.verbose, "verbose", "v", false, "name each file and its codecs")
		flags.BoolVarP(&o.quiet, "quiet", "q", false, "print only errors")
		flags.BoolVar(&o.licenses, "licenses", false, "print the codecs' licences")
		return o.run
	},
}

type options struct {
	uniforms                            cli.Uniforms
	output, to                          string
	workers                             int
	memory                              cli.Bytes
	overwrite, verbose, quiet, licenses bool
}

func (o *options) run(ctx context.Context, operands []string) error {
	b, err := loadBuiltins()
	switch {
	case err != nil:
		return err
	case o.licenses:
		return printLicenses(b, os.Stdout)
	case len(operands) == 0:
		return cli.Usage("name an image or a folder to convert, or - for standard input")
	case o.workers < 1:
		return cli.Usage("--jobs must be above 0")
	}
	intoFolder := len(operands) > 1 || isFolder(operands[0]) || isFolder(o.output) || strings.HasSuffix(o.output, "/")
	p := &plan{formats: b.Formats, folder: o.output, overwrite: o.overwrite}
	if p.to, err = o.outputFormat(b, intoFolder); err != nil {
		return err
	}
	c, err := b.Plan(p.to, o.uniforms.Between(0, len(operands)))
	if err != nil {
		return cli.Usage("%w", err)
	}
	if intoFolder {
		err = p.addAll(operands)
	} else {
		err = p.addOne(operands[0], o.output)
	}
	if err := cmp.Or(err, checkJobs(p.jobs)); err != nil {
		return err
	}

	talk := intoFolder && !o.quiet
	status := startProgress(len(p.jobs), o.quiet, talk && cli.IsTerminal(os.Stderr) && os.Getenv("TERM") != "dumb")
	schedule(p.jobs, o.workers, int64(o.memory), func(j job) int64 { return needs(c, j) }, func(j job, need int64) {
		status.finish(o.convert(ctx, c, j))
		// The next job counts on this memory. For a small one, the collector's own pace will do.
		if intoFolder && need > 128<<20 {
			debug.FreeOSMemory()
		}
	})
	if talk {
		fmt.Fprintf(os.Stderr, "%d converted, %d failed, %d skipped\n", status.done-status.failed-status.skipped, status.failed, p.skipped+status.skipped)
	}
	if status.failed > 0 {
		return cli.Failed
	}
	return nil
}

func (o *options) outputFormat(b *imageroute.Converter, intoFolder bool) (*imageformat.Format, error) {
	named := b.Formats.Named(extension(o.output))
	if intoFolder {
		_, err := os.Stat(o.output)
		if o.output == cli.Standard || o.output == "" || (!isFolder(o.output) && (err == nil || named != nil)) {
			return nil, cli.Usage("several images need a folder. Give -o FOLDER and --to FORMAT")
		}
		named = nil
	}
	to := named
	if o.to != "" {
		to = b.Formats.Named(o.to)
	}
	switch {
	case to == nil && o.to == "":
		return nil, cli.Usage("the output's name does not say which format to write. Give --to %s", b.Formats.Outputs().Names("or"))
	case !slices.Contains(b.Formats.Outputs(), to):
		return nil, cli.Usage("cannot write %s. Choose %s", cmp.Or(o.to, extension(o.output)), b.Formats.Outputs().Names("or"))
	case named != nil && named != to:
		return nil, cli.Usage("--to says %s, but the name %s says %s", to.Title, o.output, named.Title)
	}
	return to, nil
}

// convert returns a note for --verbose.
func (o *options) convert(ctx context.Context, c *imageroute.Plan, j job) (note string, err error) {
	if j.err != nil {
		return "", j.err
	}
	input, err := cli.Read(j.input, largestInput(c.Converter))
	if errors.As(err, new(*fs.PathError)) {
		return "", err
	}
	var output []byte
	var used []string
	if err == nil {
		output, used, err = c.Convert(ctx, input)
	}
	if err != nil && len(used) > 0 {
		err = fmt.Errorf("%s: %w", used[len(used)-1], err)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", cli.InputName(j.input), withAdvice(err, c.Settings, func() int {
			_, header, _ := c.Identify(ctx, bytes.NewReader(input))
			return header.Frames
		}))
	}
	if o.verbose {
		note = fmt.Sprintf("%s -> %s (%s bytes): %s", j.input, j.output, cli.Count(len(output)), strings.Join(used, ", "))
	}
	if j.mayReplace {
		return note, cli.Write(j.output, output)
	}
	if err = cli.Create(j.output, output); errors.Is(err, fs.ErrExist) {
		err = j.kept()
	}
	return note, err
}
