package buildsystem

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheHighestBuildOfEachKindIsFound(t *testing.T) {
	read := func(file string) string {
		if strings.HasPrefix(file, "src/") {
			return "add_library(x x.c)"
		}
		return "# A comment.\nproject (x)"
	}
	for files, want := range map[string]string{
		"configure configure.ac meson.build CMakeLists.txt a/CMakeLists.txt":            "[{cmake CMakeLists.txt} {meson meson.build} {configure configure}]",
		"build/cmake/CMakeLists.txt src/CMakeLists.txt configure.ac":                    "[{configure configure.ac} {cmake build/cmake/CMakeLists.txt}]",
		"contrib/meson/meson.build contrib/zip/configure":                               "[{meson contrib/meson/meson.build}]",
		"Makefile tests/cmake/CMakeLists.txt third_party/z/configure a/b/c/d/configure": "[]",
	} {
		if got := fmt.Sprint(Find(strings.Fields(files), read)); got != want {
			t.Errorf("%s gave %s; want %s", files, got, want)
		}
	}
}
