package configheader

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Value is what a variable stands for. A variable that is off has no text.
type Value struct {
	Text string
	On   bool
}

const identifier = `([A-Za-z_]\w*)`

var (
	cmakeDefine  = regexp.MustCompile(`^(\s*#\s*)cmakedefine(01)?[ \t]+` + identifier + `(.*)$`)
	undef        = regexp.MustCompile(`^(\s*#\s*)undef[ \t]+` + identifier + `\s*$`)
	mesonDefine  = regexp.MustCompile(`^(\s*#\s*)mesondefine[ \t]+` + identifier + `\s*$`)
	atVariable   = regexp.MustCompile(`@` + identifier + `@`)
	anyVariable  = regexp.MustCompile(`@` + identifier + `@|\$\{` + identifier + `\}`)
	falseInCMake = regexp.MustCompile(`(?i)^(|0|off|no|false|n|ignore|(.*-)?notfound)$`)
)

// Fill returns a template with its variables filled in. Every variable needs a
// value, and every value a variable. The format is "cmake", "meson", "autoconf",
// "variables" for @VAR@ alone, or "auto".
func Fill(template, format string, values map[string]Value) (string, error) {
	f := filler{values: values}
	header := f.fill(template, format)
	var unfilled []string
	for _, variable := range f.variables {
		if _, ok := values[variable.Name]; !ok && variable.needed {
			unfilled = append(unfilled, fmt.Sprintf("%s (line %d)", variable.Name, variable.Line))
		}
	}
	if len(unfilled) > 0 {
		return "", fmt.Errorf("the template has variables with no value:\n  %s\n"+
			"Give each in `values` (False leaves it undefined), or probe it with `have_headers`, `have_symbols` or `sizes`. "+
			"If the template's #undef lines are meant as they stand, set `format = \"variables\"`",
			strings.Join(unfilled, "\n  "))
	}
	unused := slices.DeleteFunc(slices.Sorted(maps.Keys(values)), func(name string) bool { return f.byName[name] != nil })
	if len(unused) > 0 {
		return "", fmt.Errorf("the %s template has no variable %s. Correct the name, take it out, or set `format`", f.format, strings.Join(unused, ", "))
	}
	return header, nil
}

// Variable is a name that a template takes a value for, as it first appears.
type Variable struct {
	Name   string
	Line   int
	Text   string // of that line
	Switch bool   // a #cmakedefine or #undef tests it
	needed bool
}

// Variables lists the variables of a template.
func Variables(template, format string) []*Variable {
	var f filler
	f.fill(template, format)
	return f.variables
}

// FormatOf is what "auto" stands for.
func FormatOf(template string) string {
	switch {
	case strings.Contains(template, "mesondefine"):
		return "meson"
	case strings.Contains(template, "cmakedefine") || strings.Contains(template, "${"):
		return "cmake"
	}
	return "autoconf"
}

func splitLines(text string) []string {
	return strings.Split(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"), "\n")
}

type filler struct {
	values    map[string]Value
	format    string
	variables []*Variable
	byName    map[string]*Variable
	line      int
	text      string
}

func (f *filler) fill(template, format string) string {
	if format == "auto" {
		format = FormatOf(template)
	}
	f.format, f.byName = format, map[string]*Variable{}
	lines := splitLines(template)
	for i, line := range lines {
		f.line, f.text = i+1, line
		switch format {
		case "cmake":
			lines[i] = f.cmake(line)
		case "meson":
			lines[i] = f.define(mesonDefine, line)
		case "autoconf":
			lines[i] = f.define(undef, line)
		default:
			lines[i] = f.substitute(atVariable, line)
		}
	}
	return strings.Join(lines, "\n")
}

func (f *filler) note(name string) *Variable {
	if f.byName[name] == nil {
		f.byName[name] = &Variable{Name: name, Line: f.line, Text: f.text}
		f.variables = append(f.variables, f.byName[name])
	}
	return f.byName[name]
}

func (f *filler) lookup(name string) Value {
	f.note(name).needed = true
	return f.values[name]
}

// substitute makes one pass, so a value that looks like a variable stays text.
func (f *filler) substitute(variable *regexp.Regexp, text string) string {
	return variable.ReplaceAllStringFunc(text, func(match string) string {
		return f.lookup(strings.Trim(match, "@${}")).Text
	})
}

func (f *filler) cmake(line string) string {
	match := cmakeDefine.FindStringSubmatch(line)
	if match == nil {
		return f.substitute(anyVariable, line)
	}
	hash, zeroOrOne, name, rest := match[1], match[2] != "", match[3], match[4]
	f.note(name).Switch = true
	on := !falseInCMake.MatchString(f.lookup(name).Text)
	switch {
	case zeroOrOne && on:
		return hash + "define " + name + " 1"
	case zeroOrOne:
		return hash + "define " + name + " 0"
	case on:
		return hash + "define " + name + f.substitute(anyVariable, rest)
	}
	// The rest of the line is dropped, so its variables may have values but need none.
	for _, match := range anyVariable.FindAllString(rest, -1) {
		f.note(strings.Trim(match, "@${}"))
	}
	return "/* #undef " + name + " */"
}

func (f *filler) define(directive *regexp.Regexp, line string) string {
	match := directive.FindStringSubmatch(line)
	if match == nil {
		return f.substitute(atVariable, line)
	}
	hash, name := match[1], match[2]
	f.note(name).Switch = true
	if value := f.lookup(name); value.On {
		return strings.TrimRight(hash+"define "+name+" "+value.Text, " ")
	}
	return "/* #undef " + name + " */"
}
