package main

import (
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/configheader"
)

// configHeader is one wasm_config_header of the draft.
type configHeader struct {
	Target, Template, Out       string
	Format                      string // unless it is the one that the rule would take
	HaveHeaders, Symbols, Sizes map[string]string
	Values                      map[string]statedValue
	format                      string
}

type statedValue struct {
	configheader.Value
	Undecided bool
	NeedsHost bool
}

func newConfigHeader(template, out, format, text string) *configHeader {
	h := &configHeader{
		Template: template, Out: out, format: format,
		HaveHeaders: map[string]string{}, Symbols: map[string]string{}, Sizes: map[string]string{}, Values: map[string]statedValue{},
	}
	if format != configheader.FormatOf(text) {
		h.Format = format
	}
	return h
}

// Undecided lists the variables that have only a placeholder.
func (h *configHeader) Undecided() (names []string) {
	for name, value := range h.Values {
		if value.Undecided {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// parseValue reads the text of --value.
func parseValue(text string) configheader.Value {
	switch text {
	case "False":
		return configheader.Value{}
	case "True":
		text = "1"
	}
	return configheader.Value{Text: text, On: true}
}

func probeText(probe configheader.Probe) string {
	return strings.Join(append(slices.Clone(probe.Headers), probe.Name), ":")
}

var (
	templateLike = regexp.MustCompile(`(?i)[._-](h?in|cmake|cmakein|meson|template|tmpl)(\.|$)`)
	switchLine   = map[string]*regexp.Regexp{
		"cmake":    regexp.MustCompile(`^#cmakedefine(01)? (\w+)(.*)$`),
		"meson":    regexp.MustCompile(`^#mesondefine() (\w+)()$`),
		"autoconf": regexp.MustCompile(`^#undef() (\w+)()$`),
	}
	reference    = regexp.MustCompile(`@([A-Za-z_]\w*)@|\$\{([A-Za-z_]\w*)\}`)
	undefComment = regexp.MustCompile(`^/\* ?#undef (\w+) ?\*/$`)
	madeByNote   = regexp.MustCompile(`^/\*.*Generated from .* by configure.*\*/\r?\n`)
)

// inferValues finds the format and the values with which a template gives a header, if there are any.
func inferValues(template, header string) (string, map[string]configheader.Value, bool) {
	header = madeByNote.ReplaceAllString(header, "")
	patterns, lines := plainLines(template), plainLines(header)
	if len(patterns) != len(lines) {
		return "", nil, false
	}
	for _, format := range []string{"variables", "cmake", "meson", "autoconf"} {
		values := readValues(patterns, lines, format)
		if filled, err := configheader.Fill(template, format, values); err == nil && slices.Equal(plainLines(filled), lines) {
			return format, values, true
		}
	}
	return "", nil, false
}

// plainLines has none of the differences in white space, and in the form of an undefined macro, that the tools make.
func plainLines(text string) (lines []string) {
	for line := range strings.Lines(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))) {
		if line = strings.Join(strings.Fields(line), " "); strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "/* # ") {
			line = strings.Replace(line, "# ", "#", 1)
		}
		lines = append(lines, undefComment.ReplaceAllString(line, "#undef $1"))
	}
	return lines
}

// readValues holds each line of a template against its line of the header.
func readValues(patterns, lines []string, format string) map[string]configheader.Value {
	switches, texts := map[string]configheader.Value{}, map[string]configheader.Value{}
	for i, pattern := range patterns {
		var match []string
		if switchLine[format] != nil {
			match = switchLine[format].FindStringSubmatch(pattern)
		}
		if match == nil {
			capture(pattern, lines[i], format, texts)
			continue
		}
		name := match[2]
		rest, isDefined := strings.CutPrefix(lines[i], "#define "+name)
		switch {
		case !isDefined || match[1] != "" && rest == " 0":
			switches[name] = configheader.Value{}
		case format == "cmake":
			switches[name] = configheader.Value{Text: "1", On: true}
			capture(match[3], rest, format, texts)
		default:
			switches[name] = configheader.Value{Text: strings.TrimSpace(rest), On: true}
		}
	}
	for name, value := range switches {
		if _, known := texts[name]; !known {
			texts[name] = value
		}
	}
	return texts
}

// capture notes the text that stands in a line where its pattern has each variable. A line with one variable is the surest.
func capture(pattern, line, format string, values map[string]configheader.Value) {
	var names []string
	expression, end := "^", 0
	for _, at := range reference.FindAllStringIndex(pattern, -1) {
		if pattern[at[0]] == '@' || format == "cmake" {
			expression += loosely(pattern[end:at[0]]) + "(.*?)"
			names, end = append(names, strings.Trim(pattern[at[0]:at[1]], "@${}")), at[1]
		}
	}
	matcher, err := regexp.Compile(expression + loosely(pattern[end:]) + "$")
	if len(names) == 0 || err != nil {
		return
	}
	if match := matcher.FindStringSubmatch(line); match != nil {
		for i, name := range names {
			if _, known := values[name]; !known || len(names) == 1 {
				values[name] = configheader.Value{Text: match[i+1], On: true}
			}
		}
	}
}

// loosely matches a text, whose outer spaces an empty value may have taken with it.
func loosely(text string) string {
	expression := regexp.QuoteMeta(text)
	if strings.HasPrefix(text, " ") {
		expression = "(?: |^|$)" + expression[1:]
	}
	if len(text) > 1 && strings.HasSuffix(text, " ") {
		expression += "?"
	}
	return expression
}
