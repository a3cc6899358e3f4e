// Package golang writes the package of wasm_go_library.
package golang

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"go/format"
	"go/token"
	"os"
	"regexp"
	"strings"
	"text/template"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/tools/actions/bindgen/model"
)

// Request describes one package.
type Request struct {
	model.Request
	Package     string
	Embedded    string // the module's file name, beside Output
	Translation string // the import path of package gocode's output, in place of Embedded
	Output      string
	TypedOutput string // for a module with `api`
}

//go:embed *.tmpl
var templates embed.FS

// Write writes the package.
func Write(request *Request) error {
	if !token.IsIdentifier(request.Package) || request.Package == "main" {
		return fmt.Errorf("`importpath` ends in %q, which cannot name a Go package. Use letters, digits and _", request.Package)
	}
	module, err := request.Load()
	if err != nil {
		return err
	}
	parsed, err := wasmbin.Parse(module.Bytes)
	if err != nil {
		return err
	}
	name := "module.go.tmpl"
	if module.Component != nil {
		name = "component.go.tmpl"
	}
	scopes := map[string]*scope{"exports": newScope()}
	generator, err := template.New(name).Funcs(template.FuncMap{
		"name": func(within, text string) string {
			scopes[within] = cmp.Or(scopes[within], newScope())
			return scopes[within].name(text)
		},
		"method":  scopes["exports"].method,
		"type":    func(kind any) string { return values[fmt.Sprint(kind)].goType },
		"encode":  func(kind wasmbin.ValueType) string { return values[kind.String()].encode },
		"decode":  func(kind wasmbin.ValueType) string { return values[kind.String()].decode },
		"address": func(name string) string { return address(parsed, name) },
		"comment": func(text string) string { return strings.Trim(fmt.Sprintf("%q", text), `"`) },
	}).ParseFS(templates, name)
	if err != nil {
		return err
	}
	var source bytes.Buffer
	if err := generator.Execute(&source, struct {
		*model.Module
		Package, Embedded, Translation string
	}{module, request.Package, request.Embedded, request.Translation}); err != nil {
		return err
	}
	formatted, err := format.Source(source.Bytes())
	if err != nil {
		return fmt.Errorf("%w in:\n%s", err, &source)
	}
	if err := os.WriteFile(request.Output, formatted, 0o666); err != nil || module.Typed == nil {
		return err
	}
	return writeTyped(module.Typed, request.Package, scopes["exports"], request.TypedOutput)
}

// address gives the expression for an exported global. All but the stack pointer are constants.
func address(module *wasmbin.Module, name string) string {
	if export, ok := module.Export(name); ok && export.Kind == wasmbin.KindGlobal {
		if global := module.Globals[export.Index]; !global.Mutable && global.Value != nil {
			return fmt.Sprint(*global.Value)
		}
	}
	return fmt.Sprintf("uint32(i.instance.Global(%q))", name)
}

// As in the QIP contract, an i32 is unsigned and an i64 is signed.
var values = map[string]struct{ goType, encode, decode string }{
	"i32": {"uint32", "uint64", "uint32"},
	"i64": {"int64", "uint64", "int64"},
	"f32": {"float32", "core.EncodeF32", "core.DecodeF32"},
	"f64": {"float64", "core.EncodeF64", "core.DecodeF64"},
}

// scope gives each text an exported Go name of its own.
type scope struct {
	names map[string]string
	taken map[string]bool
}

func newScope() *scope {
	return &scope{map[string]string{}, map[string]bool{"Close": true, "Memory": true, "System": true}}
}

var word = regexp.MustCompile(`[A-Za-z0-9]+`)

func (s *scope) name(text string) string {
	if s.names[text] == "" {
		name := ""
		for _, part := range word.FindAllString(text, -1) {
			name += strings.ToUpper(part[:1]) + part[1:]
		}
		if !token.IsExported(name) {
			name = "X" + name
		}
		for s.taken[name] {
			name += "_"
		}
		s.names[text], s.taken[name] = name, true
	}
	return s.names[text]
}
