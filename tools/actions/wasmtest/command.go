package wasmtest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tetratelabs/wazero"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/wasi"
)

// Command is the part of a case that runs a WASI command; wasm_case.bzl describes the fields.
type Command struct {
	Argv      []string
	Env       map[string]string
	Files     map[string]string
	WantFiles map[string]string `json:"want_files"`
	ExitCode  int               `json:"exit_code"`
}

// run runs the command in a new folder, and returns its standard output.
func (c *Command) run(ctx context.Context, subject *Subject, input []byte) ([]byte, error) {
	if !subject.Declaration.WASI {
		return nil, fmt.Errorf("%s is no command, so a case cannot have `argv`. Add libs:wasi to its `libs`", subject.Declaration.Label)
	}
	folder, err := os.MkdirTemp("", "command")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for name, text := range c.Files {
		if err := errors.Join(root.MkdirAll(filepath.Dir(name), 0o777), root.WriteFile(name, []byte(text), 0o666)); err != nil {
			return nil, fmt.Errorf("`files`: %w", err)
		}
	}

	var output, messages bytes.Buffer
	system := wazero.NewModuleConfig().WithArgs(append([]string{"command"}, c.Argv...)...).
		WithStdin(bytes.NewReader(input)).WithStdout(&output).WithStderr(&messages).WithFSConfig(wasi.Alone(root))
	for name, value := range c.Env {
		system = system.WithEnv(name, value)
	}
	limited, cancel := withTimeLimit(ctx, subject.timeLimit)
	defer cancel()
	code, err := subject.Run(limited, engine.Host{System: system, Repeatable: true})
	if err == nil && code != c.ExitCode {
		err = fmt.Errorf("the exit code is %d; want %d", code, c.ExitCode)
	}
	if err != nil {
		return nil, fmt.Errorf("%w\nIts standard error:\n%s", err, &messages)
	}
	for name, want := range c.WantFiles {
		if got, err := root.ReadFile(name); err != nil || string(got) != want {
			return nil, errors.Join(fmt.Errorf("%s holds %.200q; want %q", name, got, want), err)
		}
	}
	return output.Bytes(), nil
}
