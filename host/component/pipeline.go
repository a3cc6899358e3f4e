package component

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"mime"
	"slices"
	"strings"
	"unicode/utf8"
)

// Stage is one step of a Pipeline.
type Stage struct {
	Name     string // for errors
	Instance *Instance
	Uniforms Uniforms
}

// Pipeline gives each component's output to the next. It is not safe for concurrent use.
type Pipeline struct {
	Input  *Port // nil if the first stage is a generator
	Output Port  // with the type that is current after the last stage

	stages []checkedStage
}

type checkedStage struct {
	Stage
	takesText, givesText bool
}

// NewPipeline checks the content types and uniforms of one or more stages, and renders nothing. It sets the uniforms for their next render.
func NewPipeline(ctx context.Context, stages ...Stage) (*Pipeline, error) {
	p := &Pipeline{}
	for _, stage := range stages {
		if err := p.add(ctx, stage); err != nil {
			return nil, fmt.Errorf("%s: %w", stage.Name, err)
		}
	}
	return p, nil
}

func (p *Pipeline) add(ctx context.Context, stage Stage) error {
	input, err := stage.Instance.InputPort(ctx)
	if err != nil {
		return err
	}
	output, err := stage.Instance.OutputPort(ctx)
	if err != nil {
		return err
	}
	if stage.Uniforms, err = stage.uniformsByExport(); err != nil {
		return err
	}
	// This finds a value out of range before any stage runs.
	if err := stage.Instance.setUniforms(ctx, stage.Uniforms); err != nil {
		return err
	}
	if len(p.stages) == 0 {
		p.Input = input
	} else if err := p.feeds(input); err != nil {
		return err
	}

	takesText := input != nil && input.UTF8
	if input != nil && input.ContentType != "" {
		p.Output.ContentType = input.ContentType
	}
	if output.ContentType != "" || (output.UTF8 && !takesText) {
		p.Output.ContentType = output.ContentType
	}
	p.Output.UTF8 = output.UTF8
	p.stages = append(p.stages, checkedStage{stage, takesText, output.UTF8})
	return nil
}

func (p *Pipeline) feeds(input *Port) error {
	previous := p.stages[len(p.stages)-1].Name
	switch current := p.Output.ContentType; {
	case input == nil:
		return errors.New("a generator takes no input, so it can only start a pipeline")
	case input.ContentType == "":
		return nil
	case current == "":
		return fmt.Errorf("it takes %s, but %s gives data of no declared type", input.ContentType, previous)
	case !typesMatch(current, input.ContentType):
		return fmt.Errorf("it takes %s, but %s gives %s", input.ContentType, previous, current)
	}
	return nil
}

// typesMatch compares only the parameters that both sides declare.
func typesMatch(a, b string) bool {
	aType, aParameters, aErr := mime.ParseMediaType(a)
	bType, bParameters, bErr := mime.ParseMediaType(b)
	if aErr != nil || bErr != nil {
		return a == b
	}
	for name, value := range aParameters {
		if other, ok := bParameters[name]; ok && other != value {
			return false
		}
	}
	return aType == bType
}

// uniformsByExport checks the uniforms, and gives each key any suffix that its setter has.
func (s Stage) uniformsByExport() (Uniforms, error) {
	setters := map[string]Setter{}
	for _, setter := range s.Instance.Setters() {
		if _, taken := setters[setter.Key]; taken {
			return nil, fmt.Errorf("the component has two setters for the uniform %s", setter.Key)
		}
		setters[setter.Key] = setter
	}
	uniforms := Uniforms{}
	for _, key := range slices.Sorted(maps.Keys(s.Uniforms)) {
		setter, ok := setters[key]
		if !ok {
			return nil, fmt.Errorf("the component has no uniform %q; it has %v", key, slices.Sorted(maps.Keys(setters)))
		}
		uniforms[strings.TrimPrefix(setter.Export, setterPrefix)] = s.Uniforms[key]
	}
	return uniforms, nil
}

// Render runs each stage once, and stops at the first that fails. Its error wraps that of Instance.Render.
func (p *Pipeline) Render(ctx context.Context, input []byte) ([]byte, error) {
	output, err := p.RenderInPlace(ctx, input)
	return bytes.Clone(output), err
}

// RenderInPlace is Render, and returns a view that is good until the last stage is next used, or
// closed. An input that is a view from the first stage's Instance.Input is not copied.
func (p *Pipeline) RenderInPlace(ctx context.Context, data []byte) (_ []byte, err error) {
	for _, stage := range p.stages {
		if data, err = stage.render(ctx, data); err != nil {
			return nil, fmt.Errorf("%s: %w", stage.Name, err)
		}
	}
	return data, nil
}

func (s checkedStage) render(ctx context.Context, input []byte) ([]byte, error) {
	if s.takesText && !utf8.Valid(input) {
		return nil, errors.New("the component takes UTF-8 text, which its input is not")
	}
	output, err := s.Instance.RenderView(ctx, input, s.Uniforms)
	if s.givesText && !utf8.Valid(output) {
		return nil, errors.New("the component promises UTF-8 text, which its output is not")
	}
	return output, err
}
