package main

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/tools/port/internal/recipe"
)

// place is where the compiler can find headers: a folder of the tree, or one header made from a template.
type place struct {
	folder        string
	template, out string
}

// search is a set of places. A place is true if the library's users need it too.
type search map[place]bool

func (s search) add(other search, public bool) {
	for where := range other {
		s[where] = s[where] || public
	}
}

// sorted gives the order of wasm_sources: private folders, config headers, public folders.
func (s search) sorted() []place {
	rank := func(where place) int {
		switch {
		case where.template != "":
			return 1
		case s[where]:
			return 2
		}
		return 0
	}
	return slices.SortedFunc(maps.Keys(s), func(a, b place) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.folder, b.folder), cmp.Compare(a.out, b.out), cmp.Compare(a.template, b.template))
	})
}

var (
	notFound     = regexp.MustCompile(`(?m)^(.+):\d+:\d+: (?:fatal )?error: '(.+)' file not found`)
	templateName = regexp.MustCompile(`^(.+)(?:\.h\.(?:cmake\.in|in\.cmake|cmakein|cmake|in|prebuilt)|\.hin|\.in\.h|_h\.in)$`)
)

// headerOf returns the header that a template stands for, or "" for another file.
func headerOf(template string) string {
	if match := templateName.FindStringSubmatch(template); match != nil {
		return match[1] + ".h"
	}
	return ""
}

// locate finds the header that a compiler's message misses. Of several, it takes the nearest to the file that includes it.
func locate(files []string, message string) (best place, found bool) {
	match := notFound.FindStringSubmatch(message)
	if match == nil || !filepath.IsLocal(match[2]) {
		return place{}, false
	}
	from, wanted := path.Dir(match[1]), path.Clean(match[2])
	var lowest int
	for _, file := range files {
		header := cmp.Or(headerOf(file), file)
		folder, fits := strings.CutSuffix("/"+header, "/"+wanted)
		where, cost := place{folder: path.Clean("." + folder)}, 2*distance(from, path.Dir(file))
		if header != file && path.Base(header) == path.Base(wanted) {
			// A build may write the header anywhere, so the template's folder is only a hint.
			where, cost = place{template: file, out: wanted}, cost+1
		} else if !fits {
			continue
		}
		if !fits || recipe.IsAside(file) {
			cost += 1000
		}
		if !found || cost < lowest {
			best, lowest, found = where, cost, true
		}
	}
	return best, found
}

// distance counts the steps from one folder to another.
func distance(from, to string) int {
	if steps, _ := filepath.Rel(from, to); steps != "." {
		return strings.Count(steps, "/") + 1
	}
	return 0
}
