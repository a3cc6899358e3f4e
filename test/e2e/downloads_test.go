//go:build e2e

package e2e

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"

	"rules_wasm_c/test/workspace"
)

// site is a file server on loopback, which can also be a Bazel registry.
type site struct {
	folder
	url      string
	requests sync.Map
}

func newSite(t *testing.T) *site {
	s := &site{folder: folder{t, workspace.New(t.TempDir())}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.requests.Store(r.URL.Path, true)
		http.FileServer(http.Dir(s.Dir)).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// archive publishes some files, and returns their address and checksum as a rule's attributes.
func (s *site) archive(name string, content files) string {
	for path, text := range content {
		s.write(name+"/"+path, text)
	}
	s.shell(`tar -czf "$1.tar.gz" -C "$1" .`, name)
	return fmt.Sprintf(`urls = ["%s/%s.tar.gz"], sha256 = "%x"`, s.url, name, sha256.Sum256([]byte(s.read(name+".tar.gz"))))
}

// Bazel itself asks for this version of zlib.
const moduleVersion = "1.3.1.bcr.5"

// module publishes one that has a cc_library of its name.
func (s *site) module(name, dependency, code string) {
	declaration := fmt.Sprintf("module(name = %q, version = %q)\nbazel_dep(name = \"rules_cc\", version = \"0.1.5\")\n", name, moduleVersion)
	deps := ""
	if dependency != "" {
		declaration, deps = declaration+fmt.Sprintf("bazel_dep(name = %q, version = %q)\n", dependency, moduleVersion), `"@`+dependency+`"`
	}
	s.archive(name, files{"MODULE.bazel": declaration, "a.c": code, "BUILD": fmt.Sprintf(`load("@rules_cc//cc:cc_library.bzl", "cc_library")
cc_library(name = %q, srcs = ["a.c"], deps = [%s], visibility = ["//visibility:public"])`, name, deps)})
	s.writeAll(files{
		"modules/" + name + "/" + moduleVersion + "/MODULE.bazel": declaration,
		"modules/" + name + "/" + moduleVersion + "/source.json":  fmt.Sprintf(`{"url": "%s/%s.tar.gz", "integrity": "%s"}`, s.url, name, s.integrity(name+".tar.gz")),
	})
}

func (f folder) integrity(name string) string {
	return "sha256-" + strings.TrimSpace(f.shell(`sha256sum "$1" | cut -c-64 | tr a-f A-F | basenc --decode --base16 | base64`, name))
}

func TestAWorkspacesOwnDownloadsAndModulesWork(t *testing.T) {
	site, m := newSite(t), newPortingModule(t)
	start := m.read("MODULE.bazel")
	// Bazel may reach loopback and no other host, so the rest of each build asks nothing.
	m.write("downloader.cfg", "allow 127.0.0.1\nblock *\n")
	m.write(".bazelrc", m.read(".bazelrc")+"common --downloader_config=downloader.cfg\n")
	answers := func(m folder, declarations, dependency string, want int, flags ...string) string {
		m.write("MODULE.bazel", start+declarations)
		m.write("BUILD.bazel", prelude+fmt.Sprintf(`wasm_sources(name = "tree", tree = "@tree//:tree", srcs = ["a.c"])
wasm_module(name = "m", deps = [%q], exports = ["f"])
wasm_test(name = "t", module = ":m", cases = [wasm_case(name = "c", call = "f", returns = [%d])])`, dependency, want))
		return m.passes("test", append(flags, ":t")...)
	}
	const tree = `use_repo_rule("@rules_wasm_c//wasm_rules:extensions.bzl", "upstream_tree")(name = "tree", %s)`

	m.step("an http_archive", func(m folder) {
		pin := site.archive("own", files{"a.c": "int f(void) { return 1; }", "BUILD": `cc_library(name = "own", srcs = ["a.c"], visibility = ["//visibility:public"])`})
		answers(m, `use_repo_rule("@bazel_tools//tools/build_defs/repo:http.bzl", "http_archive")(name = "own", `+pin+")", "@own", 1)
	})
	m.step("a pin that Debian does not have comes from upstream", func(m folder) {
		pin := site.archive("gone", files{"a.c": "int f(void) { return 2; } // " + site.url})
		gone := `, package = {"source": "debian", "name": "libpng1.6", "version": "0.0", "file": "libpng1.6_0.0.orig.tar.gz"}`
		mentions(m, answers(m, fmt.Sprintf(tree, pin+gone), ":tree", 2), "comes from upstream", "no longer has libpng1.6 0.0")
	})
	m.step("a folder of archives", func(m folder) {
		pin := strings.Replace(site.archive("local", files{"a.c": "int f(void) { return 3; } // " + site.url}), "/local", "/absent/local", 1)
		answers(m, fmt.Sprintf(tree, pin), ":tree", 3, "--distdir="+site.Dir)
	})
	site.module("zlib", "", "int f(void) { return 4; }")
	site.module("above", "zlib", "int above;")
	m.step("a module of which the launcher has an empty stand-in", func(m folder) {
		answers(m, `bazel_dep(name = "zlib", version = "`+moduleVersion+`")`, "@zlib", 4, "--registry="+site.url)
	})
	m.step("the same, where only another module needs it", func(m folder) {
		m.write(".bazelrc", m.read(".bazelrc")+"common --registry="+site.url+"\n")
		answers(m, "bazel_dep(\n    version = '"+moduleVersion+"',\n    name = 'above',\n)", "@above", 4)
	})
	m.step("no registry is asked for the rules' own modules", func(m folder) {
		site.requests.Clear()
		answers(m, fmt.Sprintf(tree, site.archive("last", files{"a.c": "int f(void) { return 5; }"})), ":tree", 5)
		site.requests.Range(func(path, _ any) bool {
			if path != "/last.tar.gz" {
				m.Errorf("Bazel asked for %s", path)
			}
			return true
		})
	})
}

func TestTheReleaseInstallsFromARegistry(t *testing.T) {
	site, s := newSite(t), newScratch(t, "", nil)
	s.passes("build", "//tools/release")
	site.write("release.tar.gz", s.read("../bazel-bin/tools/release/rules_wasm_c.tar.gz"))
	publish := []string{"//tools/release/registry", "--", "--url=" + site.url + "/release.tar.gz", "--repository=" + site.url, "--homepage=" + site.url,
		"--maintainer=nobody", "--maintainer-id=1", "--registry=" + site.Dir}
	s.passes("run", publish...)
	mentions(t, s.fails("run", publish...), "a version must never change")
	version := site.shell(`cd modules/rules_wasm_c; ls -d */ | tr -d '/\n'`)
	mentions(t, site.read("modules/rules_wasm_c/metadata.json"), `"`+version+`"`, `"github_user_id": 1`)
	mentions(t, s.read("../codecs/js/package.json"), `"version": "`+version+`"`)

	// The registry's own check: the targets of the test module, from the archive. Here they get the rules from the registry too.
	m := newModule(t, nil)
	site.shell(`mkdir -p "$1"; tar -xzf release.tar.gz -C "$1" --strip-components=2 rules_wasm_c/examples`, m.Dir)
	declaration := regexp.MustCompile(`(?s)bazel_dep\(name = "rules_wasm_c"\)\nlocal_path_override\(.*?\)`)
	m.write("MODULE.bazel", declaration.ReplaceAllString(m.read("MODULE.bazel"), fmt.Sprintf(`bazel_dep(name = "rules_wasm_c", version = %q)`, version)))
	targets := regexp.MustCompile(`//\w+/\.\.\.`).FindAllString(site.read("modules/rules_wasm_c/"+version+"/presubmit.yml"), -1)
	mentions(t, m.passes("test", append(targets, "--registry="+site.url)...), "//add:add_test", "//words:words_test")
	if _, asked := site.requests.Load("/modules/rules_wasm_c/" + version + "/source.json"); !asked {
		t.Error("the rules did not come from the registry")
	}
}

// The variable makes micromamba see what it sees on a Mac.
func TestTheSystemSourcesAreFetchedWithNoGlibc(t *testing.T) {
	large(t)
	newPortingModule(t).passes("fetch", "--repo_env=CONDA_OVERRIDE_GLIBC=", "--repo_contents_cache=", "--repository_cache="+t.TempDir(),
		"--repo=@@rules_wasm_c++wasm_c+wasm_c_system_sources")
}
