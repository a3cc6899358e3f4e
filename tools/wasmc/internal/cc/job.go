package cc

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rules_wasm_c/internal/llvm"
	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

// The stack of a Linux program. It lies first, so that overflow traps. A later flag of the user's wins.
var linkerDefaults = []string{"--stack-first", "-z", "stack-size=8388608"}

// The flags of a job whose next word is a file to write, is no file at all, or is where to look for headers.
var (
	outputFlags = []string{"-o", "-dependency-file", "-Map"}
	nameFlags   = []string{"-MT", "-main-file-name"}
	headerFlags = []string{"-I", "-idirafter", "-include", "-iquote", "-isystem"}
)

// runner runs clang's jobs, and writes each output as wasmc's other commands do.
type runner struct {
	programs *llvm.LLVM
	scratch  string
	inputs   []string // the words of the jobs so far. Any that name a file are never written over.
}

func (r *runner) run(ctx context.Context, job []string) error {
	strips := job[0] == "wasm-ld" && (slices.Contains(job, "--strip-all") || slices.Contains(job, "-s"))
	if job[0] == "wasm-ld" {
		job = linkerJob(job)
	} else {
		job[len(job)-1] = withoutLinkedFolders(job[len(job)-1])
	}
	var outputs, drafts []string
	for i := 1; i < len(job); i++ {
		switch flag := job[i-1]; {
		case slices.Contains(nameFlags, flag):
		case slices.Contains(headerFlags, flag):
			job[i] = withoutLinkedFolders(job[i])
			r.inputs = append(r.inputs, job[i])
		case !slices.Contains(outputFlags, flag):
			r.inputs = append(r.inputs, job[i])
		case filepath.Dir(job[i]) != r.scratch:
			folder, err := os.MkdirTemp(r.scratch, "")
			if err != nil {
				return err
			}
			// The name section records the output's base name.
			outputs, job[i] = append(outputs, job[i]), filepath.Join(folder, filepath.Base(job[i]))
			drafts = append(drafts, job[i])
		}
	}
	if err := cli.CheckOutputs(r.inputs, outputs...); err != nil {
		return err
	}
	if err := r.programs.Run(ctx, job); err != nil {
		return err
	}
	for i, draft := range drafts {
		if err := deliver(draft, outputs[i], strips); err != nil {
			return err
		}
	}
	return nil
}

// linkerJob keeps the names of functions for deliver, and gives a map's file a word of its own.
func linkerJob(job []string) []string {
	words := slices.Concat(job[:1], linkerDefaults, []string{"--keep-section=name"})
	for _, word := range job[1:] {
		if flag, path, _ := strings.Cut(word, "="); path != "" && (flag == "-Map" || flag == "--Map") {
			words, word = append(words, "-Map"), path
		}
		words = append(words, word)
	}
	return words
}

// withoutLinkedFolders makes a "../a.h" from there lead where the system would go. wazero goes by the text of a path.
func withoutLinkedFolders(path string) string {
	folder, name := filepath.Split(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		folder, name = path, ""
	}
	if real, err := filepath.EvalSymlinks(folder); err == nil && real != filepath.Clean(folder) {
		return filepath.Join(real, name)
	}
	return path
}

func deliver(draft, output string, strips bool) error {
	content, err := os.ReadFile(draft)
	if errors.Is(err, os.ErrNotExist) {
		return nil // A question, such as -Wl,--version.
	} else if err != nil {
		return err
	}
	if module, err := wasmbin.Parse(content); err == nil {
		// wasm-ld puts a trap in its place, since wasi-libc's reference is weak.
		if slices.ContainsFunc(module.Functions, func(f wasmbin.Function) bool { return f.Name == "undefined_weak:main" }) {
			return errors.New("undefined symbol: main. Define it, or pass -c for an object, or -mexec-model=reactor for a library")
		}
		if strips {
			module.DropCustomSections(func(name string) bool { return name == "name" })
			content = module.Bytes()
		}
	}
	return cli.Write(output, content)
}
