// Command port writes the first draft of third_party/NAME for a C library. docs/tutorial.md shows it at work.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"rules_wasm_c/internal/buildfile"
)

func main() {
	err := run(os.Args[1:], os.Getenv("BUILD_WORKSPACE_DIRECTORY"), os.Getenv("BUILD_WORKING_DIRECTORY"), os.Stdout)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(usage)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "port:", err)
		os.Exit(1)
	}
}

func run(arguments []string, workspace, workingFolder string, output io.Writer) error {
	o, err := parseOptions(arguments, workingFolder)
	if err != nil {
		return err
	}
	if workspace == "" {
		return errors.New("your module's folder is unknown. Start this with bazel run, in that module")
	}
	destination := filepath.Join(workspace, o.Folder())
	if _, err := os.Lstat(destination); err == nil {
		return fmt.Errorf("%s exists, and a draft overwrites nothing. Move it away, or choose another --name", o.Folder())
	}
	rules, err := rulesRepository(workspace)
	if err != nil {
		return err
	}

	scratch, err := os.MkdirTemp("", "port")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	tree, err := openTree(o, workspace, scratch)
	if err != nil {
		return err
	}
	compiler, err := newCompiler(scratch, tree.root, o)
	if err != nil {
		return err
	}
	plan, err := newPlanner(o, tree, compiler).plan()
	if err != nil {
		return err
	}

	d := draft{options: o, plan: plan, Rules: rules, Pin: tree.pin, Licences: tree.licences(), Hidden: tree.hidden}
	files, err := d.files()
	if err != nil {
		return err
	}
	if err := buildfile.CreateFolder(destination, files); err != nil {
		return fmt.Errorf("%w. Make sure that you can write %s", err, filepath.Dir(destination))
	}
	return d.report(output)
}
