// Package imageroute takes a picture through the components that components/image/route.bzl chooses for it.
package imageroute

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"rules_wasm_c/host/imageheader"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/imageformat"
)

// Step is a component and when to run it; route.bzl describes each field.
type Step struct {
	Component  string   `json:"component"`
	Signatures []string `json:"signatures"`
	To         string   `json:"to"`
	Given      string   `json:"given"`
}

// Stage is some steps, of which the first that applies is run.
type Stage []Step

// Component is one that a step may name.
type Component struct {
	qip.Lender
	InputCapacity, OutputCapacity int64
}

// narrow leaves the steps that may apply, whatever the file.
func (s Stage) narrow(to string, settings qip.Uniforms) (steps Stage) {
	for _, step := range s {
		if (step.To == "" || step.To == to) && (step.Given == "" || settings[step.Given] != "") {
			if steps = append(steps, step); len(step.Signatures) == 0 {
				break
			}
		}
	}
	return steps
}

// Chain is a route for one output format and one set of settings.
type Chain struct {
	stages     []Stage
	components map[string]Component
	settings   qip.Uniforms
}

// NewChain checks nothing. Each component gets those of the settings that it has as uniforms.
func NewChain(stages []Stage, components map[string]Component, to string, settings qip.Uniforms) *Chain {
	c := &Chain{components: components, settings: settings}
	for _, stage := range stages {
		c.stages = append(c.stages, stage.narrow(to, settings))
	}
	return c
}

// next finds the first step for some bytes, and the stages after it.
func next(stages []Stage, data []byte) (component string, later []Stage) {
	applies := func(step Step) bool { return len(step.Signatures) == 0 || imageformat.StartsAs(data, step.Signatures) }
	for i, stage := range stages {
		if index := slices.IndexFunc(stage, applies); index >= 0 {
			return stage[index].Component, stages[i+1:]
		}
	}
	return "", nil
}

// Run gives take a view of the last output, and names the components that it ran, up to
// any that failed. The header component is that of the file's format.
func (c *Chain) Run(ctx context.Context, file []byte, header qip.Lender, take func([]byte) error) (used []string, err error) {
	name, later := next(c.stages, file)
	for data, pixels := file, c.pixelsIn(ctx, file, header); name != ""; pixels = 0 {
		component := c.components[name]
		if used = append(used, name); int64(len(data)) > component.InputCapacity {
			return used, fmt.Errorf("the file is longer than the %d bytes that the codec takes", component.InputCapacity)
		}
		share := max(4*float64(pixels)/float64(component.OutputCapacity), float64(len(data))/float64(component.InputCapacity))
		err := component.UseShare(ctx, share, func(instance *qip.Instance) error {
			own := maps.Clone(c.settings)
			maps.DeleteFunc(own, func(key, _ string) bool { return !instance.HasUniform(key) })
			output, err := instance.RenderView(ctx, data, own)
			if err != nil {
				return err
			} else if name, later = next(later, output); name == "" {
				return take(output)
			}
			// To hold one instance and wait for another could deadlock under a budget.
			data = bytes.Clone(output)
			return nil
		})
		if err != nil {
			return used, err
		}
	}
	return used, nil
}

// pixelsIn is 0 for a file with no readable header, which is rejected at little cost.
func (c *Chain) pixelsIn(ctx context.Context, file []byte, header qip.Lender) int64 {
	found, _ := imageheader.Read(ctx, header, bytes.NewReader(file))
	stored, fitted := Pixels(found, c.settings)
	return max(stored, fitted)
}

// MaxPixels is the uniform with which a caller lowers any component's limit.
const MaxPixels = "max_pixels"

// Limit is the caller's limit on pixels.
func Limit(settings qip.Uniforms) int64 { return number(settings, MaxPixels, math.MaxUint32) }

// Pixels estimates, for the sake of memory, how many a picture has before and after it is resized.
func Pixels(header imageheader.Header, settings qip.Uniforms) (stored, fitted int64) {
	stored = int64(header.Size.X) * int64(header.Size.Y)
	width, height := float64(number(settings, "width", 0)), float64(number(settings, "height", 0))
	if shape := float64(header.Size.X) / float64(header.Size.Y); width == 0 {
		width = height * shape
	} else if height == 0 {
		height = width / shape
	}
	if fitted = stored; width*height > 0 && (width*height < float64(stored) || number(settings, "cover", 0) != 0) {
		fitted = int64(min(width*height, math.MaxUint32))
	}
	return min(stored, Limit(settings)), min(fitted, Limit(settings))
}

func number(settings qip.Uniforms, key string, otherwise int64) int64 {
	if value, err := strconv.ParseUint(settings[key], 0, 32); err == nil {
		return int64(value)
	}
	return otherwise
}
