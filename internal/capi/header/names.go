package header

import (
	"regexp"
	"slices"
)

// The dump has no names for the parameters of a function pointer. But -ast-list names
// every declaration in order, so those follow the name of the function or typedef.
type parameterNames struct {
	listing []string
	at      map[string]int // of each function and typedef
}

func (u *unit) parameterNames(listing []string) *parameterNames {
	names, next := &parameterNames{listing, map[string]int{}}, 0
	for _, n := range u.root.Inner {
		if n.IsImplicit || n.Kind != "FunctionDecl" && n.Kind != "TypedefDecl" {
			continue
		}
		index := slices.Index(listing[next:], n.Name)
		if index < 0 {
			continue
		}
		if next += index + 1; names.at[n.Name] == 0 {
			names.at[n.Name] = next
		}
		// A parameter may have the name of the next declaration.
		next = min(next+len(n.children("ParmVarDecl")), len(listing))
	}
	return names
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (p *parameterNames) nameCallbacks(function *Function) {
	if at := p.at[function.Name]; at > 0 && len(function.Type.Aliases) == 0 {
		p.fill(function.Type, at)
	}
}

// fill names the parameters within a type that is written out at a line of the listing, and returns the line after them.
func (p *parameterNames) fill(t *Type, at int) int {
	if t.Element != nil {
		return p.follow(t.Element, at)
	}
	if t.Kind == Prototype {
		at = p.follow(t.Result, at)
	}
	for _, parameter := range t.Parameters {
		if at < len(p.listing) && parameter.Name == "" && identifier.MatchString(p.listing[at]) {
			parameter.Name = p.listing[at]
		}
		at = p.follow(parameter.Type, at+1)
	}
	return at
}

// follow is fill for a type that may be written elsewhere, by a typedef.
func (p *parameterNames) follow(t *Type, at int) int {
	if len(t.Aliases) == 0 {
		return p.fill(t, at)
	}
	if defined := p.at[t.Aliases[len(t.Aliases)-1]]; defined > 0 {
		p.fill(t, defined)
	}
	return at
}
