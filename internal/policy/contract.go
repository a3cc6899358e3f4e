package policy

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/wasmbin"
)

const opRefIsNull wasmbin.Opcode = 0xd1

var (
	uniformKey  = regexp.MustCompile(`^[a-z]([a-z0-9_]{0,61}[a-z0-9])?$`)
	contentType = regexp.MustCompile(`^[a-z0-9][a-z0-9!#$&^_.+-]*/[a-z0-9][a-z0-9!#$&^_.+-]*(;[a-z0-9_-]+=[^\s;,*]+)*$`)
)

// CheckContract returns every way in which a module that has no declaration breaks the
// static rules of the QIP Content contract. A maxMemory of 0 allows any size.
func CheckContract(binary []byte, maxMemory uint64) error {
	module, err := wasmbin.Parse(binary)
	if err != nil {
		return err
	}
	c := checker{Module: module, declared: &Declaration{}}
	for _, entry := range c.Imports {
		c.report("imports %s; a component imports nothing", entry.Name())
	}
	if memory, ok := c.soleMemory(); ok && maxMemory > 0 {
		if size := uint64(max(memory.Min, memory.Max)) * wasmbin.PageSize; size > maxMemory {
			c.report("declares %d bytes of memory, over the limit of %d", size, maxMemory)
		}
	}
	c.instructions(func(in wasmbin.Instruction) string {
		switch in.Op {
		case wasmbin.OpMemoryGrow:
			return "uses memory.grow, which a component may not"
		case opRefIsNull:
			return "uses ref.is_null, which a component may not"
		}
		return ""
	})
	if c.has("_start") {
		c.report("exports _start, which some hosts would run")
	}
	c.component(c.exportedComponent())

	// Reading a getter and checking it find the same faults.
	seen := map[string]bool{}
	return errors.Join(slices.DeleteFunc(c.problems, func(problem error) bool {
		defer func() { seen[problem.Error()] = true }()
		return seen[problem.Error()]
	})...)
}

func (c *checker) has(export string) bool {
	_, ok := c.Export(export)
	return ok
}

// exportedComponent is the declaration that the module's exports amount to.
func (c *checker) exportedComponent() *Component {
	component := &Component{Output: c.exportedPort("output")}
	if slices.ContainsFunc(c.Exports, func(e wasmbin.Export) bool { return strings.HasPrefix(e.Name, "input_") }) {
		input := c.exportedPort("input")
		component.Input = &input
	}
	if name := "failure_modes_per_input_offset"; c.has(name) {
		if modes, ok := c.getter(name); ok && component.Input != nil && !component.Input.detailFits(modes) {
			c.report("has %d rejection modes, too many for a 32-bit detail at an input capacity of %d", modes, component.Input.Capacity)
		}
	}
	keys := map[string]bool{}
	for _, export := range c.Exports {
		name, ok := strings.CutPrefix(export.Name, "uniform_set_")
		if !ok {
			continue
		}
		key, _, _ := strings.Cut(name, "__")
		if !uniformKey.MatchString(key) {
			c.report("has the uniform %q; a key is 1 to 63 of a-z, 0-9 and _, starts with a letter and does not end in _", key)
		} else if keys[key] {
			c.report("has two setters for the uniform %s", key)
		}
		keys[key] = true
		kind := wasmbin.I32
		if setter := c.ExportedFunction(export.Name); setter != nil && len(setter.Signature.Params) > 0 && setter.Signature.Params[0] > wasmbin.V128 {
			kind = setter.Signature.Params[0]
		}
		component.Uniforms = append(component.Uniforms, Uniform{Key: name, Type: kind.String()})
	}
	return component
}

func (c *checker) exportedPort(side string) Port {
	port := Port{UTF8: c.has(side + "_utf8_cap")}
	if port.UTF8 && c.has(side+"_bytes_cap") {
		c.report("exports both %s_bytes_cap and %[1]s_utf8_cap; it must export one", side)
	}
	port.Capacity, _ = c.getter(port.CapacityGetter(side))
	if !c.has(side+"_content_type_ptr") && !c.has(side+"_content_type_size") {
		return port
	}
	address, hasAddress := c.getter(side + "_content_type_ptr")
	size, hasSize := c.getter(side + "_content_type_size")
	if !hasAddress || !hasSize {
		return port
	}
	if port.ContentType = c.text(address, size); port.ContentType == "" {
		c.report("does not hold its %s content type in one data segment", side)
	} else if !contentType.MatchString(port.ContentType) {
		c.report("has the %s content type %.80q; it must be one lowercase type/subtype", side, port.ContentType)
	}
	return port
}
