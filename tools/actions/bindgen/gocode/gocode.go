// Package gocode translates a module into a Go package that host/translated runs. wasm2go
// writes the functions, and this package fits them to that host.
package gocode

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"text/template"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/tools/actions/bindgen/model"
)

// Request describes one package.
type Request struct {
	model.Request
	Wasm2Go string
	Outputs struct{ Program, Checked, Guarded string }
}

//go:embed code.go.tmpl
var templates string

// Write writes the package.
func Write(request *Request) error {
	module, err := request.Load()
	if err != nil {
		return err
	}
	parsed, err := module.Watched()
	if err != nil {
		return err
	}
	p, err := describe(parsed, module.WASI)
	if err != nil {
		return err
	}
	translation, err := run(request.Wasm2Go, anonymize(parsed))
	if err != nil {
		return err
	}
	if p.source, err = readSource(translation, p.Functions); err != nil {
		return fmt.Errorf("the output of wasm2go is not that of the pinned version: %w", err)
	}
	callers, err := parsed.Callers()
	if err != nil {
		return err
	}
	p.source.charges = stackCharges(callers, p.source.frames())

	generator := template.Must(template.New("").Funcs(template.FuncMap{
		"code":   func(kind wasmbin.ValueType) byte { return byte(kind) },
		"type":   func(kind wasmbin.ValueType) string { return values[kind].goType },
		"encode": func(kind wasmbin.ValueType, value string) string { return fmt.Sprintf(values[kind].encode, value) },
		"decode": func(kind wasmbin.ValueType, place int) string { return fmt.Sprintf(values[kind].decode, place) },
	}).Parse(templates))
	write := func(path, name, code string) error {
		var text bytes.Buffer
		err := generator.ExecuteTemplate(&text, name, struct {
			*program
			Fields []string
			Code   string
		}{p, p.source.fields, code})
		return cmp.Or(err, os.WriteFile(path, text.Bytes(), 0o666))
	}
	return errors.Join(
		write(request.Outputs.Program, "program", p.source.helpers),
		write(request.Outputs.Checked, "checked", p.source.rewrite(false)),
		write(request.Outputs.Guarded, "guarded", p.source.rewrite(true)))
}

var values = map[wasmbin.ValueType]struct{ goType, encode, decode string }{
	wasmbin.I32: {"int32", "uint64(uint32(%s))", "int32(stack[%d])"},
	wasmbin.I64: {"int64", "uint64(%s)", "int64(stack[%d])"},
	wasmbin.F32: {"float32", "uint64(math.Float32bits(%s))", "math.Float32frombits(uint32(stack[%d]))"},
	wasmbin.F64: {"float64", "math.Float64bits(%s)", "math.Float64frombits(stack[%d])"},
}

func run(wasm2go string, wasm []byte) ([]byte, error) {
	var messages strings.Builder
	command := exec.Command(wasm2go, "-unsafe", "-interrupt")
	command.Stdin, command.Stderr = bytes.NewReader(wasm), &messages
	translation, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, &messages)
	}
	return translation, nil
}
