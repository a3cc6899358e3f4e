// Package wasi is what a WASI command sees when a person runs it.
package wasi

import (
	"crypto/rand"
	"os"
	"strings"

	"github.com/tetratelabs/wazero"
)

// System shows this process's environment, streams and clocks, and the files under a folder.
func System(folder, name string, arguments []string) wazero.ModuleConfig {
	system := wazero.NewModuleConfig().WithArgs(append([]string{name}, arguments...)...).
		WithStdin(os.Stdin).WithStdout(os.Stdout).WithStderr(os.Stderr).
		WithSysWalltime().WithSysNanotime().WithSysNanosleep().WithRandSource(rand.Reader).
		WithFSConfig(wazero.NewFSConfig().WithDirMount(folder, ".").WithDirMount(folder, folder))
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		system = system.WithEnv(name, value)
	}
	return system
}
