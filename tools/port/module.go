package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/bazelbuild/buildtools/build"
	"github.com/bazelbuild/buildtools/labels"
)

const rulesModule = "rules_wasm_c"

// rulesRepository returns the name by which a module knows these rules.
func rulesRepository(workspace string) (string, error) {
	for queue := []string{"MODULE.bazel"}; len(queue) > 0; queue = queue[1:] {
		text, err := os.ReadFile(filepath.Join(workspace, queue[0]))
		if err != nil {
			return "", err
		}
		file, err := build.ParseModule(queue[0], text)
		if err != nil {
			return "", err
		}
		for _, call := range file.Rules("") {
			if kind := call.Kind(); (kind == "bazel_dep" || kind == "module") && call.AttrString("name") == rulesModule {
				if call.Attr("repo_name") != nil && call.AttrString("repo_name") == "" {
					return "", fmt.Errorf("%s computes the repo_name of %s. Write it as a string", queue[0], rulesModule)
				}
				return cmp.Or(call.AttrString("repo_name"), rulesModule), nil
			} else if kind == "include" && len(call.Call.List) == 1 {
				if included, ok := call.Call.List[0].(*build.StringExpr); ok {
					label := labels.Parse(included.Value)
					queue = append(queue, filepath.Join(label.Package, label.Target))
				}
			}
		}
	}
	return "", fmt.Errorf("MODULE.bazel does not name these rules. Add bazel_dep(name = %q)", rulesModule)
}
