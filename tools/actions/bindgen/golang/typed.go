package golang

import (
	"fmt"
	"go/format"
	"go/token"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"unicode"

	"rules_wasm_c/internal/capi"
)

// typed writes the file that has the types and the typed methods of a module with `api`.
type typed struct {
	*capi.API
	Package string
	raw     *scope // the methods of Raw
	methods *scope
	types   *scope // and constants
	fields  map[string]*scope
}

// The package's own names.
var packageNames = strings.Fields("Error Imports Instance New NewPool Pool Raw Run")

func writeTyped(api *capi.API, pkg string, raw *scope, output string) error {
	t := &typed{API: api, Package: pkg, raw: raw, methods: newScope(), types: newScope(), fields: map[string]*scope{}}
	t.methods.taken["Raw"] = true
	for _, name := range packageNames {
		t.types.taken[name] = true
	}
	generator, err := template.New("typed.go.tmpl").Funcs(template.FuncMap{
		"doc": doc, "goType": t.goType, "typeName": t.typeName, "field": t.field, "rawName": t.raw.method,
		"constant": t.constant, "method": t.method, "callback": t.callback, "closureType": t.closureType, "destroy": t.destroy,
		"load": t.load, "store": t.store,
		"scalar":      capi.Scalar,
		"scratchSize": func() int { return capi.ScratchSize },
		"area":        func() string { return capi.AreaExport },
		"release":     func() string { return capi.ReleaseExport },
	}).ParseFS(templates, "typed.go.tmpl")
	if err != nil {
		return err
	}
	var source strings.Builder
	if err := generator.Execute(&source, t); err != nil {
		return err
	}
	formatted, err := format.Source([]byte(source.String()))
	if err != nil {
		return fmt.Errorf("%w in:\n%s", err, &source)
	}
	return os.WriteFile(output, formatted, 0o666)
}

// method names one of Raw. Those of the glue are not the user's to call.
func (s *scope) method(export string) string {
	if strings.HasPrefix(export, capi.Prefix) {
		return unexported(s.name(export))
	}
	return s.name(export)
}

func unexported(name string) string { return strings.ToLower(name[:1]) + name[1:] }

// typeName keeps apart a handle, a struct and an enum of one name, by a mark that a Go name drops.
func (t *typed) typeName(kind, name string) string {
	return t.types.name(name + map[string]string{"handle": "*", "struct": "{}"}[kind])
}

func (t *typed) field(of, name string) string {
	if t.fields[of] == nil {
		t.fields[of] = &scope{map[string]string{}, map[string]bool{}}
	}
	return t.fields[of].name(name)
}

var notInName = regexp.MustCompile(`\W`)

// constant keeps the C name, as package syscall does. A macro's has no type, so that it fits any parameter.
func (t *typed) constant(c capi.Constant) string {
	name := notInName.ReplaceAllString(strings.ToUpper(c.Name[:1])+c.Name[1:], "_")
	if !token.IsExported(name) {
		name = "X" + name
	}
	for t.types.taken[name] {
		name += "_"
	}
	t.types.taken[name] = true
	switch value := c.Value; {
	case c.Type.Kind == capi.Text:
		return name + " = " + strconv.Quote(value)
	case c.Type.Name != "":
		return name + " " + t.goType(c.Type) + " = " + value
	case c.Type.Kind == capi.Bool:
		return name + " = " + fmt.Sprint(value != "0")
	case !c.Type.Kind.IsInteger() && !strings.ContainsAny(value, ".e"):
		return name + " = " + value + ".0"
	default:
		return name + " = " + value
	}
}

// doc makes comment lines of a sentence of ours and of the header's text.
func doc(first, text string) string {
	text = strings.Map(func(r rune) rune {
		if r != '\n' && !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
	var lines []string
	for line := range strings.SplitSeq(strings.TrimSpace(first+"\n\n"+text), "\n") {
		// gofmt would make a build constraint of it.
		if strings.HasPrefix(strings.TrimSpace(line), "+build") {
			line = strconv.Quote(line)
		}
		lines = append(lines, "// "+line+"\n")
	}
	if slices.Equal(lines, []string{"// \n"}) {
		return ""
	}
	return strings.Join(lines, "")
}
