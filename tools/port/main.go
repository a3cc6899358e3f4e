// Command port writes third_party/NAME for a C or C++ library. docs/porting.md describes it.
//
// The library's own build, or else a guess, gives a recipe. The planner compiles that and follows
// its symbols, and the draft writes the plan out as targets.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"rules_wasm_c/internal/buildfile"
	"rules_wasm_c/tools/port/internal/standin"
	"rules_wasm_c/tools/port/internal/toolchain"
)

func main() {
	standin.MainIfCalled()
	err := run(os.Args[1:], os.Getenv("BUILD_WORKSPACE_DIRECTORY"), os.Getenv("BUILD_WORKING_DIRECTORY"), os.Stdout)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(usage)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "port:", err)
		os.Exit(1)
	}
}

// porter is what every step of a run knows.
type porter struct {
	*options
	tree      *tree
	toolchain *toolchain.Toolchain
	output    io.Writer
}

func run(arguments []string, folder, workingFolder string, output io.Writer) error {
	o, err := parseOptions(arguments, workingFolder)
	if err != nil {
		return err
	}
	if folder == "" {
		return errors.New("your module's folder is unknown. Start this with bazel run, in that module")
	}
	scratch, err := newScratch()
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	workspace, workspaceErr := openWorkspace(folder, o)
	tree, treeErr := openTree(o, folder, scratch)
	if err := errors.Join(workspaceErr, treeErr); err != nil {
		return err
	}
	p := &porter{options: o, tree: tree, output: output}
	if p.toolchain, err = toolchain.Open(scratch, o.compilerFlags()); err != nil {
		return err
	}
	plan, err := p.findPlan()
	if err != nil {
		return err
	}

	d := draft{options: o, plan: plan, Rules: workspace.rules, Pin: tree.pin, Hidden: tree.hidden}
	files, err := d.files()
	if err != nil {
		return err
	}
	destination := filepath.Join(folder, o.Folder())
	if err := buildfile.CreateFolder(destination, files); err != nil {
		return fmt.Errorf("%w. Make sure that you can write %s", err, filepath.Dir(destination))
	}
	if !o.WantsModule {
		return d.report(output, "draft_report.tmpl")
	}
	if err := errors.Join(workspace.declare(d.UseRepo()), d.report(output, "module_report.tmpl")); err != nil {
		return err
	}
	return workspace.build(d, scratch, output)
}

// newScratch makes a folder whose path has no character that would upset a makefile.
func newScratch() (string, error) {
	parent, err := filepath.EvalSymlinks(os.TempDir())
	if err != nil || !filepath.IsAbs(parent) || strings.ContainsAny(parent, " \t'\"\\$#&;:%()") {
		parent = "/tmp"
	}
	return os.MkdirTemp(parent, "port")
}
