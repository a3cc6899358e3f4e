// Package gomodule writes the folder of wasm_go_module.
package gomodule

import (
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Request describes one Go module.
type Request struct {
	Path         string
	Packages     []Package
	GoMod, GoSum string // this project's, which pin wazero
	License      string
	Output       string

	reached map[string]bool // by import path
}

// Package is a Go package's files, embedded ones included.
type Package struct {
	Importpath string
	Listed     bool              // in the rule's own `deps`
	Files      map[string]string // the name in the package of each
}

const ours = "rules_wasm_c"

var (
	modulePath = regexp.MustCompile(`^[\w~-][\w.~-]*(/[\w~-][\w.~-]*)*$`)
	goVersion  = regexp.MustCompile(`(?m)^go .+$`)
	// Of these packages, a generated one depends on all that it might import.
	support = regexp.MustCompile(`^` + ours + `/(host|internal)/`)
)

// requirements are the other Go modules that a package may import, each with those that it needs.
var requirements = map[string][]string{
	"github.com/tetratelabs/wazero": {"golang.org/x/sys"},
	"golang.org/x/sync":             nil,
	"golang.org/x/sys":              nil,
}

// Write copies the packages, with ours moved under the module's path.
func Write(request *Request) error {
	if !modulePath.MatchString(request.Path) {
		return fmt.Errorf("`path` is %q, which is no Go module path. Write one such as \"example.com/codecs\"", request.Path)
	}
	request.reached = map[string]bool{}
	for _, pkg := range request.Packages {
		if pkg.Listed || !support.MatchString(pkg.Importpath) {
			if err := request.reach(pkg.Importpath); err != nil {
				return err
			}
		}
	}
	return errors.Join(request.writeRequirements(), request.copy(request.License, "host/LICENSE"))
}

// reach copies a package and all that it imports, if it is one of the request's.
func (r *Request) reach(importpath string) error {
	if r.reached[importpath] {
		return nil
	}
	r.reached[importpath] = true
	for _, pkg := range r.Packages {
		if pkg.Importpath != importpath {
			continue
		}
		folder, inside := within(r.moved(importpath), r.Path)
		if !inside {
			return fmt.Errorf("the package %s lies outside the module %s. Change its `importpath`, or `path`", importpath, r.Path)
		}
		for file, name := range pkg.Files {
			if err := r.copy(file, filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeRequirements takes the pins of what is imported from this project's go.mod and go.sum.
func (r *Request) writeRequirements() error {
	required := map[string]bool{}
	for importpath := range r.reached {
		for module, others := range requirements {
			if _, inside := within(importpath, module); inside {
				for _, name := range append(others, module) {
					required[name] = true
				}
			}
		}
	}
	goMod, modErr := os.ReadFile(r.GoMod)
	goSum, sumErr := os.ReadFile(r.GoSum)
	newMod, newSum := fmt.Appendf(nil, "module %s\n\n%s\n", r.Path, goVersion.Find(goMod)), []byte{}
	for _, module := range slices.Sorted(maps.Keys(required)) {
		pin := regexp.MustCompile(regexp.QuoteMeta(module) + ` v.+\n`)
		newMod = fmt.Appendf(newMod, "\nrequire %s", pin.Find(goMod))
		newSum = append(newSum, slices.Concat(pin.FindAll(goSum, -1)...)...)
	}
	err := errors.Join(modErr, sumErr, r.write("go.mod", newMod))
	if len(required) == 0 {
		return err
	}
	return errors.Join(err, r.write("go.sum", newSum))
}

func within(importpath, module string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(importpath, module)
	return rest, ok && (rest == "" || rest[0] == '/')
}

func (r *Request) moved(importpath string) string {
	if rest, ok := within(importpath, ours); ok {
		return r.Path + rest
	}
	return importpath
}

func (r *Request) copy(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if filepath.Ext(from) != ".go" {
		return r.write(to, content)
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, from, content, parser.ParseComments)
	if err != nil {
		return err
	}
	for _, entry := range file.Imports {
		importpath, _ := strconv.Unquote(entry.Path.Value)
		if err := r.reach(importpath); err != nil {
			return err
		}
		entry.EndPos, entry.Path.Value = entry.End(), strconv.Quote(r.moved(importpath))
	}
	ast.SortImports(positions, file)
	var source strings.Builder
	if err := format.Node(&source, positions, file); err != nil {
		return err
	}
	return r.write(to, []byte(source.String()))
}

func (r *Request) write(name string, content []byte) error {
	path := filepath.Join(r.Output, name)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666))
}
