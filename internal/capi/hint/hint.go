// Package hint parses `api_hints`, in which a BUILD file states what a header cannot.
//
//	"NAME OTHER_*": "SUBJECT, SUBJECT: WORD WORD(ARGUMENT); SUBJECT: WORD"
//	"NAME(PARAMETER, PARAMETER)": "PARAMETER: WORD"
package hint

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Entry is one of the attribute's, in the order that it is written.
type Entry struct{ Key, Text string }

// Words is what a clause says, with the argument of each word.
type Words map[string]string

// Has reports whether the clause has any of these.
func (w Words) Has(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { _, ok := w[word]; return ok })
}

// Names lists the words in order.
func (w Words) Names() []string { return slices.Sorted(maps.Keys(w)) }

// Whole is the subject of a word that stands alone, and is about the function or the struct itself.
const Whole = ""

// parameterList is the subject of the names in a key's parentheses. No text can have it, since a colon ends a subject.
const parameterList = ":"

type clause struct {
	key, subject string
	words        Words
	parameters   []string
	used         bool
}

// Hints are all of a module's.
type Hints struct{ clauses []*clause }

type argumentRule int

const (
	never argumentRule = iota + 1
	maybe
	always
)

var vocabulary = map[string]argumentRule{
	"address": never, "array": maybe, "borrowed": never, "callback": always, "closes": never, "context": never, "detail": never,
	"fails": always, "filled": always, "fixed": always, "free": always, "handle": never, "ignored": never, "inout": never,
	"kept": never, "message": always, "new": never, "nullable": never, "one": never, "out": never, "text": maybe,
}

// Parse reports every entry that it cannot read.
func Parse(entries []Entry) (*Hints, error) {
	hints := &Hints{}
	var problems []error
	for _, entry := range entries {
		if err := hints.add(entry); err != nil {
			problems = append(problems, fmt.Errorf("`api_hints` has %q: %q, %w", entry.Key, entry.Text, err))
		}
	}
	return hints, errors.Join(problems...)
}

var (
	namePattern = regexp.MustCompile(`^\s*[\w*.$]+(\s+[\w*.$]+)*\s*$`)
	listPattern = regexp.MustCompile(`^\s*[A-Za-z_]\w*(\s*,\s*[A-Za-z_]\w*)*\s*\)\s*$`)
	word        = regexp.MustCompile(`^[a-z]+`)
	literal     = regexp.MustCompile(`"(\\[^\n\r]|[^"\\\n\r])*"|'(\\[^\n\r]|[^'\\\n\r])*'`)
	// An argument is one expression, which cannot end the statement or the line that we put it in.
	unsafeText = regexp.MustCompile(`[^ -~]|["'#\\{};]|//|/\*|<%|%>|%:|\?\?`)
)

func (h *Hints) add(entry Entry) error {
	key, list, hasList := strings.Cut(entry.Key, "(")
	if !namePattern.MatchString(key) {
		return errors.New("whose key is no list of names. Separate them by spaces, and write * for any part of one")
	}
	rest := strings.TrimSpace(strings.NewReplacer("\r", " ", "\n", " ", "\t", " ").Replace(entry.Text))
	if hasList {
		if err := h.addParameters(entry.Key, list); err != nil || rest == "" {
			return err
		}
	}
	if rest == "raw" || rest == "handle" {
		h.clauses = append(h.clauses, &clause{key: entry.Key, subject: Whole, words: Words{rest: ""}})
		return nil
	}
	for first := true; first || rest != ""; first = false {
		subjects, text, ok := strings.Cut(rest, ":")
		if !ok || strings.Contains(subjects, ";") {
			return errors.New("which lacks a subject. Write one as in \"name: text\", or write \"raw\"")
		}
		words, after, err := parseWords(text)
		if err != nil {
			return err
		}
		for subject := range strings.SplitSeq(subjects, ",") {
			if subject = Squeeze(subject); subject == Whole {
				return errors.New("which has an empty subject. Name a parameter or a type, or write $1 or result")
			}
			h.clauses = append(h.clauses, &clause{key: entry.Key, subject: subject, words: words})
		}
		rest = after
	}
	return nil
}

