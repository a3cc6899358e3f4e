package binding

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"
	"text/template"

	"rules_wasm_c/internal/capi"
	"rules_wasm_c/internal/capi/header"
)

//go:embed glue.c.tmpl
var glueText string

var glueTemplate = template.Must(template.New("").Parse(glueText))

const destroyPrefix = capi.Prefix + "destroy_"

// glue is the C that is linked with the library.
type glue struct {
	preamble, declarations, code strings.Builder
	valuesEnd                    uint32
	mostOwned                    int
}

// define has the compiler blame the hint for any error in the function.
func (g *glue) define(about, result, name string, parameters, body []string) {
	fmt.Fprintf(&g.code, "#line 1 %s\n%s %s(%s) {\n  %s\n}\n",
		cString("`api_hints` for "+about), result, name, cmp.Or(strings.Join(parameters, ", "), "void"), strings.Join(body, "\n  "))
}

func (g *glue) addDestroyer(handle string, destructor *capi.Function) {
	fmt.Fprintf(&g.declarations, "static void %s%s(void*);\n", destroyPrefix, handle)
	g.define(destructor.Name, "static void", destroyPrefix+handle, []string{"void* handle"}, []string{"(" + destructor.Export + ")(handle);", capi.ReleaseExport + "();"})
}

// exportStatic gives a function of a header an export.
func (g *glue) exportStatic(f *header.Function) {
	var declarations, variables []string
	for i, parameter := range f.Type.Parameters {
		variables = append(variables, fmt.Sprint("$", i+1))
		declarations = append(declarations, cType(parameter.Type)+" "+variables[i])
	}
	result := fmt.Sprintf("__attribute__((export_name(%s))) %s", cString(f.Name), cType(f.Type.Result))
	g.define(f.Name, result, capi.Prefix+"static_"+f.Name, declarations, []string{fmt.Sprintf("return (%s)(%s);", f.Name, strings.Join(variables, ", "))})
}

func (g *glue) source(includes string, areaSize uint32) string {
	var source strings.Builder
	glueTemplate.Execute(&source, map[string]any{
		"Includes": g.preamble.String() + includes, "Size": areaSize, "MostOwned": g.mostOwned, "Declarations": g.declarations.String(), "Code": g.code.String(),
		"Area": capi.AreaExport, "Release": capi.ReleaseExport, "ImportModule": capi.ImportModule, "CallbackImport": capi.CallbackImport,
		"MessageOffset": capi.MessageOffset, "CodeOffset": capi.CodeOffset, "Failed": capi.Failed, "Refused": capi.Refused,
	})
	return source.String()
}

func cString(text string) string {
	quoted := `"`
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || strings.IndexByte(`"\?`, b) >= 0 {
			quoted += fmt.Sprintf(`\%03o`, b)
		} else {
			quoted += string(rune(b))
		}
	}
	return quoted + `"`
}
