package cli

import (
	"fmt"
	"strings"
	"unicode"
)

func isControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

// Printable keeps a name from a file or module from giving orders to a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Count writes a number with commas, as in 1,024.
func Count[T ~int | ~int64 | ~uint32 | ~uint64](number T) string {
	text := fmt.Sprint(number)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}
