package buildsystem

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/tools/port/internal/recipe"
	"rules_wasm_c/tools/port/internal/standin"
)

const mesonCrossFile = `[binaries]
c = '%s'
cpp = '%s'
ar = '%s'
strip = '%s'

[host_machine]
system = 'none'
cpu_family = 'wasm32'
cpu = 'wasm32'
endian = 'little'

[properties]
needs_exe_wrapper = false
`

var (
	mesonDefaults = strings.Fields("--wrap-mode=nodownload -Dbuildtype=release -Ddefault_library=static -Db_pch=false -Db_staticpic=false")
	mesonSwitch   = regexp.MustCompile(`option\s*\(\s*'([\w-]+)'[^)]*?type\s*:\s*'(boolean|feature)'`)
)

type mesonTarget struct {
	Name, Type string
	DefinedIn  string `json:"defined_in"`
	Filename   []string
	Installed  bool
}

func (s *Session) meson() error {
	crossFile, tool := filepath.Join(s.Standin.Folder, "cross.ini"), s.Standin.Tool
	text := fmt.Appendf(nil, mesonCrossFile, tool(standin.CC), tool(standin.CXX), tool(standin.AR), tool(standin.Strip))
	if err := errors.Join(s.provide("meson"), os.WriteFile(crossFile, text, 0o666)); err != nil {
		return err
	}
	err := s.withoutExtras(func(options []string) error {
		// Meson refuses an option that is given twice in different forms, and takes the last of one form.
		places := []string{"setup", "--cross-file", crossFile, "--prefix", s.prefix(), s.binary()}
		_, err := s.command(s.source(), "meson", slices.Concat(places, mesonDefaults, options)...)
		return err
	}, s.mesonSwitches)
	if err != nil {
		return err
	}
	return s.introspect()
}

func (s *Session) mesonSwitches() map[string]string {
	switches := map[string]string{}
	for _, name := range []string{"meson.options", "meson_options.txt"} {
		text, _ := os.ReadFile(filepath.Join(s.source(), name))
		for _, match := range mesonSwitch.FindAllStringSubmatch(string(text), -1) {
			switches[match[1]] = "-D" + match[1] + map[string]string{"boolean": "=false", "feature": "=disabled"}[match[2]]
		}
	}
	return switches
}

func (s *Session) introspect() error {
	described, err1 := jsonfile.Read[[]mesonTarget](s.binary("meson-info/intro-targets.json"))
	installed, err2 := jsonfile.Read[map[string]string](s.binary("meson-info/intro-installed.json"))
	project, err3 := jsonfile.Read[struct{ Version string }](s.binary("meson-info/intro-projectinfo.json"))
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	if project.Version != "undefined" {
		s.recipe.Version = project.Version
	}
	var targets []target
	for _, t := range *described {
		if strings.HasSuffix(t.Type, " library") && len(t.Filename) > 0 {
			library := recipe.Library{Name: t.Name, Installed: t.Installed, Shared: t.Type == "shared library"}
			targets = append(targets, target{library, t.Filename[0], filepath.Dir(t.DefinedIn)})
		}
	}
	if err := s.buildWithNinja(targets); err != nil {
		return err
	}
	for source, destination := range *installed {
		s.addInstalled(filepath.Clean(source), destination)
	}
	return nil
}
