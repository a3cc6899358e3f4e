package standin

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/tools/port/internal/toolchain"
)

const timeLimit = 5 * time.Minute

// run runs the program that is its first argument, and returns the exit code.
func (s *Standin) run(arguments []string) (int, error) {
	wasm, err := s.module(arguments[0])
	if err != nil {
		return 0, err
	}
	time.AfterFunc(timeLimit, func() {
		fmt.Fprintf(os.Stderr, "%s did not end within %v\n", arguments[0], timeLimit)
		os.Exit(1)
	})
	ctx := context.Background()
	module, err := engine.Compile(ctx, wasm, nil)
	if err != nil {
		return 0, err
	}
	for i, argument := range arguments {
		// No relative path leads out of a WASI command's folder.
		if absolute, err := filepath.Abs(argument); err == nil && strings.HasPrefix(filepath.Clean(argument), "../") {
			arguments[i] = absolute
		}
	}
	system := wazero.NewModuleConfig().WithArgs(arguments...).WithStdin(os.Stdin).WithStdout(os.Stdout).WithStderr(os.Stderr)
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		system = system.WithEnv(name, value)
	}
	return module.Run(ctx, engine.Host{System: system, Folders: []string{".", s.Folder}})
}

// module links a program, once.
func (s *Standin) module(program string) ([]byte, error) {
	records, err := s.read(program)
	if err != nil {
		return nil, err
	}
	kept := filepath.Join(s.objects(), fmt.Sprintf("%x.wasm", sha256.Sum256(encode(records...))))
	if wasm, err := os.ReadFile(kept); err == nil {
		return wasm, nil
	}
	var files toolchain.Files
	if err := s.gather(records, &files.Whole, &files.Archives); err != nil {
		return nil, err
	}
	wasm, err := s.linkCommand(files)
	if err != nil {
		return nil, err
	}
	return wasm, atomicfile.Replace(kept, wasm)
}

// gather makes the objects that some records stand for. Those of their libraries are linked only if they are needed.
func (s *Standin) gather(records []record, objects, libraries *[]string) error {
	for _, r := range records {
		switch {
		case r.Object != "":
			*objects = append(*objects, r.Object)
		case r.Command != nil:
			object, err := s.compile(r.Command, "-w")
			if err != nil {
				return err
			}
			*objects = append(*objects, object)
		default:
			inner, err := s.read(r.Library)
			if err != nil {
				return err
			}
			members := []string{"--start-lib"}
			if err := s.gather(inner, &members, libraries); err != nil {
				return err
			}
			if *libraries = append(*libraries, append(members, "--end-lib")...); len(inner) == 0 {
				*libraries = append(*libraries, r.Library)
			}
		}
	}
	return nil
}

// linkCommand uses the rules' own link, which completes setjmp and exceptions.
func (s *Standin) linkCommand(own toolchain.Files) ([]byte, error) {
	folder, err := os.MkdirTemp(s.objects(), "program")
	if err != nil {
		return nil, err
	}
	system := s.Toolchain.Files(toolchain.Arena, toolchain.GrowableHeap, toolchain.WASI, toolchain.CXX)
	requestFile, output := filepath.Join(folder, "request.json"), filepath.Join(folder, "program.wasm")
	request, err := json.Marshal(map[string]any{
		"declaration": map[string]any{"exports": []string{"_start"}, "wasi": true, "debug": true, "stack": 8 << 20, "max_memory": 1 << 30},
		"linker":      s.Toolchain.Linker,
		"whole":       slices.Concat(own.Whole, system.Whole),
		"archives":    slices.Concat(own.Archives, system.Archives),
		"exceptions":  true,
		"output":      output,
	})
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(requestFile, request, 0o666); err != nil {
		return nil, err
	}
	if err := passThrough("", []string{s.Toolchain.Helper, "link", "the program", requestFile}); err != nil {
		return nil, err
	}
	return os.ReadFile(output)
}
