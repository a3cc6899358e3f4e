// Package gomodule writes the folder of wasm_go_module.
package gomodule

import (
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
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
}

// Package is a Go package's files, embedded ones included.
type Package struct {
	Importpath string
	Files      map[string]string // the name in the package of each
}

const ours = "rules_wasm_c"

var (
	modulePath = regexp.MustCompile(`^[\w~-][\w.~-]*(/[\w~-][\w.~-]*)*$`)
	// What the host needs of go.mod and go.sum.
	goVersion  = regexp.MustCompile(`(?m)^go .+$`)
	dependency = regexp.MustCompile(`(?m)(github\.com/tetratelabs/wazero|golang\.org/x/sync|golang\.org/x/sys) v.+$`)
)

// Write copies the packages, with ours moved under the module's path.
func Write(request *Request) error {
	if !modulePath.MatchString(request.Path) {
		return fmt.Errorf("`path` is %q, which is no Go module path. Write one such as \"example.com/codecs\"", request.Path)
	}
	for _, pkg := range request.Packages {
		folder, inside := within(request.moved(pkg.Importpath), request.Path)
		if !inside {
			return fmt.Errorf("the package %s lies outside the module %s. Change its `importpath`, or `path`", pkg.Importpath, request.Path)
		}
		for file, name := range pkg.Files {
			if err := request.copy(file, filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	goMod, modErr := os.ReadFile(request.GoMod)
	goSum, sumErr := os.ReadFile(request.GoSum)
	pins := func(text []byte) []string { return dependency.FindAllString(string(text), -1) }
	return errors.Join(modErr, sumErr,
		request.write("go.mod", fmt.Appendf(nil, "module %s\n\n%s\n\nrequire %s\n", request.Path, goVersion.Find(goMod), strings.Join(pins(goMod), "\n\nrequire "))),
		request.write("go.sum", []byte(strings.Join(pins(goSum), "\n")+"\n")),
		request.copy(request.License, "host/LICENSE"))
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
