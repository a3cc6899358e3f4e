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
		"comment": func(text string) string { return strings.Trim(fmt.Sprintf("%q", text), `"`) },
	}).ParseFS(templates, name)
	if err != nil {
		return err
	}
	var source bytes.Buffer
	if err := generator.Execute(&source, struct {
		*model.Module
		Package, Embedded string
	}{module, request.Package, request.Embedded}); err != nil {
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

// As in the QIP contract, an i32 is unsigned and an i64 is signed.
var values = map[string]struct{ goType, encode, decode string }{
	"i32": {"uint32", "api.EncodeU32", "api.DecodeU32"},
	"i64": {"int64", "api.EncodeI64", "int64"},
	"f32": {"float32", "api.EncodeF32", "api.DecodeF32"},
	"f64": {"float64", "api.EncodeF64", "api.DecodeF64"},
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
