package buildsystem

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/tools/port/internal/recipe"
	"rules_wasm_c/tools/port/internal/standin"
)

// The stand-in's programs run, so a build need not treat this as cross-compiling.
const cmakeToolchain = `set(CMAKE_SYSTEM_NAME Wasm)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_CROSSCOMPILING FALSE)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
set(CMAKE_FIND_ROOT_PATH %q)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_AR %q CACHE FILEPATH "")
set(CMAKE_RANLIB %q CACHE FILEPATH "")
set(CMAKE_STRIP %q CACHE FILEPATH "")
`

var (
	cmakeDefaults = strings.Fields(`-G Ninja -Wno-dev -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_SKIP_RPATH=ON
		-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DCMAKE_CXX_SCAN_FOR_MODULES=OFF -DFETCHCONTENT_FULLY_DISCONNECTED=ON`)
	cmakeSwitch  = regexp.MustCompile(`(?im)^([\w-]+):BOOL=(on|yes|true|1)$`)
	cmakeVersion = regexp.MustCompile(`(?m)^CMAKE_PROJECT_VERSION:STATIC=(.+)$`)
)

func (s *Session) cmake() error {
	modules := filepath.Join(s.Standin.Folder, "cmake")
	toolchain, tool := filepath.Join(modules, "toolchain.cmake"), s.Standin.Tool
	err := errors.Join(
		s.provide("cmake"),
		atomicfile.Replace(toolchain, fmt.Appendf(nil, cmakeToolchain, s.Standin.Sysroot(), tool(standin.AR), tool(standin.Ranlib), tool(standin.Strip))),
		atomicfile.Replace(filepath.Join(modules, "Platform/Wasm-Initialize.cmake"), []byte("set(UNIX 1)\n")),
		atomicfile.Replace(filepath.Join(modules, "Platform/Wasm.cmake"), []byte("include(Platform/UnixPaths)\n")),
		atomicfile.Replace(s.binary(".cmake/api/v1/query/codemodel-v2"), nil),
	)
	if err != nil {
		return err
	}
	cache := func() string {
		text, _ := os.ReadFile(s.binary("CMakeCache.txt"))
		return string(text)
	}
	var printed string
	err = s.withoutExtras(func(options []string) (err error) {
		places := []string{"-S", s.source(), "-B", s.binary(), "--toolchain", toolchain, "--install-prefix", s.prefix()}
		// CMake warns of an unused variable only if that is new to its cache.
		for _, option := range options {
			if strings.HasPrefix(option, "-D") {
				places = append(places, "-U"+nameOf(option))
			}
		}
		printed, err = s.command(s.source(), "cmake", slices.Concat(places, cmakeDefaults, options)...)
		return err
	}, func() map[string]string {
		switches := map[string]string{}
		for _, match := range cmakeSwitch.FindAllStringSubmatch(cache(), -1) {
			switches[match[1]] = "-D" + match[1] + "=OFF"
		}
		return switches
	})
	_, unused, _ := strings.Cut(printed, "Manually-specified variables were not used")
	if err := errors.Join(err, s.refuseUnknown(unused)); err != nil {
		return err
	}
	if match := cmakeVersion.FindStringSubmatch(cache()); match != nil {
		s.recipe.Version = match[1]
	}
	return s.readCodeModel()
}

// These are the parts of the File API's replies that say which libraries and headers there are.
type (
	cmakeModel struct {
		Configurations []struct{ Directories, Targets []struct{ JSONFile string } }
	}
	cmakeTarget struct {
		Name, Type string
		Paths      struct{ Source string }
		Artifacts  []struct{ Path string }
		Install    *struct{}
	}
	cmakeDirectory struct {
		Installers []struct {
			Type, Destination string
			Paths             []cmakePath
		}
	}
	cmakePath struct{ From, To string }
)

// UnmarshalJSON also takes a plain path, which is installed under its base name.
func (p *cmakePath) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &p.From) == nil {
		p.To = filepath.Base(p.From)
		return nil
	}
	type plain cmakePath
	return json.Unmarshal(text, (*plain)(p))
}

func (s *Session) readCodeModel() error {
	reply := s.binary(".cmake/api/v1/reply")
	entries, _ := os.ReadDir(reply)
	at := slices.IndexFunc(entries, func(entry os.DirEntry) bool { return strings.HasPrefix(entry.Name(), "codemodel-v2") })
	if at < 0 {
		return errors.New("CMake did not describe its targets")
	}
	model, err := jsonfile.Read[cmakeModel](filepath.Join(reply, entries[at].Name()))
	if err != nil {
		return err
	}
	var targets []target
	for _, entry := range model.Configurations[0].Targets {
		t, err := jsonfile.Read[cmakeTarget](filepath.Join(reply, entry.JSONFile))
		if err != nil {
			return err
		}
		if (t.Type == "STATIC_LIBRARY" || t.Type == "SHARED_LIBRARY") && len(t.Artifacts) > 0 {
			library := recipe.Library{Name: t.Name, Installed: t.Install != nil, Shared: t.Type == "SHARED_LIBRARY"}
			targets = append(targets, target{library, from(s.binary(), t.Artifacts[0].Path), from(s.source(), t.Paths.Source)})
		}
	}
	if err := s.buildWithNinja(targets); err != nil {
		return err
	}
	for _, entry := range model.Configurations[0].Directories {
		directory, err := jsonfile.Read[cmakeDirectory](filepath.Join(reply, entry.JSONFile))
		if err != nil {
			return err
		}
		for _, installer := range directory.Installers {
			for _, path := range installer.Paths {
				s.addInstalled(from(s.source(), path.From), filepath.Join(installer.Destination, path.To))
			}
		}
	}
	return nil
}

// from returns the absolute form of a path that may start at a folder.
func from(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}
