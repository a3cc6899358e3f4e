package convert

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/internal/imageformat"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

// job is one file to convert.
type job struct {
	input, output string
	mayReplace    bool  // a file that is at the output's path
	err           error // why it cannot be tried
}

// skip is why a job is left out. It is reported, and is no failure.
type skip struct{ error }

func (j job) kept() error {
	input, _ := os.Stat(j.input)
	if output, _ := os.Stat(j.output); os.SameFile(input, output) {
		return skip{fmt.Errorf("%s: skipped, since it would be its own output", j.input)}
	}
	return skip{fmt.Errorf("%s: skipped, since %s exists. Pass --overwrite to replace that", j.input, j.output)}
}

// plan lists the jobs of a run.
type plan struct {
	folder    string // for the outputs, if there may be several
	formats   imageformat.Catalog
	to        *imageformat.Format
	overwrite bool
	jobs      []job
	skipped   int // files in folders that are no images
}

func (p *plan) addOne(input, output string) error {
	if output == cli.Standard && cli.IsTerminal(os.Stdout) {
		return cli.ErrTerminal
	}
	p.jobs = []job{{input: input, output: output, mayReplace: true}}
	return cli.RefuseKeyboard(input)
}

func (p *plan) addAll(operands []string) error {
	if slices.Contains(operands, cli.Standard) {
		return cli.Usage("standard input has no name to take into a folder. Convert it alone, to a file")
	}
	for _, operand := range operands {
		p.add(operand)
	}
	if len(p.jobs) == 0 {
		return fmt.Errorf("there is no image in %s", strings.Join(operands, " or "))
	}
	return nil
}

func (p *plan) add(operand string) {
	if !isFolder(operand) {
		p.jobs = append(p.jobs, p.jobFor(operand, filepath.Base(operand)))
		return
	}
	root := atomicfile.Target(operand)
	output, _ := os.Stat(p.folder)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		relative, _ := filepath.Rel(root, path)
		info, statErr := os.Stat(path)
		switch {
		case err != nil:
			p.jobs = append(p.jobs, job{input: path, err: err})
		case path == root:
		case entry.IsDir():
			// An earlier run's results are no inputs.
			if strings.HasPrefix(entry.Name(), ".") || os.SameFile(info, output) {
				return filepath.SkipDir
			}
		case strings.HasPrefix(entry.Name(), "."), statErr == nil && !info.Mode().IsRegular():
			p.skipped++
		// A damaged image still has its name, and must be reported.
		case p.formats.Named(extension(path)) != nil || p.formats.Of(readHead(path)) != nil:
			// Even with --overwrite, an earlier result in the folder itself is no input.
			j := p.jobFor(path, relative)
			if output, _ := os.Stat(j.output); os.SameFile(info, output) {
				j.err = j.kept()
			}
			p.jobs = append(p.jobs, j)
		default:
			p.skipped++
		}
		return nil
	})
}

func (p *plan) jobFor(path, name string) job {
	if p.formats.Named(extension(name)) != nil {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	j := job{input: path, output: filepath.Join(atomicfile.Target(p.folder), name+"."+p.to.Extensions[0]), mayReplace: p.overwrite}
	if _, err := os.Stat(path); err != nil {
		j.err = err
	} else if _, err := os.Lstat(j.output); err == nil && !p.overwrite {
		j.err = j.kept()
	}
	return j
}

// checkJobs refuses the whole run if any file would be lost.
func checkJobs(jobs []job) error {
	var inputs, outputs []string
	writers := map[string]string{}
	for _, job := range jobs {
		if job.err != nil {
			continue
		}
		target, err := filepath.Abs(atomicfile.Target(job.output))
		if err != nil {
			return err
		}
		if other, taken := writers[target]; taken {
			return cli.Usage("%s and %s would both be written to %s. Rename one, or convert them apart", other, job.input, job.output)
		}
		writers[target] = job.input
		inputs, outputs = append(inputs, job.input), append(outputs, job.output)
	}
	return cli.CheckOutputs(inputs, outputs...)
}

func extension(path string) string { return strings.TrimPrefix(filepath.Ext(path), ".") }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// readHead gives what it can of a signature. The read of the whole file reports any error.
func readHead(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, imageformat.SignatureSize))
	return head
}
