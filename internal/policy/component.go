package policy

import (
	"strings"

	"rules_wasm_c/internal/wasmbin"
)

const getterSignature = "() -> (i32)"

// component applies the static rules of the QIP Content contract.
func (c *checker) component(declared *Component) {
	if c.Start != nil {
		c.report("has a start function, which a component may not")
	}
	c.function("render", "(i32) -> (i64)")
	for _, uniform := range declared.Uniforms {
		c.function("uniform_set_"+uniform.Key, "("+uniform.Type+") -> ("+uniform.Type+")")
	}
	for _, name := range c.declared.Exports {
		if strings.HasPrefix(name, "arena_") {
			c.function(name, getterSignature)
		}
	}
	c.port("output", declared.Output)

	modes := uint32(len(declared.Rejections))
	if modes > 0 {
		c.getterIs("failure_modes_per_input_offset", modes)
	}
	if input := declared.Input; input != nil {
		c.port("input", *input)
		if start, ok := c.getter("input_ptr"); ok {
			c.inputRegion(uint64(start), uint64(start)+uint64(max(input.Capacity, declared.BuffersSize)), declared.Growing)
		}
		if !input.detailFits(modes) {
			c.report("has %d rejection modes, too many for a 32-bit detail at an input capacity of %d. Shorten `rejections`", modes, input.Capacity)
		}
	}
}

func (p Port) detailFits(modes uint32) bool { return (uint64(p.Capacity)+1)*uint64(modes) <= 1<<32 }

// function returns an exported function, after checking its signature.
func (c *checker) function(name, signature string) *wasmbin.Function {
	function := c.ExportedFunction(name)
	if function == nil {
		c.report("must export %s as a function", name)
	} else if have := function.Signature.String(); have != signature {
		c.report("exports %s as %s; the contract needs %s", name, have, signature)
		return nil
	}
	return function
}

func (c *checker) getter(name string) (uint32, bool) {
	function := c.function(name, getterSignature)
	if function == nil {
		return 0, false
	}
	value, ok := c.Constant(function)
	if !ok {
		c.report("computes %s; a getter must be one constant", name)
	}
	return value, ok
}

func (c *checker) getterIs(name string, want uint32) {
	if value, ok := c.getter(name); ok && value != want {
		c.report("has %s = %d, but declares %d", name, value, want)
	}
}

func (c *checker) port(side string, declared Port) {
	c.getterIs(declared.CapacityGetter(side), declared.Capacity)
	want := declared.ContentType
	if want == "" {
		return
	}
	c.getterIs(side+"_content_type_size", uint32(len(want)))
	if address, ok := c.getter(side + "_content_type_ptr"); ok && c.text(address, uint32(len(want))) != want {
		c.report("does not hold its %s content type %q in one data segment", side, want)
	}
}

// text is empty unless one data segment holds all of it.
func (c *checker) text(address, size uint32) string {
	for _, segment := range c.Segments {
		if offset := int64(address) - int64(segment.Address); offset >= 0 && offset+int64(size) <= int64(len(segment.Data)) {
			return string(segment.Data[offset:][:size])
		}
	}
	return ""
}

func (c *checker) inputRegion(start, end uint64, growing bool) {
	for _, memory := range c.Memories {
		pages, kind := memory.Min, "initial"
		if growing {
			pages, kind = memory.Max, "largest"
		}
		if end > uint64(pages)*wasmbin.PageSize {
			c.report("has buffers that end at %d, past its %s memory. Raise `memory`", end, kind)
		}
	}
	for _, segment := range c.Segments {
		if address := uint64(segment.Address); address < end && start < address+uint64(len(segment.Data)) {
			c.report("has a data segment at %d, inside its input region", address)
		}
	}
}
