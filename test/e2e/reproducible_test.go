//go:build e2e

package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"rules_wasm_c/test/buildbox"
	"rules_wasm_c/test/workspace"
)

// stranger is the user of the second checkout.
type stranger struct {
	home, temp string
	noNewID    error // why the user's id is still ours, if it is
}

// becomeStranger makes Bazel run as nobody, with a read-only home and a private temp directory.
// A user namespace needs no root, and leaves the downloaded tools within reach.
func becomeStranger(f folder) stranger {
	user := stranger{home: f.TempDir(), temp: f.TempDir()}
	f.must(os.Chmod(user.home, 0o555))
	f.Env = append(f.Env, "HOME="+user.home, "TMPDIR="+user.temp, "USER=nobody", "LOGNAME=nobody", "TZ=Asia/Tokyo",
		"XDG_CACHE_HOME=", "XDG_CONFIG_HOME=", "RULES_WASM_C_CACHE="+workspace.Cache())
	// Only fetching wazero uses these, and no action sees them.
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPATH"} {
		value, err := exec.Command("go", "env", name).Output()
		if err == nil {
			f.Env = append(f.Env, name+"="+strings.TrimSpace(string(value)))
		}
	}

	const nobody = 65534
	trial := exec.Command("true")
	trial.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getgid(), Size: 1}},
	}
	if user.noNewID = trial.Run(); user.noNewID == nil {
		f.Process = trial.SysProcAttr
	}
	return user
}

// moduleBuild is one build of a module and of //probe:leaky.
type moduleBuild struct {
	target, module, leaky string
	flags                 []string
	runners               map[string]int
}

func buildModule(f folder, target string, flags ...string) moduleBuild {
	f.Helper()
	printed := f.passes("build", append(flags, target, "//probe:leaky")...)
	output := "bazel-bin" + strings.Replace(target[1:], ":", "/", 1) + ".wasm"
	return moduleBuild{target, f.read(output), f.read("bazel-bin/probe/leaky.wasm"), flags, workspace.Runners(printed)}
}

// repeat makes the same build in another checkout, which must take nothing from a cache.
func (b moduleBuild) repeat(f folder, flags ...string) {
	again := buildModule(f, b.target, slices.Concat(b.flags, flags)...)
	if len(again.runners) == 0 || again.runners[workspace.CacheHit] > 0 {
		f.Errorf("the actions did not all run here: %v", again.runners)
	}
	if again.module != b.module {
		f.Errorf("%s differs: %d bytes, and %d in the first checkout", b.target, len(again.module), len(b.module))
	}
	if again.leaky == b.leaky {
		f.Error("a module that holds its directory is the same in both checkouts")
	}
}

// checkReproducible compares what BuildBox built for the first checkout with what the second builds with no cache.
func checkReproducible(first, second folder, user stranger, server *buildbox.Server) {
	release, debug := buildModule(first, pngDecoder), buildModule(first, "//probe:small", "-c", "dbg")
	server.Kill()
	second.passes("clean")

	// Reported in uber/hermetic_cc_toolchain#183.
	second.step("same bytes and no stray file, with the cache down, at another path and --jobs", func(f folder) {
		before := filesIn(f, user.home, user.temp, f.Dir)
		// A sandbox would hide what an action leaves behind.
		release.repeat(f, "--jobs=3", "--spawn_strategy=local")
		strays := slices.DeleteFunc(filesIn(f, user.home, user.temp, f.Dir), func(path string) bool { return slices.Contains(before, path) })
		if want := []string{filepath.Join(user.temp, "stray")}; !slices.Equal(strays, want) {
			f.Errorf("the build left %q, and only //probe:leaky should leave %q", strays, want)
		}
	})

	second.step("that was another user, who cannot write at home", func(f folder) {
		if user.noNewID != nil {
			f.Skip("no user namespace: ", user.noNewID)
		}
		f.write("who/BUILD.bazel", `genrule(name = "who", outs = ["who.txt"], cmd = "(id -u; touch $$HOME/file || echo refused) >$@")`)
		f.passes("build", "--spawn_strategy=local", "--action_env=HOME", "//who")
		if got := f.read("bazel-bin/who/who.txt"); got != "65534\nrefused\n" {
			f.Errorf("an action reported %q", got)
		}
	})

	// Reported in emscripten-core/emsdk#1129.
	second.step("same bytes and relative paths with -c dbg", func(f folder) {
		debug.repeat(f)
		mentions(f, strconv.Quote(debug.module), ".debug_info", "probe/small.c", "external/")
		// A string that begins with two folders.
		absolute := regexp.MustCompile(`[^\w./+-]/[a-z]{3,}/[\w./+-]{3,}`)
		if paths := absolute.FindAllString(debug.module, 5); paths != nil {
			f.Errorf("the module holds %q", paths)
		}
		if !absolute.MatchString(debug.leaky) {
			f.Error("no path was found in a module that holds one")
		}
	})
}

// filesIn lists all under some folders but symbolic links, which Bazel makes for its outputs.
func filesIn(f folder, folders ...string) (paths []string) {
	for _, root := range folders {
		f.must(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type() != fs.ModeSymlink {
				paths = append(paths, path)
			}
			return err
		}))
	}
	return paths
}
