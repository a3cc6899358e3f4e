// Command pins reports which of the codec libraries' pins have aged, or moves one. docs/toolchain.md describes it.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/internal/runspec"
)

const usage = `usage: pins report
       pins move LIBRARY VERSION [ARCHIVE]

ARCHIVE is upstream's own file for that version, if it cannot be downloaded here`

// pin is the PIN of a pin.bzl.
type pin struct {
	Version, SHA256 string
	StripPrefix     string `json:"strip_prefix"`
	URLs            []string
	Package, Files  map[string]string
}

// checkout is this repository.
type checkout struct {
	root string
	pins map[string]pin
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "pins:", err)
		os.Exit(1)
	}
}

func run(arguments []string) error {
	path, err := runspec.File(os.Getenv("PINS")).Path()
	if err != nil {
		return fmt.Errorf("start this with bazel run: %w", err)
	}
	pins, err := jsonfile.Read[map[string]pin](path)
	if err != nil {
		return err
	}
	c := checkout{os.Getenv("BUILD_WORKSPACE_DIRECTORY"), *pins}
	switch count := len(arguments); {
	case count == 1 && arguments[0] == "report":
		return c.report(os.Stdout)
	case count == 3 && arguments[0] == "move":
		return c.moveAndCheck(arguments[1], arguments[2], "")
	case count == 4 && arguments[0] == "move":
		archive := arguments[3]
		if !filepath.IsAbs(archive) {
			archive = filepath.Join(os.Getenv("BUILD_WORKING_DIRECTORY"), archive)
		}
		return c.moveAndCheck(arguments[1], arguments[2], archive)
	}
	return errors.New(usage)
}

// fetchSource runs the launcher's script of that name in a folder, and returns the words that it prints.
func (c checkout) fetchSource(folder string, arguments ...string) ([]string, error) {
	command := exec.Command(filepath.Join(c.root, "tools/launcher/fetch-source"), arguments...)
	command.Dir, command.Stderr = folder, os.Stderr
	output, err := command.Output()
	return strings.Fields(string(output)), err
}
