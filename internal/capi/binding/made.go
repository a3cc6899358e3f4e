package binding

import (
	"fmt"

	"rules_wasm_c/internal/capi"
)

// readNew takes a parameter for which the library expects its caller to provide a struct.
func (c *call) readNew(each *slot) {
	if c.allow(each, "new"); !c.isOpaque(each.Type) || c.handle(each.Type) == nil || c.made != nil {
		c.ask(each, "can only be `new` if it points to an opaque struct, and no other parameter is", "out")
		return
	}
	c.before = append(c.before, fmt.Sprintf("%s %s = 0;", cType(each.Type), each.variable))
	c.made = &output{Value: &capi.Value{Name: each.name, Type: c.handle(each.Type)}, variable: each.variable}
	c.outputs = append(c.outputs, c.made)
}

// allocation comes just before the call, so that nothing can return without freeing it.
func (c *call) allocation() []string {
	if c.made == nil {
		return nil
	}
	return []string{fmt.Sprintf(`if (!(%[1]s = (calloc)(1, sizeof *%[1]s))) return wasm_api_refuse("the module is out of memory");`, c.made.variable)}
}

// freeMadeStructs has each function that closes such a struct free it too. So the library must make none of that type itself.
func (b *binder) freeMadeStructs(calls []*call) {
	made := map[string]bool{}
	for _, c := range calls {
		if c.made == nil {
			continue
		}
		if made[c.made.Type.Name] = true; b.destructors[c.made.Type.Name] == "" {
			why := fmt.Sprintf("it makes a %s, which has no destructor, so nothing would free it", c.made.Type.Name)
			b.problems = append(b.problems, &Problem{Function: c.function, Why: why, Key: "DESTRUCTOR", Choices: []string{"$1: closes"}})
		}
	}
	for _, c := range calls {
		for _, each := range c.slots {
			if _, visible := c.index[each]; visible && c.parameter(each).Closes && made[c.parameter(each).Type.Name] {
				c.details = append(c.details, &output{variable: each.variable, free: "free"})
			}
		}
		for _, o := range c.outputs {
			if o != c.made && o.Type.Kind == capi.Opaque && made[o.Type.Name] && !o.Borrowed {
				c.ask(c.slotOf(o), "is of a type that `new` makes, so closing it would free what is not ours", "borrowed")
			}
		}
	}
}
