package imageroute

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/imageheader"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/internal/imageformat"
	"rules_wasm_c/internal/policy"
)

// The settings of a conversion that are no component's uniform. Each is a flag.
const (
	Lossless = "lossless"
	Round    = "round"
	SRGB     = "srgb"
)

// Converter takes any format of the catalog to any other.
type Converter struct {
	Formats      imageformat.Catalog           `json:"formats"`
	Stages       []Stage                       `json:"stages"`
	Declarations map[string]policy.Declaration `json:"declarations"`

	components map[string]Component
}

// Parse reads what the rule route_file writes.
func Parse(route []byte) (*Converter, error) {
	c := &Converter{components: map[string]Component{}}
	return c, json.Unmarshal(route, c)
}

// Add gives it one of the components that it declares. It needs them all.
func (c *Converter) Add(name string, lender qip.Lender) {
	declared := c.Declarations[name].Component
	c.components[name] = Component{lender, int64(declared.Input.Capacity), int64(declared.Output.Capacity)}
}

// Output finds a format that can be written, by its name or an extension.
func (c *Converter) Output(name string) (*imageformat.Format, error) {
	if format := c.Formats.Outputs().Named(name); format != nil {
		return format, nil
	}
	return nil, fmt.Errorf("cannot write %q. Choose %s", name, c.Formats.Outputs().Names("or"))
}

func (c *Converter) formatOf(head []byte) (*imageformat.Format, error) {
	if format := c.Formats.Of(head); format != nil {
		return format, nil
	}
	meaning := fmt.Sprintf("the file is of another format: it is not a %s image", c.Formats.Titles("or"))
	if len(head) == 0 {
		meaning = "the file is empty"
	}
	return nil, &qip.Rejection{Mode: qip.Mode{Name: "malformed", Meaning: meaning}}
}

// Identify reads only a file's headers. It gives the format even if they are damaged.
func (c *Converter) Identify(ctx context.Context, file io.Reader) (*imageformat.Format, imageheader.Header, error) {
	buffered := bufio.NewReaderSize(file, imageformat.SignatureSize)
	head, err := buffered.Peek(imageformat.SignatureSize)
	if err != nil && err != io.EOF {
		return nil, imageheader.Header{}, err
	}
	format, err := c.formatOf(head)
	if err != nil {
		return nil, imageheader.Header{}, err
	}
	header, err := imageheader.Read(ctx, c.components[format.Header], buffered)
	if err != nil {
		err = fmt.Errorf("cannot read the %s header: %w", format.Title, err)
	}
	return format, header, err
}

// Plan is a conversion whose settings have been checked.
type Plan struct {
	*Converter
	Settings qip.Uniforms // the caller's, less the flags above
	chain    *Chain
}

// Plan checks the settings, and runs nothing.
func (c *Converter) Plan(to *imageformat.Format, settings qip.Uniforms) (*Plan, error) {
	p, all := &Plan{Converter: c, Settings: maps.Clone(settings)}, qip.Uniforms{"still": "1"}
	for _, key := range []string{Lossless, Round, SRGB} {
		if value := cmp.Or(settings[key], "0"); value == "1" {
			all[key] = value
		} else if value != "0" {
			return nil, fmt.Errorf("%s is %s. Give 0 or 1", key, value)
		}
		delete(p.Settings, key)
	}
	if all[Lossless] != "" && !to.CanBeLossless() {
		return nil, fmt.Errorf("%s output is lossy. Leave out the option lossless, or write %s", to.Title, c.Formats.Outputs().Where((*imageformat.Format).CanBeLossless).Titles("or"))
	} else if all[Lossless] != "" && all[Round] == "" {
		all["exact"] = "1"
	}
	maps.Copy(all, p.Settings)
	p.chain = NewChain(c.Stages, c.components, to.Name, all)

	known := c.UniformsOf(p.ComponentsFor(nil)...)
	for _, key := range slices.Sorted(maps.Keys(p.Settings)) {
		uniform, ok := known[key]
		if !ok {
			return nil, fmt.Errorf("this conversion has no uniform %q; it has %v", key, slices.Sorted(maps.Keys(known)))
		} else if err := checkValue(uniform, settings[key]); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Every uniform of the codecs is an i32.
func checkValue(uniform policy.Uniform, text string) error {
	value, err := engine.ParseValue(text, api.ValueTypeI32)
	if err != nil {
		return fmt.Errorf("uniform %s: %w", uniform.Key, err)
	}
	lowest, _ := engine.ParseValue(uniform.Min, api.ValueTypeI32)
	highest, _ := engine.ParseValue(uniform.Max, api.ValueTypeI32)
	return qip.CheckRange(uniform.Key, api.ValueTypeI32, value, lowest, highest)
}

// ComponentsFor names those that a file of a format may go through, or with nil, a file of any.
func (p *Plan) ComponentsFor(from *imageformat.Format) (names []string) {
	for i, stage := range p.chain.stages {
		for _, step := range stage {
			if i > 0 || from == nil || step.Component == from.Decoder {
				names = append(names, step.Component)
			}
		}
	}
	return names
}

// UniformsOf gathers those of some components, by key.
func (c *Converter) UniformsOf(components ...string) map[string]policy.Uniform {
	uniforms := map[string]policy.Uniform{}
	for _, name := range components {
		for _, uniform := range c.Declarations[name].Component.Uniforms {
			uniforms[uniform.Key] = uniform
		}
	}
	return uniforms
}

// Convert also names the components that it ran, up to any that failed.
func (p *Plan) Convert(ctx context.Context, file []byte) (converted []byte, used []string, err error) {
	from, err := p.formatOf(file)
	if err != nil {
		return nil, nil, err
	}
	known := p.UniformsOf(p.ComponentsFor(from)...)
	for key := range p.Settings {
		if _, ok := known[key]; !ok {
			return nil, nil, fmt.Errorf("the uniform %s does not apply to %s input", key, from.Title)
		}
	}
	used, err = p.chain.Run(ctx, file, p.components[from.Header], func(output []byte) error {
		converted = bytes.Clone(output)
		return nil
	})
	return converted, used, err
}
