package main

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The packages have versions 1.0 and 2.0, and a repacked archive of each.
const setUp = `mkdir -p tools/launcher third_party/lib lib-2.0
printf '#!/bin/sh\n[ $1 != --versions ] || exec echo 1.0 2.0\nprintf repacked >lib_$3.tar\n' >tools/launcher/fetch-source
chmod +x tools/launcher/fetch-source
printf new >lib-2.0/a.c
tar -czf lib-2.0.tar.gz lib-2.0
echo 'VERSION = "1.0" AAAA BBBB CCCC' >third_party/lib/pin.bzl
echo "| Version | 1.0 | $1/lib-1.0.tar.gz AAAA Fixed since 1.0" >third_party/lib/VENDOR.md`

func newCheckout(t *testing.T) checkout {
	root := t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	t.Cleanup(server.Close)
	command := exec.Command("sh", "-ec", setUp, "sh", server.URL)
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	return checkout{root, map[string]pin{"lib": {
		Version: "1.0", SHA256: "AAAA", StripPrefix: "lib-1.0", URLs: []string{server.URL + "/lib-1.0.tar.gz"}, Files: map[string]string{"a.c": "BBBB"},
		Package: map[string]string{"source": "debian", "name": "lib", "version": "1.0", "file": "lib_1.0.tar", "sha256": "CCCC"},
	}}}
}

func (c checkout) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(c.root, name))
	return string(content)
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func TestAMoveWritesEachNewChecksum(t *testing.T) {
	c := newCheckout(t)
	if err := c.move("lib", "2.0", ""); err != nil {
		t.Fatal(err)
	}
	archive := digest(c.read("lib-2.0.tar.gz"))
	if got, want := c.read("third_party/lib/pin.bzl"), fmt.Sprintln(`VERSION = "2.0"`, archive, digest("new"), digest("repacked")); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := c.read("third_party/lib/VENDOR.md"); !strings.HasPrefix(got, "| Version | 2.0 |") || !strings.HasSuffix(got, "/lib-2.0.tar.gz "+archive+" Fixed since 1.0\n") {
		t.Errorf("got %q", got)
	}
}

func TestAMoveThatFailsChangesNothing(t *testing.T) {
	c := newCheckout(t)
	before := c.read("third_party/lib/pin.bzl")
	for want, err := range map[string]error{
		"404":                              c.move("lib", "3.0", ""),
		"no archive of the folder lib-3.0": c.move("lib", "3.0", filepath.Join(c.root, "lib-2.0.tar.gz")),
		"give one of lib":                  c.move("lib", `2.0"`, ""),
	} {
		if err == nil || !strings.Contains(err.Error(), want) || c.read("third_party/lib/pin.bzl") != before {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
}

func TestTheReportTellsCurrentFromAgedAndGone(t *testing.T) {
	c := newCheckout(t)
	for version, want := range map[string]string{"2.0": "current", "1.0": "aged; it also has 2.0", "0.9": "gone; it has 2.0"} {
		var output strings.Builder
		c.pins["lib"].Package["version"] = version
		if err := c.report(&output); !strings.Contains(output.String(), want) || (err != nil) != (version == "0.9") {
			t.Errorf("%s gives %q and %v, want %q", version, &output, err, want)
		}
	}
}
