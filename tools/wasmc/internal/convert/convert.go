// Package convert is `wasmc convert`.
package convert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"

	"rules_wasm_c/tools/wasmc/internal/cli"
)

// Command describes it.
var Command = cli.Command{
	Name:    "convert",
	Summary: "Convert images with the built-in codecs",
	Forms:   []string{"IN -o OUT [-u KEY=VALUE]...", "FILE|FOLDER... -o FOLDER --to FORMAT [-u KEY=VALUE]..."},
	Details: `It reads PNG, JPEG, WebP, JPEG 2000 and BMP, by their content, and writes WebP,
JPEG and BMP, by the output's name. - is standard input or output. In an output
folder, a file that is there is kept and its input skipped, unless you --overwrite.

Uniforms, with their defaults:
  WebP             quality=95 method=4 sharp_yuv=1 low_memory=1
                   background_color_rgb=0xRRGGBB drops alpha
  Lossless WebP    level=6
  JPEG             quality=85 subsample=2 progressive=0
                   background_color_rgb=0xFFFFFF
  JPEG 2000 input  reduce=0`,
	Define: func(flags *pflag.FlagSet) cli.Action {
		o := &options{memory: 2 << 30, uniforms: cli.UniformsOption(flags, "set `KEY=VALUE` for the codec that has it")}
		flags.StringVarP(&o.output, "output", "o", cli.Standard, "write to `PATH`, a file or a folder")
		flags.StringVar(&o.to, "to", "", "write `FORMAT`: webp, jpeg or bmp")
		flags.BoolVar(&o.lossless, "lossless", false, "write WebP that keeps every pixel")
		flags.BoolVar(&o.overwrite, "overwrite", false, "replace the files that are in the output folder")
		flags.Func("max-pixels", "refuse a picture of more than `N` pixels", func(count string) error { return flags.Set("uniform", maxPixels+"="+count) })
		flags.IntVarP(&o.workers, "jobs", "j", runtime.GOMAXPROCS(0), "convert at most `N` files at once")
		flags.Var(&o.memory, "memory", "the memory that files at work may take together")
		flags.BoolVarP(&o.verbose, "verbose", "v", false, "name each file and its codecs")
		flags.BoolVarP(&o.quiet, "quiet", "q", false, "print only errors")
		flags.BoolVar(&o.licenses, "licenses", false, "print the codecs' licences")
		return o.run
	},
}

type options struct {
	uniforms                                      cli.Uniforms
	output, to                                    string
	workers                                       int
	memory                                        cli.Bytes
	lossless, overwrite, verbose, quiet, licenses bool
}

func (o *options) run(ctx context.Context, operands []string) error {
	all, err := builtinCodecs(ctx)
	switch {
	case err != nil:
		return err
	case o.licenses:
		return printLicenses(os.Stdout)
	case len(operands) == 0:
		return cli.Usage("name an image or a folder to convert, or - for standard input")
	case o.workers < 1:
		return cli.Usage("--jobs must be above 0")
	}
	intoFolder := len(operands) > 1 || isFolder(operands[0]) || isFolder(o.output) || strings.HasSuffix(o.output, "/")
	p := &plan{folder: o.output, overwrite: o.overwrite}
	if p.to, err = o.outputFormat(intoFolder); err != nil {
		return err
	}
	c, err := newConverter(all, p.to, o.lossless, o.uniforms.Between(0, len(operands)))
	if err != nil {
		return err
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
	schedule(p.jobs, o.workers, int64(o.memory), c.needs, func(j job, need int64) {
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

func (o *options) outputFormat(intoFolder bool) (*format, error) {
	named := formatNamed(extension(o.output))
	if intoFolder {
		_, err := os.Stat(o.output)
		if o.output == cli.Standard || o.output == "" || (!isFolder(o.output) && (err == nil || named != nil)) {
			return nil, cli.Usage("several images need a folder. Give -o FOLDER and --to FORMAT")
		}
		named = nil
	}
	to := named
	if o.to != "" {
		to = formatNamed(o.to)
	}
	switch {
	case to == nil && o.to == "":
		return nil, cli.Usage("the output's name does not say which format to write. Give --to webp, jpeg or bmp")
	case to == nil || to == png || to == jp2:
		return nil, cli.Usage("cannot write %s. Choose webp, jpeg or bmp", cmp.Or(o.to, extension(o.output)))
	case named != nil && named != to:
		return nil, cli.Usage("--to says %s, but the name %s says %s", to.name, o.output, named.name)
	}
	return to, nil
}

// needs estimates a job's memory. A pipe can be read only once, so it runs alone.
func (c *converter) needs(j job) int64 {
	const headSize = 1 << 20 // Metadata may come before the sides.
	if j.err != nil {
		return 0
	}
	info, err := os.Stat(j.input)
	if j.input == cli.Standard || (err == nil && !info.Mode().IsRegular()) {
		return math.MaxInt64
	} else if err != nil {
		return 0
	}
	return c.memoryFor(readHead(j.input, headSize), info.Size())
}

// convert returns a note for --verbose.
func (o *options) convert(ctx context.Context, c *converter, j job) (note string, err error) {
	if j.err != nil {
		return "", j.err
	}
	input, err := cli.Read(j.input, c.largestInput())
	if errors.As(err, new(*fs.PathError)) {
		return "", err
	}
	var output []byte
	var used []string
	if err == nil {
		output, used, err = c.convert(ctx, input)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", cli.InputName(j.input), err)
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
