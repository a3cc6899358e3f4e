//go:build e2e

package e2e

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// A micromamba that "installs" a Bazel which prints its arguments. Asked for a workspace's modules,
// it names zlib, unless it has no overrides and $NO_REGISTRY is set.
const fakeMicromamba = `#!/bin/bash
case $1 in
  search) echo '"url": "somewhere"' ;;
  create) mkdir -p "$5/bin" ;;
  install) cat >"$5/bin/bazel-real" <<'BAZEL'; chmod +x "$5/bin/bazel-real" ;;
#!/bin/sh
case "$NO_REGISTRY $*" in
  1*none.bazelrc*) exit 1 ;;
  *dump_repo_mapping*) echo '"zlib+"' ;;
  *) printf "[%s]" "$@" ;;
esac
BAZEL
esac
`

// machine is a copy of the launcher on a machine with no Bazel and no micromamba.
type machine struct {
	folder   string
	home     string
	body     atomic.Value // what the server answers; "" for an error
	requests atomic.Int32
}

func newMachine(t *testing.T) *machine {
	m := &machine{folder: filepath.Join(t.TempDir(), "a folder"), home: t.TempDir()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if m.requests.Add(1); m.body.Load() == "" {
			http.NotFound(w, r)
		}
		fmt.Fprint(w, m.body.Load())
	}))
	t.Cleanup(server.Close)

	pins := filepath.Join(m.folder, "wasm_rules/private/fetch")
	newRoot(t).shell(`mkdir -p "$1/tools" "$1/bin" "$2"; cp -R tools/bazel tools/launcher "$1/tools"
		echo 'on_debian() { false; }' >"$1/tools/launcher/debian.sh"
		echo "$3" >"$2/micromamba.txt"
		for tool in bash cat chmod cksum curl cut flock go grep mkdir mv readlink rm sed sha256sum touch tr; do ln -s "$(command -v $tool)" "$1/bin"; done`,
		m.folder, pins, fmt.Sprintf("linux-64 %s %x", server.URL, sha256.Sum256([]byte(fakeMicromamba))))
	return m
}

func (m *machine) bazel(environment ...string) (string, error) {
	command := exec.Command(filepath.Join(m.folder, "tools/bazel"), "build", "two words")
	command.Dir = m.folder
	command.Env = append([]string{"HOME=" + m.home, "PATH=" + filepath.Join(m.folder, "bin")}, environment...)
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestLauncherFetchesMicromambaOnceByChecksum(t *testing.T) {
	m := newMachine(t)
	for body, want := range map[string]string{"": "could not download micromamba", fakeMicromamba + "# changed": "does not have the pinned sha256"} {
		m.body.Store(body)
		output, err := m.bazel()
		left, _ := filepath.Glob(filepath.Join(m.home, ".cache/rules_wasm_c/*/*"))
		if mentions(t, output, want); err == nil || len(left) > 0 {
			t.Errorf("got the error %v, and %q was left", err, left)
		}
	}

	m.body.Store(fakeMicromamba)
	m.requests.Store(0)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			output, _ := m.bazel()
			mentions(t, output, "[build][two words]")
		})
	}
	runs.Wait()
	if output, _ := m.bazel(); output[0] != '[' || m.requests.Load() != 1 {
		t.Errorf("after %d downloads, a later run printed %q", m.requests.Load(), output)
	}
}

func TestLauncherRedoesAnInterruptedInstall(t *testing.T) {
	m := newMachine(t)
	m.body.Store(fakeMicromamba)
	output, _ := m.bazel()
	mentions(t, output, "downloading micromamba", "installing Bazel")
	markers, _ := filepath.Glob(filepath.Join(m.home, ".cache/rules_wasm_c/bazel-*/.complete"))
	if err := os.Remove(markers[0]); err != nil {
		t.Fatal(err)
	}
	output, _ = m.bazel()
	mentions(t, output, "installing Bazel", "[two words]")
}

func TestLauncherPrefersAnInstalledBazel(t *testing.T) {
	m := newMachine(t)
	if output, _ := m.bazel("BAZEL_REAL=/bin/echo"); output != "build two words\n" {
		t.Errorf("with BAZEL_REAL: %q", output)
	}
	if err := os.WriteFile(filepath.Join(m.folder, "bin/bazelisk"), []byte("#!/bin/sh\necho bazelisk $#\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	if output, _ := m.bazel(); output != "bazelisk 2\n" {
		t.Errorf("with Bazelisk: %q", output)
	}
}

// onDebian gives the machine a suite that has none of the modules. With them, only their overrides are written.
func (m *machine) onDebian(t *testing.T, hasModules bool) {
	m.body.Store(fakeMicromamba)
	newRoot(t).shell(`cd "$1/tools/launcher"
		echo 'on_debian() { :; }; open_suite() { :; }; suite_apt() { false; }' >debian.sh
		! $2 || echo 'install_debian_modules() { :; }; install_go_modules() { :; }' >>modules.sh`, m.folder, fmt.Sprint(hasModules))
}

func TestLauncherTurnsToTheRegistryOnceDebianLosesAModule(t *testing.T) {
	for _, hasModules := range []bool{true, false} {
		m := newMachine(t)
		m.onDebian(t, hasModules)
		output, _ := m.bazel()
		if mentions(t, output, "[two words]"); strings.Contains(output, "all.bazelrc") != hasModules || strings.Contains(output, "will come from its registry") == hasModules {
			t.Errorf("where Debian's having them is %v: %s", hasModules, output)
		}
	}
}

func TestLauncherLetsARegistryThatHasAllModulesServeThemAll(t *testing.T) {
	for setting, overrides := range map[string]bool{"NO_REGISTRY=": false, "NO_REGISTRY=1": true} {
		m := newMachine(t)
		m.onDebian(t, true)
		newRoot(t).shell(`echo 'bazel_dep(name = "zlib", version = "1")' >"$1/MODULE.bazel"`, m.folder)
		output, _ := m.bazel(setting)
		if mentions(t, output, "[two words]"); strings.Contains(output, "all.bazelrc") || strings.Contains(output, "/chosen/") != overrides {
			t.Errorf("with %s: %s", setting, output)
		}
	}
}

func TestLauncherRefusesACacheWithASpace(t *testing.T) {
	m := newMachine(t)
	output, _ := m.bazel("HOME=" + m.folder)
	mentions(t, output, "has a space", "RULES_WASM_C_CACHE")
}
