package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const mend = "Mend that with --option, --define or --value, give --headers for a library that this one includes, or leave the file out with --library"

var (
	cComment   = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)
	diagnostic = regexp.MustCompile(`(?m)^(.+):(\d+):\d+: (?:fatal )?(error: .*)`)
)

// mentions is whether a file of the tree may declare or define a name.
func (p *porter) mentions(file, symbol string) bool {
	text := p.tree.read(file)
	return strings.Contains(text, symbol) &&
		regexp.MustCompile(`(?m)(^|[\s*(])`+regexp.QuoteMeta(symbol)+`\b\s*([()\[;=,]|\w+\s*\()`).MatchString(cComment.ReplaceAllString(text, " "))
}

// brokenDefiners do not compile, and may define one of some symbols.
func (p *porter) brokenDefiners(objects []*object, symbols []string) []*object {
	return filter(objects, func(o *object) bool {
		return o.isBroken() && slices.ContainsFunc(symbols, func(symbol string) bool { return p.mentions(o.Path, symbol) })
	})
}

// describeBroken has a line for each first error, with the files that have it. The commonest comes first.
func describeBroken(objects []*object) (lines []string) {
	var messages []string
	files := map[string][]string{}
	for _, o := range filter(objects, (*object).isBroken) {
		message := o.symbols.FirstError()
		if match := diagnostic.FindStringSubmatch(o.symbols.Error); match != nil && match[1] != o.Path {
			message = fmt.Sprintf("%s, at %s:%s", match[3], match[1], match[2])
		}
		if files[message] = append(files[message], o.Path); len(files[message]) == 1 {
			messages = append(messages, message)
		}
	}
	slices.SortStableFunc(messages, func(a, b string) int { return len(files[b]) - len(files[a]) })
	for _, message := range messages {
		lines = append(lines, some(files[message])+": "+message)
	}
	return lines
}

// brokenError is nil if all compile.
func brokenError(objects []*object) error {
	lines := describeBroken(objects)
	if len(lines) == 0 {
		return nil
	}
	return fmt.Errorf("these files do not compile:\n  %s\n%s", strings.Join(lines, "\n  "), mend)
}

// some keeps a long list from hiding what follows it.
func some(items []string) string {
	const most = 8
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most-1], ", "), len(items)-most+1)
	}
	return strings.Join(items, ", ")
}
