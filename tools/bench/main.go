// Command bench times the components in Node, wazero and wasm2c, beside their peers, the reference
// recipe and the native libraries. docs/performance.md has the method.
//
//	bench [OPTION]... [PHOTO]...
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	tableNames = flag.String("tables", "speed,growth", "which to print, of speed, growth and variants. //tools/bench:interfaces, :convert and :avif each have their own")
	setNames   = flag.String("sets", "photos,icons,screenshots,alpha", "the kinds of image to time")
	only       = flag.String("only", "", "run the jobs whose names match this `pattern`")
	seconds    = flag.Float64("seconds", 3, "about how long the rounds of one job on one image go on")
	chart      = flag.String("chart", "", "draw the first set's ratios in this SVG `file`")
)

var tables = map[string]func([]job, []imageSet) error{
	"speed": speedTables, "growth": growthTable, "variants": variantsTable, "interfaces": interfacesTables, "convert": conversionTables,
	"avif": avifTables, "avif-interfaces": avifInterfacesTables,
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	chosen := slices.DeleteFunc(jobs, func(j job) bool { return !wanted.MatchString(j.name) })
	if len(chosen) == 0 && *tableNames != "convert" {
		return fmt.Errorf("no job's name matches %q", *only)
	}
	if _, err := os.Stat(inWorkspace("node_modules")); err != nil {
		return fmt.Errorf("the peers are not installed. Run `npm ci` in %s", inWorkspace(""))
	}
	sets, err := readSets(strings.Split(*setNames, ","), flag.Args())
	if err != nil {
		return err
	}
	for name := range strings.SplitSeq(*tableNames, ",") {
		if tables[name] == nil {
			return fmt.Errorf("there is no table %q; see -help", name)
		}
		if err := tables[name](chosen, sets); err != nil {
			return err
		}
	}
	return nil
}

func inWorkspace(path string) string {
	return filepath.Join(os.Getenv("BUILD_WORKSPACE_DIRECTORY"), path)
}

// asTyped resolves a path from the folder in which `bazel run` was started.
func asTyped(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(os.Getenv("BUILD_WORKING_DIRECTORY"), path)
}
