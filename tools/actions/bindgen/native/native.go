// Package native writes the C of wasm_native_library and wasm_native_binary.
package native

import (
	"bytes"
	"embed"
	"os"
	"text/template"

	"rules_wasm_c/tools/actions/bindgen/model"
)

// Request describes one library or program.
type Request struct {
	model.Request
	Prefix     string
	Program    bool // whether to write a main
	GuardPages bool `json:"guard_pages"`
	Wasm2C     string
	WASIHeader string `json:"wasi_header"` // declares the WASI functions that a program can have
	Outputs    struct {
		Header, Bindings, Translation string
		TranslationHeader             string `json:"translation_header"`
	}
}

//go:embed *.tmpl
var templateFiles embed.FS

// Write writes the files of Outputs.
func Write(request *Request) error {
	module, err := request.Load()
	if err != nil {
		return err
	}
	bindings, err := describe(request, module)
	if err != nil {
		return err
	}
	if err := translate(request, module, bindings); err != nil {
		return err
	}
	templates := template.Must(template.New("").Funcs(template.FuncMap{"quote": quote}).ParseFS(templateFiles, "*.tmpl"))
	for name, path := range map[string]string{"header.tmpl": request.Outputs.Header, "bindings.tmpl": request.Outputs.Bindings} {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, name, bindings); err != nil {
			return err
		}
		if err := os.WriteFile(path, text.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}
