package binding

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/capi/header"
	"rules_wasm_c/internal/capi/hint"
)

// signature is a function's or a callback's, with its hints.
type signature struct {
	*binder
	function string   // the exported one
	names    []string // by which a hint may be about it, the one to suggest first
	slots    []*slot
	result   *slot
}

// slot is a parameter, or the result.
type slot struct {
	*header.Type
	name     string // for people: the header's, or else the variable's
	variable string // in the glue: $1 for the first parameter
	words    hint.Words
	serves   *slot // the one whose length or context this is
}

const resultVariable = "result"

func (b *binder) readSignature(function string, names []string, t *header.Type) *signature {
	s := &signature{binder: b, function: function, names: names, result: &slot{Type: t.Result, name: resultVariable, variable: resultVariable}}
	given := b.hints.Parameters(names)
	if given != nil && len(given) != len(t.Parameters) {
		why := fmt.Sprintf("%s has %d parameters, but a key of `api_hints` names %d", names[0], len(t.Parameters), len(given))
		b.problems, given = append(b.problems, &Problem{Function: function, Why: why}), nil
	}
	for i, parameter := range t.Parameters {
		variable := fmt.Sprint("$", i+1)
		s.slots = append(s.slots, &slot{Type: parameter.Type, name: cmp.Or(parameter.Name, variable), variable: variable})
		if given != nil {
			s.slots[i].name = given[i]
		} else if parameter.Name == resultVariable {
			s.slots[i].name = variable
		}
	}
	for _, each := range append(slices.Clone(s.slots), s.result) {
		if each.Kind != header.Void {
			// A hint by name comes before one by type.
			byType := b.hints.Find(names, hint.Squeeze(each.Spelling))
			if each.words = b.hints.Find(names, each.name, each.variable); each.words == nil {
				each.words = byType
			}
		}
	}
	s.findLengths()
	return s
}

// named returns the parameter that an argument of a hint is, if it is just one.
func (s *signature) named(argument string) *slot {
	if index := slices.IndexFunc(s.slots, func(each *slot) bool { return each.name == argument || each.variable == argument }); index >= 0 {
		return s.slots[index]
	}
	return nil
}

func (each *slot) length() string { return cmp.Or(each.words["text"], each.words["array"]) }

func (s *signature) findLengths() {
	claim := func(owner *slot) {
		length := s.named(owner.length())
		// The result's length may also be one that the caller asks for.
		if length != nil && length.serves == nil && !length.words.Has("fixed") && (mayBeLength(length.Type) && owner != s.result && !owner.words.Has("out") || pointsToLength(length.Type)) {
			length.serves = owner
		}
	}
	for _, each := range append(slices.Clone(s.slots), s.result) {
		claim(each)
	}
	for i, each := range s.slots {
		if each.Kind != header.Pointer || each.words.Has("text", "array", "address", "handle", "fixed", "out", "inout", "one", "ignored", "context", "detail", "new") {
			continue
		}
		length := ""
		if next := s.slots[min(i+1, len(s.slots)-1)]; each.Count > 0 {
			length = fmt.Sprint(each.Count)
		} else if pointsToBytes(each.Type) && !isConstText(each.Type) && len(each.Aliases) == 0 && next.Kind == header.Number && next.Is("size_t") && next.serves == nil && !s.isContext(each) {
			length = next.variable
		}
		if length != "" {
			each.words = merged(each.words, hint.Words{"array": length})
			claim(each)
		}
	}
}

func merged(words, more hint.Words) hint.Words {
	all := hint.Words{}
	maps.Copy(all, words)
	maps.Copy(all, more)
	return all
}

func (s *signature) isContext(each *slot) bool {
	return slices.ContainsFunc(s.slots, func(other *slot) bool { return s.named(other.words["callback"]) == each })
}

// looseLengths are the integers that could still be some pointer's length.
func (s *signature) looseLengths(pointers bool) (loose []*slot) {
	for _, each := range s.slots {
		if each.serves == nil && !each.words.Has("fixed", "detail") && (mayBeLength(each.Type) || pointers && pointsToLength(each.Type) && each.words == nil) {
			loose = append(loose, each)
		}
	}
	return loose
}

// likelyLength is only for a suggestion.
func (s *signature) likelyLength(of *slot) string {
	loose := s.looseLengths(true)
	for _, fits := range []func(*slot) bool{
		func(each *slot) bool { return strings.HasPrefix(each.name, of.name) },
		func(each *slot) bool { return slices.Index(s.slots, each) > slices.Index(s.slots, of) },
		func(*slot) bool { return true },
	} {
		if index := slices.IndexFunc(loose, func(each *slot) bool { return each != of && fits(each) }); index >= 0 {
			return loose[index].name
		}
	}
	return "LENGTH"
}

// expression puts the glue's variables in a hint's C.
func (s *signature) expression(text string) string {
	names := map[string]string{}
	for _, each := range s.slots {
		names[each.name] = each.variable
	}
	return "(" + hint.Rename(text, names) + ")"
}

// ask reports a problem, and returns a type with which the reading can go on to find the others.
func (s *signature) ask(each *slot, why string, choices ...string) *capi.Type {
	problem := &Problem{Why: fmt.Sprintf("`%s` (%s) %s", each.name, each.Spelling, why), Key: s.names[0]}
	if s.names[0] != s.function {
		problem.Why = "in its callback, " + problem.Why
	}
	for _, choice := range choices {
		problem.Choices = append(problem.Choices, each.name+": "+choice)
	}
	if own := s.structProblem(each.Type); own != nil {
		*problem = *own
	}
	problem.Function = s.function
	s.problems = append(s.problems, problem)
	return capi.Scalar(capi.U32)
}

// allow refuses any other word, which would have no effect.
func (s *signature) allow(each *slot, words ...string) {
	for _, word := range each.words.Names() {
		if !slices.Contains(words, word) {
			s.ask(each, fmt.Sprintf("has the hint `%s`, which does not fit it, or does not fit its other hints", word))
		}
	}
}

// cType is a spelling that a name can follow.
func cType(t *header.Type) string { return "__typeof_unqual__(" + t.Spelling + ")" }

func cPointee(t *header.Type) string { return "__typeof_unqual__(*(" + cType(t) + ")0)" }
