package main

import (
	"fmt"
	"regexp"
	"strings"
)

// docstring is the parts of a Google-style docstring, each in Markdown.
type docstring struct {
	body, returns string
	args          map[string]string
}

var argStart = regexp.MustCompile(`^(\*{0,2}\w+):\s*(.*)$`)

func parseDocstring(text string) (docstring, error) {
	sections := map[string][]string{}
	section, fenced := "", false
	for line := range strings.SplitSeq(dedent(text), "\n") {
		if !fenced && (line == "Args:" || line == "Returns:") {
			section = line
			continue
		}
		if !fenced && line != "" && indentOf(line) == 0 {
			section = ""
		}
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			fenced = !fenced
		}
		sections[section] = append(sections[section], line)
	}
	if fenced {
		return docstring{}, fmt.Errorf("a code block has no end. Close it with ```")
	}
	// dedent takes the first line to follow the quotes.
	block := func(section string) string { return dedent("\n" + strings.Join(sections[section], "\n")) }
	args, err := parseArgs(block("Args:"))
	return docstring{body: block(""), returns: block("Returns:"), args: args}, err
}

func parseArgs(block string) (map[string]string, error) {
	args, name := map[string]string{}, ""
	for line := range strings.Lines(block) {
		line = strings.TrimSuffix(line, "\n")
		match := argStart.FindStringSubmatch(line)
		switch {
		case match != nil:
			name = match[1]
			if _, repeated := args[name]; repeated {
				return nil, fmt.Errorf("`Args:` has %s twice. Keep one", name)
			}
			args[name] = match[2]
		case name != "" && (line == "" || indentOf(line) > 0):
			args[name] += "\n" + line
		default:
			return nil, fmt.Errorf("`Args:` has the line %q. Start it with `NAME:`, or indent it to go on from the line before", line)
		}
	}
	for name, text := range args {
		args[name] = dedent(text)
	}
	return args, nil
}

// dedent removes the indent that all lines but the first share, and blank lines at either end.
func dedent(text string) string {
	lines := strings.Split(text, "\n")
	shared := len(text)
	for i := range lines {
		if lines[i] = strings.TrimRight(lines[i], " \t\r"); i > 0 && lines[i] != "" {
			shared = min(shared, indentOf(lines[i]))
		}
	}
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(shared, len(lines[i])):]
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
