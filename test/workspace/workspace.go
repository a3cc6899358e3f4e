// Package workspace runs tools/bazel in folders of its own, for the end-to-end tests and the build benchmark.
package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// Root is this repository's checkout.
var Root = sync.OnceValue(func() string {
	if root := os.Getenv("BUILD_WORKSPACE_DIRECTORY"); root != "" {
		return root
	}
	root, err := exec.Command("git", "rev-parse", "--show-toplevel").Output()
	if err != nil {
		panic(fmt.Errorf("run this in a git checkout of rules_wasm_c: %w", err))
	}
	return strings.TrimSpace(string(root))
})

// Cache is the launcher's cache.
func Cache() string {
	user, _ := os.UserCacheDir()
	return cmp.Or(os.Getenv("RULES_WASM_C_CACHE"), filepath.Join(user, "rules_wasm_c"))
}

// Workspace is a Bazel module in a folder.
type Workspace struct {
	Dir   string
	Env   []string // added to this program's environment
	Flags []string // put after each command's name

	Process *syscall.SysProcAttr // how to start Bazel, if not as usual
}

// New returns a workspace that shares one disk cache with the others and with .ci/run, also under an installed Bazel.
func New(dir string) *Workspace {
	return &Workspace{
		Dir: dir,
		// Otherwise each output base compiles Gazelle anew.
		Env:   []string{"GO_REPOSITORY_USE_HOST_CACHE=1"},
		Flags: []string{"--disk_cache=" + filepath.Join(Cache(), "disk_cache")},
	}
}

// Command prepares a call of tools/bazel.
func (w *Workspace) Command(command string, arguments ...string) *exec.Cmd {
	call := exec.Command(filepath.Join(Root(), "tools/bazel"), slices.Concat([]string{command}, w.Flags, arguments)...)
	call.Dir, call.Env = w.Dir, append(os.Environ(), w.Env...)
	call.SysProcAttr = w.Process
	return call
}

// Bazel runs a command and returns all that it printed.
func (w *Workspace) Bazel(command string, arguments ...string) (string, error) {
	output, err := w.Command(command, arguments...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("bazel %s %q: %w\n%s", command, arguments, err, output)
	}
	return string(output), err
}

// Close stops the server and deletes the output base.
func (w *Workspace) Close() error {
	_, err := w.Bazel("clean", "--expunge")
	return err
}

// Copy copies a folder of the checkout ("." for all of it) as it is now, less what git ignores.
func Copy(folder, to string) error {
	from := filepath.Join(Root(), folder)
	names, err := exec.Command("git", "-C", from, "ls-files", "-z", "--cached", "--others", "--exclude-standard").Output()
	if err != nil {
		return err
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(string(names), "\x00"), "\x00") {
		info, err := os.Stat(filepath.Join(from, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue // Deleted, and not yet committed.
		}
		content, readErr := os.ReadFile(filepath.Join(from, name))
		if err := errors.Join(err, readErr, os.MkdirAll(filepath.Dir(filepath.Join(to, name)), 0o777)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(to, name), content, info.Mode()); err != nil {
			return err
		}
	}
	return nil
}
