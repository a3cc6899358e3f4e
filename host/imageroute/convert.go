package imageroute

import (
	"bufio"
	"bytes"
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

// The settings of a conversion that are no component's uniform. Each is on if it is there at all.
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

	// The caller fills these, for each of the Declarations.
	Components map[string]Component `json:"-"`
	Headers    map[string]*qip.Pool `json:"-"`
}

// Parse reads what the rule route_file writes.
func Parse(route []byte) (*Converter, error) {
	c := &Converter{Components: map[string]Component{}, Headers: map[string]*qip.Pool{}}
	return c, json.Unmarshal(route, c)
}

// Add gives it a codec or a header component.
func (c *Converter) Add(name string, pool *qip.Pool) {
	declared := c.Declarations[name].Component
	c.Components[name], c.Headers[name] = Component{pool, int64(declared.Input.Capacity), int64(declared.Output.Capacity)}, pool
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
	header, err := imageheader.Read(ctx, c.Headers[format.Header], buffered)
	if err != nil {
		err = fmt.Errorf("cannot read the %s header: %w", format.Title, err)
	}
	return format, header, err
}

// Plan is a conversion whose settings have been checked.
type Plan struct {
	*Converter
	chain *Chain
	given []string // the caller's uniforms
}

// Plan checks the settings, and runs nothing.
func (c *Converter) Plan(to *imageformat.Format, settings qip.Uniforms) (*Plan, error) {
	_, lossless := settings[Lossless]
	if lossless && !to.CanBeLossless() {
		return nil, fmt.Errorf("%s output is lossy. Leave out lossless, or write %s", to.Title, c.Formats.Outputs().Where((*imageformat.Format).CanBeLossless).Titles("or"))
	}
	all := qip.Uniforms{"still": "1"}
	if _, round := settings[Round]; lossless && !round {
		all["exact"] = "1"
	}
	maps.Copy(all, settings)
	p := &Plan{Converter: c, chain: NewChain(c.Stages, c.Components, to.Name, all)}

	known := p.uniformsOf(p.ComponentsFor(nil))
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if key == Lossless || key == Round || key == SRGB {
			continue
		}
		uniform, ok := known[key]
		if !ok {
			return nil, fmt.Errorf("this conversion has no uniform %q; it has %v", key, slices.Sorted(maps.Keys(known)))
		} else if err := checkValue(uniform, settings[key]); err != nil {
			return nil, err
		}
		p.given = append(p.given, key)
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

func (p *Plan) uniformsOf(components []string) map[string]policy.Uniform {
	uniforms := map[string]policy.Uniform{}
	for _, name := range components {
		for _, uniform := range p.Declarations[name].Component.Uniforms {
			uniforms[uniform.Key] = uniform
		}
	}
	return uniforms
}

// Convert also names the components that it ran.
func (p *Plan) Convert(ctx context.Context, file []byte) (converted []byte, used []string, err error) {
	from, err := p.formatOf(file)
	if err != nil {
		return nil, nil, err
	}
	known := p.uniformsOf(p.ComponentsFor(from))
	for _, key := range p.given {
		if _, ok := known[key]; !ok {
			return nil, nil, fmt.Errorf("the uniform %s does not apply to %s input", key, from.Title)
		}
	}
	used, err = p.chain.Run(ctx, file, p.Headers[from.Header], func(output []byte) error {
		converted = bytes.Clone(output)
		return nil
	})
	return converted, used, err
}
