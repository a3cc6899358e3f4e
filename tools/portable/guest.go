package main

import (
	"os"

	"github.com/tetratelabs/wazero"
	experimentalsys "github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/sys"

	"rules_wasm_c/tools/internal/llvm"
	"rules_wasm_c/tools/internal/wasi"
)

// actionGuest sees the action's folder as the root, a folder for temporary files, and a clock
// that stands at 1970. It has none of the host's variables, and wazero's fixed random numbers.
func actionGuest(scratch string) llvm.Guest {
	const temporary = "/.tmp"
	files := wazero.NewFSConfig().(sysfs.FSConfig).WithSysFSMount(withoutLinks{wasi.Files(".")}, "/").WithDirMount(scratch, temporary)
	system := wazero.NewModuleConfig().WithFSConfig(files).WithEnv("TMPDIR", temporary).WithStdin(os.Stdin).WithStdout(os.Stdout).
		WithWalltime(func() (int64, int32) { return 0, 0 }, 1)
	return llvm.Guest{System: system, Stderr: os.Stderr, Cwd: "/"}
}

// withoutLinks shows a link as what it leads to. Bazel lays inputs out as links, which hold paths of the host.
type withoutLinks struct{ experimentalsys.FS }

func (w withoutLinks) Lstat(path string) (sys.Stat_t, experimentalsys.Errno) { return w.Stat(path) }

func (withoutLinks) Readlink(string) (string, experimentalsys.Errno) {
	return "", experimentalsys.EINVAL
}

func (withoutLinks) Symlink(string, string) experimentalsys.Errno { return experimentalsys.EPERM }
