// Command lua times //examples/lua in Node, beside the same sources built by emcc -O3.
package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"rules_wasm_c/test/fixture"
	"rules_wasm_c/test/workspace"
)

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("lua: ", err)
	}
}

func run() error {
	folder := fixture.Must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(folder)

	sources := slices.DeleteFunc(fixture.Paths("tree"), func(path string) bool {
		name := filepath.Base(path)
		return filepath.Ext(name) != ".c" || name == "lua.c" || name == "luac.c"
	})
	peer := filepath.Join(folder, "peer.mjs")
	emcc, err := workspace.Emscripten(filepath.Join(folder, "cache"), "emcc", append(sources, fixture.Path("evaluate.c"), "-I"+filepath.Dir(sources[0]), "-o", peer,
		"-O3", "-sDEFAULT_TO_CXX=0", "-sALLOW_MEMORY_GROWTH", "-sSTACK_SIZE=1MB", "-sEXPORTED_FUNCTIONS=_evaluate,_malloc", "-sEXPORTED_RUNTIME_METHODS=HEAPU8")...)
	if err != nil {
		return err
	}
	for _, command := range []*exec.Cmd{emcc, exec.Command("node", fixture.Path("race.js"), fixture.Path("lua.wasm"), peer)} {
		command.Stdout, command.Stderr = os.Stdout, os.Stderr
		if err := command.Run(); err != nil {
			return err
		}
	}
	return nil
}
