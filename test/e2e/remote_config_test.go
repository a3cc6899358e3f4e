//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"rules_wasm_c/test/buildbox"
	"rules_wasm_c/test/workspace"
)

// :gate holds a build between two cached actions and a third, which needs an output that was never downloaded.
const gatedBuild = `
genrule(name = "early", outs = ["early.txt"], cmd = "echo early >$@")
genrule(name = "middle", srcs = [":early"], outs = ["middle.txt"], cmd = "cp $< $@")
genrule(name = "gate", srcs = [":middle"], outs = ["gate.txt"], tags = ["local"],
        cmd = "touch %[1]s/reached; until [ -e %[1]s/open ]; do sleep 0.1; done; echo gate >$@")
genrule(name = "late", srcs = [":early", ":gate"], outs = ["late.txt"], cmd = "cat $(SRCS) >$@")
`

func TestRemoteConfigsInAnotherModule(t *testing.T) {
	t.Parallel()
	gate := t.TempDir()
	m := newModule(t, files{
		"MODULE.bazel": fmt.Sprintf("bazel_dep(name = \"rules_wasm_c\")\nlocal_path_override(module_name = \"rules_wasm_c\", path = %q)\n", workspace.Root()),
		".bazelrc":     fmt.Sprintf("import %q\n", filepath.Join(workspace.Root(), "tools/remote.bazelrc")),
		"BUILD.bazel":  fmt.Sprintf(gatedBuild, gate),
	})
	m.Flags = []string{"--disk_cache="}

	m.step("a missing endpoint is an error", func(m folder) {
		mentions(m, m.fails("build", "--config=remote-cache", ":early"), "put --remote_cache=URL after")
		mentions(m, m.fails("build", "--config=remote-exec", ":early"), "put --remote_executor=URL after")
	})

	server := startBuildBox(t)
	m.step("a cache that dies in a build does not fail it", func(m folder) {
		m.passes("build", append(server.AsCache(), ":middle")...)
		m.passes("clean")
		go func() {
			for m.Context().Err() == nil {
				if _, err := os.Stat(filepath.Join(gate, "reached")); err == nil {
					server.Kill()
					os.WriteFile(filepath.Join(gate, "open"), nil, 0o666)
					return
				}
				time.Sleep(20 * time.Millisecond)
			}
		}()
		// The retry shows that the build had taken results from the cache, and lost them.
		mentions(m, m.passes("build", append(server.AsCache(), ":late")...), "retrying the build")
		if got := m.read("bazel-bin/late.txt"); got != "early\ngate\n" {
			m.Errorf("the build wrote %q", got)
		}
	})

	server.Kill()
	m.step("a cache that is down fails a build only without the config", func(m folder) {
		m.passes("clean")
		mentions(m, m.fails("build", "--remote_cache=grpc://"+server.Address, "--remote_retries=0", ":early"), "Connection refused")
		m.passes("build", append(server.AsCache(), ":early")...)
	})
	m.step("an executor that is down fails the build", func(m folder) {
		m.passes("clean")
		mentions(m, m.fails("build", append(server.AsExecutor(), "--remote_retries=0", ":early")...), "Connection refused")
	})
}

func startBuildBox(t *testing.T) *buildbox.Server {
	server, err := buildbox.Start(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Kill)
	return server
}
