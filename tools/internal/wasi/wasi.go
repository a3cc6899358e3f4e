// Package wasi is what a WASI command sees when a person runs it.
package wasi

import (
	"io/fs"
	"os"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
)

// usualModes leaves permissions to the umask. wazero would keep every new file from other users.
type usualModes struct{ sys.FS }

func (u usualModes) OpenFile(path string, flags sys.Oflag, _ fs.FileMode) (sys.File, sys.Errno) {
	return u.FS.OpenFile(path, flags, 0o666)
}

func (u usualModes) Mkdir(path string, _ fs.FileMode) sys.Errno { return u.FS.Mkdir(path, 0o777) }

// Files shows the files under a folder, and all that its links lead to. It is for our own compiler alone.
func Files(folder string) sys.FS { return usualModes{sysfs.DirFS(folder)} }

// System shows this process's environment and streams.
func System(name string, arguments []string) wazero.ModuleConfig {
	system := wazero.NewModuleConfig().WithArgs(append([]string{name}, arguments...)...).
		WithStdin(os.Stdin).WithStdout(os.Stdout).WithStderr(os.Stderr)
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		system = system.WithEnv(name, value)
	}
	return system
}
