package wasmtest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os/exec"
	"strconv"

	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/runspec"
)

// Case is one row of a wasm_test; wasm_case.bzl describes the fields.
type Case struct {
	Name string

	Input     runspec.File
	InputText string `json:"input_text"`
	Uniforms  qip.Uniforms

	Golden     runspec.File
	GoldenPath string `json:"golden_path"` // from the root of the workspace
	Text       *string
	SHA256     *string
	Rejection  string
	Native     bool

	Call          string
	Args, Returns []Value
	Trap, Error   *string
	HostCalls     *[]string `json:"host_calls"`
	SameInstance  bool      `json:"same_instance"`

	Command *Command
}

// Digest is the form that a case's sha256 takes.
func Digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// ReadInput returns what the case renders.
func (c *Case) ReadInput() ([]byte, error) {
	if c.Input != "" {
		return c.Input.Read()
	}
	return []byte(c.InputText), nil
}

// Render runs a command, or a component twice on a new instance, which must give one result.
func (c *Case) Render(ctx context.Context, subject *Subject) (Outcome, error) {
	input, err := c.ReadInput()
	if err != nil {
		return Outcome{}, err
	}
	if c.Command != nil {
		output, err := c.Command.run(ctx, subject, input)
		return Outcome{Output: output}, err
	}
	component, err := subject.NewComponent(ctx)
	if err != nil {
		return Outcome{}, err
	}
	defer component.Close(ctx)
	first, err := component.Run(ctx, input, c.Uniforms)
	if err != nil {
		return first, err
	}
	second, err := component.Run(ctx, input, c.Uniforms)
	if err == nil && !second.Equal(first) {
		err = fmt.Errorf("a second render on the instance gave %v, but the first gave %v", second, first)
	}
	return first, err
}

// Check runs a case that is no call. The oracle is the component's native build, if the case needs it.
func (c *Case) Check(ctx context.Context, subject *Subject, oracle runspec.File) error {
	got, err := c.Render(ctx, subject)
	if err != nil {
		return err
	}
	if c.Rejection != "" && (got.Rejection == nil || got.Rejection.Name != c.Rejection) {
		return fmt.Errorf("got %v; want the rejection %s", got, c.Rejection)
	}
	if c.Rejection == "" && got.Rejection != nil {
		return got.Rejection
	}
	if c.SHA256 != nil && Digest(got.Output) != *c.SHA256 {
		return fmt.Errorf("got %v; want sha256 %q", got, *c.SHA256)
	}
	if c.Text != nil && string(got.Output) != *c.Text {
		return fmt.Errorf("got %.200q; want %q", got.Output, *c.Text)
	}
	if c.Golden != "" {
		golden, err := c.Golden.Read()
		if err != nil {
			return err
		}
		if want := (Outcome{Output: golden}); !got.Equal(want) {
			return fmt.Errorf("got %v; %s has %v", got, c.GoldenPath, want)
		}
	}
	if c.Native {
		want, err := c.runNatively(ctx, oracle)
		if err != nil {
			return err
		}
		if !got.Equal(want) {
			return fmt.Errorf("got %v; the native build gave %v", got, want)
		}
	}
	return nil
}

func (c *Case) runNatively(ctx context.Context, oracle runspec.File) (Outcome, error) {
	const exitRejected = 3
	path, pathErr := oracle.Path()
	input, inputErr := c.ReadInput()
	if err := errors.Join(pathErr, inputErr); err != nil {
		return Outcome{}, err
	}
	command := exec.CommandContext(ctx, path)
	for key, value := range c.Uniforms {
		command.Args = append(command.Args, key+"="+value)
	}
	command.Stdin = bytes.NewReader(input)
	output, err := command.Output()
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		if mode, parseErr := strconv.ParseUint(string(output), 10, 32); parseErr == nil && exit.ExitCode() == exitRejected {
			return Outcome{Rejection: &qip.Rejection{Number: uint32(mode)}}, nil
		}
		err = fmt.Errorf("the native build failed: %w\n%s", err, exit.Stderr)
	}
	return Outcome{Output: output}, err
}
