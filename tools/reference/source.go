package main

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/bazelbuild/buildtools/build"
	"github.com/bazelbuild/buildtools/labels"
)

// source is a parsed .bzl file.
type source struct {
	*build.File
	checkout fs.FS
}

// node is an expression or a `def`, with the file in which its names are looked up.
type node struct {
	build.Expr
	in *source
}

func parse(checkout fs.FS, name string) (*source, error) {
	text, err := fs.ReadFile(checkout, name)
	if err != nil {
		return nil, fmt.Errorf("%w. If the file exists, add its package's `starlark` filegroup to the test's `data`", err)
	}
	file, err := build.ParseBzl(name, text)
	return &source{file, checkout}, err
}

// declared returns the name that a top-level statement gives, and to what.
func declared(statement build.Expr) (string, build.Expr) {
	switch statement := statement.(type) {
	case *build.DefStmt:
		return statement.Name, statement
	case *build.AssignExpr:
		if name, ok := statement.LHS.(*build.Ident); ok {
			return name.Name, statement.RHS
		}
	}
	return "", nil
}

// resolve follows a name through assignments and loads. Any other node is returned as it is.
func (n node) resolve() (node, error) {
	name, ok := n.Expr.(*build.Ident)
	if !ok {
		return n, nil
	}
	for _, statement := range n.in.Stmt {
		if given, value := declared(statement); given == name.Name {
			return node{value, n.in}.resolve()
		}
		load, ok := statement.(*build.LoadStmt)
		if !ok || strings.HasPrefix(load.Module.Value, "@") {
			continue
		}
		for i, local := range load.To {
			if local.Name == name.Name {
				label := labels.ParseRelative(load.Module.Value, path.Dir(n.in.Path))
				loaded, err := parse(n.in.checkout, path.Join(label.Package, label.Target))
				if err != nil {
					return n, err
				}
				return node{load.From[i], loaded}.resolve()
			}
		}
	}
	return n, nil
}

func (n node) errorf(format string, args ...any) error {
	start, _ := n.Span()
	return fmt.Errorf("%s:%d: %s", n.in.Path, start.Line, fmt.Sprintf(format, args...))
}

// member is a named part of a dict or a call.
type member struct {
	name string
	node
}

// members lists the items of dicts joined by `|`.
func (n node) members() ([]member, error) {
	n, err := n.resolve()
	if err != nil || n.Expr == nil {
		return nil, err
	}
	if union, ok := n.Expr.(*build.BinaryExpr); ok && union.Op == "|" {
		left, err := node{union.X, n.in}.members()
		if err != nil {
			return nil, err
		}
		right, err := node{union.Y, n.in}.members()
		return append(left, right...), err
	}
	dict, ok := n.Expr.(*build.DictExpr)
	if !ok {
		return nil, n.errorf("write this as dict literals, or their names, joined by `|`")
	}
	var members []member
	for _, item := range dict.List {
		key, err := node{item.Key, n.in}.text()
		if err != nil {
			return nil, err
		}
		members = append(members, member{key, node{item.Value, n.in}})
	}
	return members, nil
}

// text returns the value of strings joined by `+`, or "" for an argument that is not given.
func (n node) text() (string, error) {
	n, err := n.resolve()
	if err != nil || n.Expr == nil {
		return "", err
	}
	if sum, ok := n.Expr.(*build.BinaryExpr); ok && sum.Op == "+" {
		left, err := node{sum.X, n.in}.text()
		if err != nil {
			return "", err
		}
		right, err := node{sum.Y, n.in}.text()
		return left + right, err
	}
	if literal, ok := n.Expr.(*build.StringExpr); ok {
		return literal.Value, nil
	}
	return "", n.errorf("write this as a string literal")
}

// code shows a value on one line. A name that stands for a computed value stays a name.
func (n node) code() (string, error) {
	value, err := n.resolve()
	if err != nil {
		return "", err
	}
	switch expr := value.Expr.(type) {
	case *build.ListExpr:
		items := make([]string, len(expr.List))
		for i, item := range expr.List {
			if items[i], err = (node{item, value.in}).code(); err != nil {
				return "", err
			}
		}
		return "[" + strings.Join(items, ", ") + "]", nil
	case *build.StringExpr, *build.LiteralExpr, *build.Ident, *build.DictExpr:
		n = value
	}
	return oneLine(build.FormatString(n.Expr)), nil
}
