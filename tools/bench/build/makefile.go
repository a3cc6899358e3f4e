package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/wasmbin"
)

// The peer's Makefile follows from Bazel's own compile actions, so the two cannot drift apart.
// emcc brings its own C library, allocator and SSE headers. In place of our unwinding it gets a
// trap, since its longjmp would need JavaScript or exceptions.
const (
	compiled = `mnemonic("CppCompile", filter("//components/(image|sdk)|//third_party/libwebp:|/libs:guard$", deps(` + target + `)))`
	unwinder = "test/variants/trap_on_throw.c"
)

var (
	sharedFlag = regexp.MustCompile(`^(-D|-I|-iquote|-isystem|-include|-fno-(slp-vectorize|vectorize|unroll-loops)$|-w$)`)
	oursAlone  = regexp.MustCompile(`^-D(__|QIP_HAS_ARENA)|wasm_c_system_sources`)
	takesValue = []string{"-iquote", "-isystem", "-include"}
)

const makefile = `FLAGS = -O3 -flto -msimd128 -msse4.1

# An archive, so that our SIMD files take the place of libwebp's, as they do in our link.
# DEFAULT_TO_CXX=0 spares emcc from building libc++.
out/encoder.wasm: $(OWN) out/libwebp.a
	emcc $(FLAGS) $^ -o $@ --no-entry -sSTANDALONE_WASM -sDEFAULT_TO_CXX=0 -sINITIAL_MEMORY=%d -sEXPORTED_FUNCTIONS=%s

out/libwebp.a: $(LIBWEBP)
	emar rcs $@ $^

out/%%.o: %%.c
	@mkdir -p $(@D)
	emcc $(FLAGS) $(FILE_FLAGS) -MMD -c $< -o $@

-include $(OWN:.o=.d) $(LIBWEBP:.o=.d)
`

// writeMakefile makes a folder that has Bazel's view of the sources, and a Makefile.
func writeMakefile(dir string, ours checkout) error {
	objects, objectsErr := objectVariables(ours)
	memory, exports, moduleErr := moduleShape(ours.path(output))
	if err := errors.Join(objectsErr, moduleErr, linkSources(dir, ours)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "Makefile"), fmt.Appendf([]byte(objects), makefile, memory, strings.Join(exports, ",")), 0o666)
}

func objectVariables(ours checkout) (string, error) {
	printed, err := ours.Command("aquery", "--output=jsonproto", "--include_artifacts=false", compiled).Output()
	if err != nil {
		return "", fmt.Errorf("bazel aquery: %w", err)
	}
	var graph struct {
		Actions []struct{ Arguments []string }
	}
	if err := json.Unmarshal(printed, &graph); err != nil {
		return "", err
	}
	var text strings.Builder
	add := func(source string, flags []string) {
		list, object := "OWN", "out/"+strings.TrimSuffix(source, ".c")+".o"
		if strings.HasPrefix(source, "external/") {
			list = "LIBWEBP"
		}
		fmt.Fprintf(&text, "%s += %s\n%[2]s: FILE_FLAGS = %s\n", list, object, strings.Join(flags, " "))
	}
	add(unwinder, []string{"-I."})
	for _, action := range graph.Actions {
		add(action.Arguments[slices.Index(action.Arguments, "-c")+1], sharedFlags(action.Arguments))
	}
	return text.String(), nil
}

// sharedFlags picks the flags that say what to compile, and those that spare the compiler work.
func sharedFlags(arguments []string) (flags []string) {
	for i, flag := range arguments {
		if slices.Contains(takesValue, flag) {
			flag += " " + arguments[i+1]
		}
		if sharedFlag.MatchString(flag) && !oursAlone.MatchString(flag) {
			flags = append(flags, flag)
		}
	}
	return flags
}

// moduleShape returns our module's bytes of memory, and its exports as emcc spells them.
func moduleShape(path string) (memory int, exports []string, err error) {
	binary, err := os.ReadFile(path)
	if err != nil {
		return 0, nil, err
	}
	module, err := wasmbin.Parse(binary)
	if err != nil {
		return 0, nil, err
	}
	for _, export := range module.Exports {
		if export.Kind == wasmbin.KindFunction && !strings.HasPrefix(export.Name, "arena_") {
			exports = append(exports, "_"+export.Name)
		}
	}
	return int(module.Memories[0].Min) * wasmbin.PageSize, exports, nil
}

func linkSources(dir string, ours checkout) error {
	root, err := filepath.EvalSymlinks(ours.path("bazel-" + filepath.Base(ours.Dir)))
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(root)
	err = errors.Join(err, os.Mkdir(dir, 0o777))
	for _, entry := range entries {
		err = errors.Join(err, os.Symlink(filepath.Join(root, entry.Name()), filepath.Join(dir, entry.Name())))
	}
	return err
}