func (h *Hints) addParameters(key, list string) error {
	if !listPattern.MatchString(list) {
		return errors.New("whose key does not end in a list of parameters. Write one as in \"name(text, size)\"")
	}
	names := strings.Split(strings.TrimSuffix(Squeeze(list), ")"), ",")
	for i, name := range names {
		if name == "result" || slices.Contains(names[:i], name) {
			return fmt.Errorf("whose key gives a parameter the name `%s`, which is taken. Choose another", name)
		}
	}
	h.clauses = append(h.clauses, &clause{key: key, subject: parameterList, parameters: names})
	return nil
}

func parseWords(text string) (words Words, rest string, err error) {
	words = Words{}
	for {
		if text = strings.TrimSpace(text); len(words) > 0 && (text == "" || text[0] == ';') {
			return words, strings.TrimSpace(strings.TrimPrefix(text, ";")), nil
		}
		name := word.FindString(text)
		if vocabulary[name] == 0 {
			return nil, "", fmt.Errorf("in which %q starts with no known word. The words are %s", text, strings.Join(slices.Sorted(maps.Keys(vocabulary)), ", "))
		}
		if words.Has(name) {
			return nil, "", fmt.Errorf("which says `%s` twice. Keep one", name)
		}
		if words[name], text, err = parseArgument(text[len(name):]); err != nil {
			return nil, "", err
		}
		if has := words[name] != ""; has && vocabulary[name] == never {
			return nil, "", fmt.Errorf("but `%s` takes nothing in parentheses", name)
		} else if !has && vocabulary[name] == always {
			return nil, "", fmt.Errorf("but `%s` needs something in parentheses", name)
		}
	}
}

func parseArgument(text string) (argument, rest string, err error) {
	if !strings.HasPrefix(text, "(") {
		return "", text, nil
	}
	depth, code := 0, literal.ReplaceAllStringFunc(text, func(found string) string { return strings.Repeat("0", len(found)) })
	for i := range len(code) {
		if code[i] == '(' {
			depth++
		} else if code[i] == ')' {
			depth--
		}
		if depth > 0 {
			continue
		}
		if found := unsafeText.FindString(code[:i]); found != "" {
			return "", "", fmt.Errorf("whose expression has %q. Put longer code in a static function of a header", found)
		}
		return strings.TrimSpace(text[1:i]), text[i+1:], nil
	}
	return "", "", errors.New("which lacks a closing parenthesis")
}

// Squeeze is the form in which subjects are compared, so that the spaces in a type do not matter.
func Squeeze(subject string) string { return strings.Join(strings.Fields(subject), "") }

// Find returns the last clause that is about one of the subjects, under a key that matches one of the names. It is nil if there is none.
func (h *Hints) Find(names []string, subjects ...string) (words Words) {
	for _, c := range h.clauses {
		if slices.Contains(subjects, c.subject) && c.matches(names) {
			c.used, words = true, c.words
		}
	}
	return words
}

// Parameters returns the names that the last key which matches gives, or nil.
func (h *Hints) Parameters(names []string) (parameters []string) {
	for _, c := range h.clauses {
		if c.subject == parameterList && c.matches(names) {
			c.used, parameters = true, c.parameters
		}
	}
	return parameters
}

func (c *clause) matches(names []string) bool {
	patterns, _, _ := strings.Cut(c.key, "(")
	for pattern := range strings.FieldsSeq(patterns) {
		for _, name := range names {
			// A function's family does not take in its callbacks, whose names have a dot.
			if ok, _ := path.Match(pattern, name); ok && strings.Contains(pattern, ".") == strings.Contains(name, ".") {
				return true
			}
		}
	}
	return false
}

// Unused reports each clause that Find has never met.
func (h *Hints) Unused() error {
	var problems []error
	for _, c := range h.clauses {
		if c.used {
			continue
		}
		what := "no exported function, callback or struct"
		if c.subject != Whole && c.subject != parameterList {
			what += " that has `" + c.subject + "`"
		}
		problems = append(problems, fmt.Errorf("`api_hints` has %q, which matches %s. Correct it, or take it out", c.key, what))
	}
	return errors.Join(problems...)
}

var token = regexp.MustCompile(literal.String() + `|(\.|->)?\s*[\w$]+`)

// Rename replaces the variables of an expression, and leaves its strings and its fields.
func Rename(expression string, names map[string]string) string {
	return token.ReplaceAllStringFunc(expression, func(found string) string {
		name := strings.TrimSpace(found)
		if renamed, ok := names[name]; ok {
			return found[:len(found)-len(name)] + renamed
		}
		return found
	})
}
