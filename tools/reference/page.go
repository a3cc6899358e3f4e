package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

const introduction = "# Rule reference\n\nThis page lists every public rule and its attributes. [The rules page](rules.md) explains them with examples. " +
	"A BUILD file loads each from the file that its table names:\n\n" +
	"```starlark\nload(\"@rules_wasm_c//wasm_rules:defs.bzl\", \"wasm_module\")\n\nwasm_module(name = \"add\", srcs = [\"add.c\"], exports = [\"add\"])\n```\n\n`" +
	refresh + "` writes this page from the docstrings, so edit those and not this file.\n"

// render returns the page for some .bzl files of a checkout.
func render(checkout fs.FS, files []string) (string, error) {
	var index, sections strings.Builder
	var problems error
	for _, name := range files {
		file, err := parse(checkout, name)
		if err != nil {
			return "", err
		}
		entries, err := exports(file)
		problems = errors.Join(problems, err)
		fmt.Fprintf(&index, "\n| In `@rules_wasm_c//%s:%s` | What it does |\n| --- | --- |\n", path.Dir(name), path.Base(name))
		for _, e := range entries {
			summary, _ := splitParagraph(e.body)
			fmt.Fprintf(&index, "| [`%s`](#%s) | %s |\n", e.name, strings.ReplaceAll(e.name, ".", ""), cell(summary))
			sections.WriteString(e.markdown())
		}
	}
	return introduction + index.String() + sections.String(), problems
}

func (e entry) markdown() string {
	blocks := []string{"## " + e.name}
	if e.kind != "" {
		blocks = append(blocks, "*A "+e.kind+".*")
	}
	blocks = append(blocks, e.body)

	// A cell holds one paragraph, so the rest of a parameter's doc follows the table.
	rows := []string{"| Parameter | Default | Meaning |", "| --- | --- | --- |"}
	var details []string
	for _, p := range e.parameters {
		summary, rest := splitParagraph(p.doc)
		rows = append(rows, fmt.Sprintf("| `%s` | %s | %s |", p.name, cell(p.defaultText()), cell(capitalized(summary))))
		if rest != "" {
			details = append(details, "### `"+p.name+"` of "+e.name, rest)
		}
	}
	if len(e.parameters) > 0 {
		blocks = append(blocks, strings.Join(rows, "\n"))
	}
	if e.returns != "" {
		blocks = append(blocks, "**Returns:** "+e.returns)
	}
	return "\n" + strings.Join(append(blocks, details...), "\n\n") + "\n"
}

func (p parameter) defaultText() string {
	switch {
	case p.required:
		return "required"
	case p.initial != "":
		return "`" + p.initial + "`"
	}
	return ""
}

// splitParagraph cuts at the first blank line, list item or code block.
func splitParagraph(text string) (first, rest string) {
	end := len(text)
	for _, mark := range []string{"\n\n", "\n- ", "\n* ", "\n```"} {
		if at := strings.Index(text, mark); at >= 0 {
			end = min(end, at)
		}
	}
	return text[:end], strings.TrimLeft(text[end:], "\n")
}

func cell(text string) string { return strings.ReplaceAll(oneLine(text), "|", `\|`) }

// capitalized leaves a first word alone if it may be a name, such as wasm-opt.
func capitalized(text string) string {
	if link, ok := strings.CutPrefix(text, "["); ok {
		return "[" + capitalized(link)
	}
	word, _, _ := strings.Cut(text, " ")
	first, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLower(first) || strings.ContainsAny(word, "-_0123456789") {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
