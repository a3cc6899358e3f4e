package main

import (
	"bytes"
	"cmp"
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

	"rules_wasm_c/tools/port/internal/toolchain"
)

// draft is all that the templates show.
type draft struct {
	*options
	*plan
	Rules  string // the repository name of these rules
	Pin    pin
	Hidden []string
}

const moduleSuffix = "_module"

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
	"some":      some,
	"join":      strings.Join,
	"hasPrefix": strings.HasPrefix,
	"isAbs":     filepath.IsAbs,
}).ParseFS(templateFiles, "templates/*.tmpl"))

func quote(text string) string { return build.FormatString(&build.StringExpr{Value: text}) }

func (d draft) files() (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, text := range d.Files {
		files[name] = []byte(text)
	}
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

func (d draft) report(output io.Writer, name string) error {
	return templates.ExecuteTemplate(output, name, d)
}

// KnownVersion prefers the user's or the archive's to the build's.
func (d draft) KnownVersion() string { return cmp.Or(d.Version, d.FoundVersion) }

// LicenceTitle heads a licence in a module's NAME.licenses.txt.
func (d draft) LicenceTitle(file string) string {
	title := strings.TrimSpace(d.Name + " " + d.KnownVersion())
	if len(d.Licences) > 1 {
		title += " (" + file + ")"
	}
	return title
}

// UseRepo is the line of MODULE.bazel that declares the sources.
func (d draft) UseRepo() string {
	return fmt.Sprintf(`use_repo(use_extension("//%s:pin.bzl", "pin"), %q)`, d.Folder(), d.Name)
}

// ModuleName is the name of the draft's wasm_module.
func (d draft) ModuleName() string { return d.Name + moduleSuffix }

// ModuleLibs always has the C library, since the optimizer may add calls to it.
func (d draft) ModuleLibs() []toolchain.Lib {
	libs := slices.Collect(maps.Keys(d.Libs))
	if !slices.Contains(libs, toolchain.CXX) {
		libs = append(libs, toolchain.C)
	}
	if d.API != nil && d.API.Allocates {
		libs = append(libs, toolchain.Arena)
	}
	return filter(sortedSet(libs), func(lib toolchain.Lib) bool { return lib != toolchain.Builtins })
}

// ModuleExports has the allocator too, if there is one, with which a host can pass buffers.
func (d draft) ModuleExports() []string {
	if d.From("arena") == nil {
		return d.Exports
	}
	return sortedSet(append([]string{"free", "malloc"}, d.Exports...))
}

// From lists the symbols that come from one system library.
func (d draft) From(lib string) []string { return d.Libs[toolchain.Lib(lib)] }

// HasRivals reports whether a file of `srcs` is marked as one of several.
func (d draft) HasRivals() bool {
	return slices.ContainsFunc(d.Parts, func(t *part) bool { return len(t.Rivals) > 0 })
}

// MadeFiles are the products of the build that the draft holds.
func (d draft) MadeFiles() []string {
	return filter(slices.Sorted(maps.Keys(d.Files)), func(name string) bool { return isBelow(name, ownFolder) })
}
