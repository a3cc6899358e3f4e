package link

// A user's definition wins over a system library's. The linker sees to that by itself, unless it
// needs the library's file for another symbol. It then reports a duplicate, or, if the user's
// definition is in an archive member that it has not yet taken, uses the library's in silence.

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/linkprobe"
)

// override is a member of a user's archive that defines what a system library does.
type override struct {
	member
	archive, symbol string
}

var (
	// Other C++ names are in both because each file that uses an inline function has a copy.
	replaceable = regexp.MustCompile(`^(_Z(n[wa]|d[la])|[^_]|_[^Z])`)
	traceLine   = regexp.MustCompile(`(?m)^(.+): (definition of|lazy definition of|reference to) (\S+)\n`)
	duplicate   = regexp.MustCompile(`duplicate symbol: .*\n>>> defined in (.*)\n>>> defined in (.*)`)
)

// runLinker links until the user's definitions have won, and returns what the linker said last.
// It leaves in r.overrides the members that it had to put first.
func (r *Request) runLinker(scratch string, moreObjects, flags []string) (string, error) {
	candidates, err := r.possibleOverrides()
	if err != nil {
		return "", err
	}
	for _, symbol := range slices.Sorted(maps.Keys(candidates)) {
		flags = append(flags, "--trace-symbol="+symbol)
	}
	r.overrides = nil
	attempt := *r
	attempt.Whole = slices.Concat(r.Whole, moreObjects)
	for {
		message, failure := linkprobe.Run(r.Linker, filepath.Join(scratch, "params"), slices.Concat(attempt.arguments(), flags))
		if losers := r.losers(message, candidates); len(losers) > 0 {
			for _, loser := range losers {
				file := filepath.Join(scratch, fmt.Sprintf("%d-%s", len(r.overrides), filepath.Base(loser.name)))
				if err := os.WriteFile(file, loser.content, 0o666); err != nil {
					return "", err
				}
				r.overrides, attempt.Whole = append(r.overrides, loser), append(attempt.Whole, file)
			}
		} else if flag := r.flagForDuplicates(message); flag != "" && !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		} else {
			return traceLine.ReplaceAllString(message, ""), failure
		}
	}
}

// possibleOverrides has an entry for each symbol that is in both a user's archive and a system library.
func (r *Request) possibleOverrides() (map[string]override, error) {
	users, found := map[string]override{}, map[string]override{}
	for _, archive := range r.Archives {
		system := slices.Contains(r.System, archive)
		if system && len(users) == 0 {
			continue
		}
		content, err := os.ReadFile(archive)
		if err != nil {
			return nil, err
		}
		for symbol, definer := range definers(content) {
			if own, ok := users[symbol]; ok && system && replaceable.MatchString(symbol) {
				found[symbol] = own
			} else if !ok && !system {
				users[symbol] = override{definer, archive, symbol}
			}
		}
	}
	return found, nil
}

// losers returns the members whose definitions gave way to a system library's, and are not yet put first.
func (r *Request) losers(message string, candidates map[string]override) (found []override) {
	for _, line := range traceLine.FindAllStringSubmatch(message, -1) {
		own, ok := candidates[line[3]]
		same := func(other override) bool { return other.archive == own.archive && other.offset == own.offset }
		if ok && line[2] == "definition of" && r.isSystem(line[1]) && !slices.ContainsFunc(slices.Concat(r.overrides, found), same) {
			found = append(found, own)
		}
	}
	return found
}

// flagForDuplicates lets the first definition win, if each duplicate is a user's and then a system library's.
func (r *Request) flagForDuplicates(message string) string {
	pairs := duplicate.FindAllStringSubmatch(message, -1)
	if len(pairs) == 0 || slices.ContainsFunc(pairs, func(pair []string) bool { return r.isSystem(pair[1]) || !r.isSystem(pair[2]) }) {
		return ""
	}
	if strings.Contains(message, "too many errors") {
		return "--error-limit=0"
	}
	return "--allow-multiple-definition"
}

// isSystem takes the linker's name for a file, which for a member is ARCHIVE(MEMBER).
func (r *Request) isSystem(file string) bool {
	return slices.ContainsFunc(r.System, func(archive string) bool { return strings.HasPrefix(file, archive+"(") })
}
