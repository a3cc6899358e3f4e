// Package buildfile edits a user's BUILD and golden files for the `.update` targets.
package buildfile

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bazelbuild/buildtools/build"

	"rules_wasm_c/internal/atomicfile"
)

// CheckOwned refuses a target whose files are not in the workspace.
func CheckOwned(workspace, label string) error {
	if workspace == "" || !strings.HasPrefix(label, "//") {
		return fmt.Errorf("%s can be updated only by bazel run in its own repository", label)
	}
	return nil
}

// Edit rewrites the call that declares a target, such as "//a/b:c", in a workspace.
func Edit(workspace, label string, change func(*build.Rule) error) error {
	if err := CheckOwned(workspace, label); err != nil {
		return err
	}
	folder, name, _ := strings.Cut(label, ":")
	path := filepath.Join(workspace, folder, "BUILD.bazel")
	text, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		path = strings.TrimSuffix(path, ".bazel")
		text, err = os.ReadFile(path)
	}
	if err != nil {
		return err
	}
	file, err := build.ParseBuild(path, text)
	if err != nil {
		return err
	}
	index := slices.IndexFunc(file.Stmt, func(statement build.Expr) bool { return hasName(statement, name) })
	if index < 0 {
		return fmt.Errorf("%s has no call with name = %q; a macro makes that target, so edit it by hand", path, name)
	}
	before := build.FormatWithoutRewriting(file)
	if err := change(build.NewRule(file.Stmt[index].(*build.CallExpr))); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if after := build.FormatWithoutRewriting(file); !bytes.Equal(after, before) {
		return atomicfile.Replace(path, after)
	}
	return nil
}

// Named finds the first call under an expression that has this literal name.
func Named(under build.Expr, name string) (found *build.Rule) {
	build.Walk(under, func(expr build.Expr, _ []build.Expr) {
		if found == nil && hasName(expr, name) {
			found = build.NewRule(expr.(*build.CallExpr))
		}
	})
	return found
}

func hasName(expr build.Expr, name string) bool {
	call, ok := expr.(*build.CallExpr)
	return ok && build.NewRule(call).AttrString("name") == name
}

// SetList sets an attribute to a list of strings. Comments on those that stay are kept.
func SetList(rule *build.Rule, attribute string, values []string) error {
	old := map[string]build.Expr{}
	if list, ok := rule.Attr(attribute).(*build.ListExpr); ok {
		for _, item := range list.List {
			if text, ok := item.(*build.StringExpr); ok {
				old[text.Value] = text
			}
		}
	} else if rule.Attr(attribute) != nil {
		return fmt.Errorf("`%s` is not a plain list, so edit it by hand. It should come to %q", attribute, values)
	}
	list := &build.ListExpr{ForceMultiLine: len(values) > 1}
	for _, value := range values {
		if old[value] == nil {
			old[value] = &build.StringExpr{Value: value}
		}
		list.List = append(list.List, old[value])
	}
	rule.SetAttr(attribute, list)
	return nil
}
