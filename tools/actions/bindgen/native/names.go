package native

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	notInIdentifier = regexp.MustCompile(`[^A-Za-z0-9_]`)
	validPrefix     = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
)

// What C, C++ or their usual headers keep a field from being named.
var reserved = strings.Fields(`alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
	char32_t class co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit continue
	decltype default delete do double dynamic_cast else enum errno explicit export extern false float for friend goto if
	inline int linux long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
	reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast stderr stdin stdout struct
	switch template this thread_local throw true try typedef typeid typename typeof typeof_unqual union unix unsigned using
	virtual void volatile wchar_t while xor xor_eq`)

// suffixes gives each name a distinct form that can end an identifier.
func suffixes(names []string) []string {
	return distinct(names, func(string) bool { return true })
}

// fields gives each name a distinct form that can be a struct's field.
func fields(names []string) []string {
	names = slices.Clone(names)
	for i, name := range names {
		if name == "" || name[0] >= '0' && name[0] <= '9' {
			names[i] = "_" + name
		}
	}
	return distinct(names, func(name string) bool { return !slices.Contains(reserved, name) })
}

// distinct keeps each name that can stand as it is. The others get _ for what
// C cannot spell, and then more at the end until they are free.
func distinct(names []string, allowed func(string) bool) []string {
	result, taken := slices.Clone(names), map[string]bool{}
	var changed []int
	for i, name := range names {
		if notInIdentifier.MatchString(name) || !allowed(name) || taken[name] {
			changed = append(changed, i)
		} else {
			taken[name] = true
		}
	}
	for _, i := range changed {
		name := notInIdentifier.ReplaceAllString(names[i], "_")
		for taken[name] || !allowed(name) {
			name += "_"
		}
		result[i], taken[name] = name, true
	}
	return result
}

// quote makes a C string of any bytes. It is also safe in a // comment: it has no line break or trigraph.
func quote(text string) string {
	var literal strings.Builder
	for _, c := range []byte(text) {
		switch {
		case c == '"' || c == '\\' || c == '?':
			literal.Write([]byte{'\\', c})
		case c < ' ' || c > '~':
			fmt.Fprintf(&literal, `\%03o`, c)
		default:
			literal.WriteByte(c)
		}
	}
	return `"` + literal.String() + `"`
}
