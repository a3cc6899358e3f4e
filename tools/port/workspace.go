package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bazelbuild/buildtools/build"
	"github.com/bazelbuild/buildtools/labels"

	"rules_wasm_c/internal/atomicfile"
)

const (
	rulesModule = "rules_wasm_c"
	moduleFile  = "MODULE.bazel"
)

// workspace is the user's Bazel module.
type workspace struct {
	folder       string
	rules        string   // the name by which it knows these rules
	repositories []string // all the names that it has
	hasPin       bool     // whether it names the draft's pin already
}

// openWorkspace fails unless the draft can be added to it.
func openWorkspace(folder string, o *options) (*workspace, error) {
	w := &workspace{folder: folder}
	problems := []error{w.read(moduleFile, "//"+o.Folder()+":pin.bzl")}
	if problems[0] == nil && w.rules == "" {
		problems[0] = fmt.Errorf("%s does not name these rules. Add bazel_dep(name = %q)", moduleFile, rulesModule)
	}
	if _, err := os.Lstat(filepath.Join(folder, o.Folder())); err == nil {
		problems = append(problems, fmt.Errorf("%s exists, and a draft overwrites nothing. Move it away, or choose another --name", o.Folder()))
	} else if o.WantsModule && !w.hasPin && slices.Contains(w.repositories, o.Name) {
		problems = append(problems, fmt.Errorf("%s already has a repository named %s. Choose another --name", moduleFile, o.Name))
	}
	return w, errors.Join(problems...)
}

func (w *workspace) read(name, pin string) error {
	text, err := os.ReadFile(filepath.Join(w.folder, name))
	if err != nil {
		return err
	}
	file, err := build.ParseModule(name, text)
	if err != nil {
		return err
	}
	for _, call := range file.Rules("") {
		var texts []string
		for _, argument := range call.Call.List {
			if text, ok := argument.(*build.StringExpr); ok {
				texts = append(texts, text.Value)
			}
		}
		repository := cmp.Or(call.AttrString("repo_name"), call.AttrString("name"))
		switch kind := call.Kind(); {
		case (kind == "bazel_dep" || kind == "module") && call.AttrString("name") == rulesModule:
			if w.rules = repository; call.Attr("repo_name") != nil && call.AttrString("repo_name") == "" {
				return fmt.Errorf("%s computes the repo_name of %s. Write it as a string", name, rulesModule)
			}
		case kind == "use_repo":
			w.repositories = slices.Concat(w.repositories, texts, call.AttrKeys())
		case kind == "include" && len(texts) == 1:
			label := labels.Parse(texts[0])
			if err := w.read(filepath.Join(label.Package, label.Target), pin); err != nil {
				return err
			}
		}
		w.repositories = append(w.repositories, repository)
	}
	build.Walk(file, func(expr build.Expr, _ []build.Expr) {
		text, ok := expr.(*build.StringExpr)
		w.hasPin = w.hasPin || ok && text.Value == pin
	})
	return nil
}

// declare adds a line to MODULE.bazel, unless an earlier draft has left it there.
func (w *workspace) declare(line string) error {
	if w.hasPin {
		return nil
	}
	path := filepath.Join(w.folder, moduleFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	newline := "\n"
	if strings.Contains(string(text), "\r\n") {
		newline = "\r\n"
	}
	return atomicfile.Replace(path, []byte(strings.TrimRight(string(text), "\r\n")+newline+newline+line+newline))
}

// build builds the draft's module. That also leaves the archive in Bazel's cache, so no later build need download it.
func (w *workspace) build(d draft, scratch string, output io.Writer) error {
	target := fmt.Sprintf("//%s:%s", d.Folder(), d.ModuleName())
	arguments := []string{"build", "--ui_event_filters=-info", "--show_result=0", target}
	if d.Pin.Archive != "" {
		distdir := filepath.Join(scratch, "distdir")
		if err := errors.Join(os.Mkdir(distdir, 0o777), os.Symlink(d.Source, filepath.Join(distdir, d.Pin.Archive))); err != nil {
			return err
		}
		arguments = append(arguments, "--distdir="+distdir)
	} else if strings.HasPrefix(d.Pin.Path, "/tmp/") {
		arguments = append(arguments, "--sandbox_add_mount_pair="+d.Pin.Path)
	}
	call := exec.Command(cmp.Or(os.Getenv("BAZEL"), "bazel"), arguments...)
	call.Dir, call.Stdout, call.Stderr = w.folder, output, os.Stderr
	if err := call.Run(); err != nil {
		return fmt.Errorf("the draft is written, but `bazel build %s` failed: %w", target, err)
	}
	_, err := fmt.Fprintf(output, "Built bazel-bin/%s/%s.wasm\n", d.Folder(), d.ModuleName())
	return err
}
