package workspace

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Tool returns the folder of a program that tools/launcher/provide-tool knows. The first call installs it.
func Tool(name string) (string, error) {
	call := exec.Command(filepath.Join(Root(), "tools/launcher/provide-tool"), name)
	call.Stderr = os.Stderr
	folder, err := call.Output()
	if err != nil {
		return "", fmt.Errorf("cannot install %s: %w", name, err)
	}
	return strings.TrimSpace(string(folder)), nil
}

// Emscripten returns a command that runs a program of that tool, such as emcc or make, with a cache of its own.
func Emscripten(cache, program string, arguments ...string) (*exec.Cmd, error) {
	tools, err := Tool("emscripten")
	call := exec.Command(filepath.Join(tools, "bin", program), arguments...)
	call.Env = append(os.Environ(), "PATH="+filepath.Join(tools, "bin")+":"+os.Getenv("PATH"), "EM_BINARYEN_ROOT="+filepath.Join(tools, "binaryen"), "EM_CACHE="+cache)
	return call, err
}
