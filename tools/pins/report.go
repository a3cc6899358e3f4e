package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

// report fails if any package has lost its pinned version, so that a scheduled job can run it.
func (c checkout) report(output io.Writer) error {
	table, gone := tabwriter.NewWriter(output, 0, 0, 2, ' ', 0), []string{}
	for _, name := range slices.Sorted(maps.Keys(c.pins)) {
		p := c.pins[name].Package
		versions, err := c.fetchSource(c.root, "--versions", p["source"], p["name"])
		if err != nil {
			return fmt.Errorf("cannot ask %s about %s: %w", p["source"], p["name"], err)
		}
		if !slices.Contains(versions, p["version"]) {
			gone = append(gone, name)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", name, c.pins[name].Version, p["source"], age(p["version"], versions))
	}
	if err := table.Flush(); err != nil || len(gone) == 0 {
		return err
	}
	return fmt.Errorf("%s now must come from upstream. Move each with `pins move`", strings.Join(gone, ", "))
}

// age takes a package's versions, the oldest first.
func age(pinned string, versions []string) string {
	switch index := slices.Index(versions, pinned); {
	case len(versions) == 0:
		return "gone"
	case index < 0:
		return "gone; it has " + versions[len(versions)-1]
	case index < len(versions)-1:
		return "aged; it also has " + versions[len(versions)-1]
	}
	return "current"
}
