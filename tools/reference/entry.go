package main

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/bazelbuild/buildtools/build"
)

// entry is one section of the page.
type entry struct {
	name, kind, body, returns string
	parameters                []parameter
}

type parameter struct {
	name, doc string
	initial   string // the default, as code
	required  bool
}

// exports describes each public name of a file.
func exports(file *source) ([]entry, error) {
	var members []member
	for _, statement := range file.Stmt {
		if name, value := declared(statement); value != nil {
			members = append(members, member{name, node{value, file}})
		}
	}
	return describeAll("", members)
}

// describeAll reports every fault, so that one run shows all that needs a doc.
func describeAll(prefix string, members []member) (entries []entry, problems error) {
	for _, member := range members {
		if !strings.HasPrefix(member.name, "_") {
			found, err := describe(prefix+member.name, member.node)
			entries, problems = append(entries, found...), errors.Join(problems, err)
		}
	}
	return entries, problems
}

func describe(name string, value node) ([]entry, error) {
	value, err := value.resolve()
	if err != nil {
		return nil, err
	}
	if def, ok := value.Expr.(*build.DefStmt); ok {
		macro, err := describeMacro(name, def, value.in)
		return []entry{macro}, errors.Join(err, macro.checkDocs(value))
	}
	switch kind, argument := callOf(value); kind {
	case "struct":
		var members []member
		for _, key := range build.NewRule(value.Expr.(*build.CallExpr)).AttrKeys() {
			members = append(members, member{key, argument(key)})
		}
		return describeAll(name+".", members)
	case "rule", "repository_rule", "module_extension", "tag_class":
		rule, ruleErr := describeRule(name, kind, argument)
		classes, classesErr := argument("tag_classes").members()
		tags, tagsErr := describeAll(name+".", classes)
		return append([]entry{rule}, tags...), errors.Join(ruleErr, rule.checkDocs(value), classesErr, tagsErr)
	}
	return nil, value.errorf("%s is not a def, a struct of them, a rule or a module extension. Make it one, or make it private", name)
}

// callOf returns the function that a node calls, if it is a call, and its keyword arguments.
func callOf(value node) (function string, argument func(string) node) {
	call, ok := value.Expr.(*build.CallExpr)
	if !ok {
		return "", nil
	}
	rule := build.NewRule(call)
	return rule.Kind(), func(key string) node { return node{rule.Attr(key), value.in} }
}

func describeMacro(name string, def *build.DefStmt, in *source) (entry, error) {
	macro, at := entry{name: name}, node{def, in}
	var text string
	if literal, ok := def.Body[0].(*build.StringExpr); ok {
		text = literal.Value
	}
	doc, problems := parseDocstring(text)
	if problems != nil {
		problems = at.errorf("%s: %v", name, problems)
	}
	macro.body, macro.returns = doc.body, doc.returns
	for _, declaration := range def.Params {
		var p parameter
		if optional, ok := declaration.(*build.AssignExpr); ok {
			var err error
			p.name = build.FormatString(optional.LHS)
			p.initial, err = node{optional.RHS, in}.code()
			problems = errors.Join(problems, err)
		} else {
			p.name = build.FormatString(declaration)
			p.required = !strings.HasPrefix(p.name, "*")
		}
		p.doc = doc.args[p.name]
		delete(doc.args, p.name)
		if p.name != "*" && !strings.HasPrefix(p.name, "_") {
			macro.parameters = append(macro.parameters, p)
		}
	}
	for _, stale := range slices.Sorted(maps.Keys(doc.args)) {
		problems = errors.Join(problems, at.errorf("%s has no parameter %s. Take it out of `Args:`", name, stale))
	}
	return macro, problems
}

func describeRule(name, kind string, argument func(string) node) (entry, error) {
	rule := entry{name: name, kind: strings.ReplaceAll(kind, "_", " ")}
	doc, docErr := argument("doc").text()
	rule.body = dedent(doc)
	if strings.HasSuffix(kind, "rule") {
		rule.parameters = []parameter{{name: "name", doc: "A unique name.", required: true}}
	}
	attributes, problems := argument("attrs").members()
	for _, attribute := range attributes {
		if !strings.HasPrefix(attribute.name, "_") {
			p, err := describeAttribute(attribute)
			rule.parameters, problems = append(rule.parameters, p), errors.Join(problems, err)
		}
	}
	return rule, errors.Join(docErr, problems)
}

func describeAttribute(attribute member) (parameter, error) {
	p := parameter{name: attribute.name}
	value, err := attribute.resolve()
	function, argument := callOf(value)
	kind, ok := strings.CutPrefix(function, "attr.")
	if !ok {
		return p, errors.Join(err, value.errorf("write %s as a call such as attr.string(...)", p.name))
	}
	doc, docErr := argument("doc").text()
	p.doc = dedent(doc)
	mandatory, ok := argument("mandatory").Expr.(*build.Ident)
	if p.required = ok && mandatory.Name == "True"; argument("default").Expr != nil {
		p.initial, err = argument("default").code()
	} else if !p.required {
		p.initial = implicitDefault(kind)
	}
	return p, errors.Join(docErr, err)
}

// implicitDefault is Bazel's default for a kind of attribute.
func implicitDefault(kind string) string {
	switch {
	case strings.HasSuffix(kind, "_dict"):
		return "{}"
	case strings.HasSuffix(kind, "_list"):
		return "[]"
	}
	return map[string]string{"bool": "False", "int": "0", "label": "None", "output": "None", "string": `""`}[kind]
}

func (e entry) checkDocs(at node) (problems error) {
	if e.body == "" {
		problems = at.errorf("%s has no description. Give it a docstring or `doc`", e.name)
	}
	for _, p := range e.parameters {
		if p.doc == "" {
			problems = errors.Join(problems, at.errorf("%s does not describe %s. Add it to `Args:`, or give it `doc`", e.name, p.name))
		}
	}
	return problems
}
