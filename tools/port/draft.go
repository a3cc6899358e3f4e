package main

import (
	"bytes"
	"embed"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/bazelbuild/buildtools/build"
)

// draft is all that the templates show.
type draft struct {
	*options
	*plan
	Rules            string // the repository name of these rules
	Pin              pin
	Licences, Hidden []string
}

//go:embed templates/*.tmpl
var templateFiles embed.FS

var markdownSyntax = regexp.MustCompile("[\\\\`*<\\[|&]|\\b_|_\\b")

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"quote": quote,
	"list": func(items []string) string {
		list := &build.ListExpr{}
		for _, item := range items {
			list.List = append(list.List, &build.StringExpr{Value: item})
		}
		return build.FormatString(list)
	},
	"markdown":  func(text string) string { return markdownSyntax.ReplaceAllString(text, `\$0`) },
	"url":       strings.NewReplacer("|", "%7C", "<", "%3C", "`", "%60").Replace,
	"join":      strings.Join,
	"hasPrefix": strings.HasPrefix,
	"isAbs":     filepath.IsAbs,
}).ParseFS(templateFiles, "templates/*.tmpl"))

func quote(text string) string { return build.FormatString(&build.StringExpr{Value: text}) }

func (d draft) files() (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, name := range []string{"BUILD.bazel", "pin.bzl", "VENDOR.md"} {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, strings.TrimSuffix(strings.ToLower(name), filepath.Ext(name))+".tmpl", d); err != nil {
			return nil, err
		}
		if files[name] = text.Bytes(); name != "VENDOR.md" {
			file, err := build.Parse(name, text.Bytes())
			if err != nil {
				return nil, fmt.Errorf("the draft is not Starlark, which is a fault of this tool: %w\n%s", err, &text)
			}
			files[name] = build.Format(file)
		}
	}
	return files, nil
}

func (d draft) report(output io.Writer) error {
	return templates.ExecuteTemplate(output, "report.tmpl", d)
}

// LicenceTitle heads a licence in a module's NAME.licenses.txt.
func (d draft) LicenceTitle(file string) string {
	title := strings.TrimSpace(d.Name + " " + d.Version)
	if len(d.Licences) > 1 {
		title += " (" + file + ")"
	}
	return title
}

// Libs lists the system libraries that the selection uses, with the symbols of each.
func (d draft) Libs() map[provider][]string {
	libs := map[provider][]string{libArena: d.Outside[libArena], libBuiltins: d.Outside[libBuiltins]}
	if len(d.Outside[libC]) > 0 {
		libs[libC], libs[libBuiltins] = slices.Sorted(slices.Values(slices.Concat(d.Outside[libC], libs[libBuiltins]))), nil
	}
	maps.DeleteFunc(libs, func(_ provider, symbols []string) bool { return len(symbols) == 0 })
	return libs
}

// From lists the outside symbols of one provider.
func (d draft) From(name string) string { return strings.Join(d.Outside[provider(name)], ", ") }
