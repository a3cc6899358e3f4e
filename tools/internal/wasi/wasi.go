// Package wasi is what a WASI command sees when a person runs it.
package wasi

import (
	"crypto/rand"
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

// Files shows the files under a folder, to read and to write.
func Files(folder string) sys.FS { return usualModes{sysfs.DirFS(folder)} }

// System shows this process's environment, streams and clocks, and the files under a folder.
func System(folder, name string, arguments []string) wazero.ModuleConfig {
	mounts := wazero.NewFSConfig()
	for _, path := range []string{".", folder} {
		mounts = mounts.(sysfs.FSConfig).WithSysFSMount(Files(folder), path)
	}
	system := wazero.NewModuleConfig().WithArgs(append([]string{name}, arguments...)...).
		WithStdin(os.Stdin).WithStdout(os.Stdout).WithStderr(os.Stderr).
		WithSysWalltime().WithSysNanotime().WithSysNanosleep().WithRandSource(rand.Reader).
		WithFSConfig(mounts)
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		system = system.WithEnv(name, value)
	}
	return system
}
