package main

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/tetratelabs/wazero"
	experimentalsys "github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/sys"

	"rules_wasm_c/internal/llvm"
)

// actionFolder lies deep, since clang may try "../a.h" in each include folder, and stops if that leads above the root.
const actionFolder = "/1/2/3/4/5/6/7/action"

// actionGuest has an empty folder as its root, with the action's own within it, and a clock that
// stands at 1970. It has none of the host's variables, and wazero's fixed random numbers.
func actionGuest(root string) (llvm.Guest, error) {
	here, err := os.Getwd()
	link := filepath.Join(root, actionFolder)
	err = cmp.Or(err, os.MkdirAll(filepath.Dir(link), 0o777), os.Symlink(here, link))
	files := wazero.NewFSConfig().(sysfs.FSConfig).WithSysFSMount(withoutLinks{llvm.Files(root)}, "/")
	system := wazero.NewModuleConfig().WithFSConfig(files).WithEnv("TMPDIR", "/").WithStdin(os.Stdin).WithStdout(os.Stdout).
		WithWalltime(func() (int64, int32) { return 0, 0 }, 1)
	return llvm.Guest{System: system, Stderr: os.Stderr, Cwd: actionFolder}, err
}

// withoutLinks shows a link as what it leads to. Bazel lays inputs out as links, which hold paths of the host.
type withoutLinks struct{ experimentalsys.FS }

func (w withoutLinks) Lstat(path string) (sys.Stat_t, experimentalsys.Errno) { return w.Stat(path) }

func (withoutLinks) Readlink(string) (string, experimentalsys.Errno) {
	return "", experimentalsys.EINVAL
}

func (withoutLinks) Symlink(string, string) experimentalsys.Errno { return experimentalsys.EPERM }
