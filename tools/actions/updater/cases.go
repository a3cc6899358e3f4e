package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/bazelbuild/buildtools/build"

	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/internal/buildfile"
	"rules_wasm_c/tools/actions/wasmtest"
)

// updateCases rewrites the golden files and digests of a wasm_test. If any case fails to render, it writes nothing.
func updateCases(ctx context.Context, workspace, label string, module wasmtest.Job) error {
	subject, err := module.Load(ctx)
	if err != nil {
		return err
	}
	defer subject.Close(ctx)
	goldens, digests := map[string][]byte{}, map[string]string{}
	for _, c := range module.Cases {
		if c.GoldenPath == "" && c.SHA256 == nil {
			continue
		}
		got, err := c.Render(ctx, subject)
		if err == nil && got.Rejection != nil {
			err = got.Rejection
		}
		if err != nil {
			return fmt.Errorf("case %s: %w", c.Name, err)
		}
		if c.GoldenPath != "" {
			goldens[c.GoldenPath] = got.Output
		}
		if c.SHA256 != nil && *c.SHA256 != wasmtest.Digest(got.Output) {
			digests[c.Name] = wasmtest.Digest(got.Output)
		}
	}

	if err := buildfile.CheckOwned(workspace, label); err != nil {
		return err
	}
	if len(digests) > 0 {
		if err := buildfile.Edit(workspace, label, setDigests(digests)); err != nil {
			return err
		}
	}
	for path, content := range goldens {
		if err := atomicfile.Replace(filepath.Join(workspace, path), content); err != nil {
			return err
		}
	}
	return nil
}

func setDigests(digests map[string]string) func(*build.Rule) error {
	return func(rule *build.Rule) error {
		for name, digest := range digests {
			row := buildfile.Named(rule.Attr("cases"), name)
			if row == nil {
				return fmt.Errorf("`cases` has no wasm_case with the literal name %q. Set its sha256 to %q by hand", name, digest)
			}
			row.SetAttr("sha256", &build.StringExpr{Value: digest})
		}
		return nil
	}
}
