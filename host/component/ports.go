package component

import (
	"context"
	"fmt"
	"strings"

	"rules_wasm_c/host/core"
)

// Port says what a component takes or gives.
type Port struct {
	ContentType string // empty for generic data
	UTF8        bool
}

// InputPort returns nil for a generator.
func (i *Instance) InputPort(ctx context.Context) (*Port, error) {
	if i.Export("input_ptr") == nil {
		return nil, nil
	}
	port, err := i.port(ctx, "input")
	return &port, err
}

// OutputPort reads the output's getters.
func (i *Instance) OutputPort(ctx context.Context) (Port, error) { return i.port(ctx, "output") }

func (i *Instance) port(ctx context.Context, side string) (Port, error) {
	port := Port{UTF8: i.Export(side+"_utf8_cap") != nil}
	if i.Export(side+"_content_type_ptr") == nil && i.Export(side+"_content_type_size") == nil {
		return port, nil
	}
	address, err := i.Get(ctx, side+"_content_type_ptr")
	if err != nil {
		return port, err
	}
	size, err := i.Get(ctx, side+"_content_type_size")
	if err != nil {
		return port, err
	}
	text, err := i.ReadString(address, int(size))
	if err != nil {
		return port, fmt.Errorf("the component's %s content type lies outside its memory", side)
	}
	port.ContentType = text
	return port, nil
}

// Setter is the export that sets a uniform.
type Setter struct {
	Key, Export string
	Type        core.ValueType
}

const setterPrefix = "uniform_set_"

// HasUniform reports whether a render takes that key.
func (i *Instance) HasUniform(key string) bool {
	return i.Export(setterPrefix+key) != nil
}

// Setters lists the component's uniforms in order of key.
func (i *Instance) Setters() (setters []Setter) {
	for _, export := range i.ExportNames() {
		if name, ok := strings.CutPrefix(export, setterPrefix); ok && len(i.Export(export).Params) == 1 {
			key, _, _ := strings.Cut(name, "__") // The contract reserves what follows.
			setters = append(setters, Setter{key, export, i.Export(export).Params[0]})
		}
	}
	return setters
}
