package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rules_wasm_c/internal/atomicfile"
)

var versionForm = regexp.MustCompile(`^\d[\w.+~-]*$`)

func (c checkout) moveAndCheck(name, version, archive string) error {
	if err := c.move(name, version, archive); err != nil {
		return err
	}
	fmt.Printf("Moved %s to %s. Now applying its patches, and testing its files and our kernels.\n", name, version)
	check := exec.Command(cmp.Or(os.Getenv("BAZEL"), "bazel"), "test", "//third_party/"+name+"/...", "//components/kernels/...", "//test/codecs/...", "//test/pins/...")
	check.Dir, check.Stdout, check.Stderr = c.root, os.Stdout, os.Stderr
	if check.Run() != nil {
		return fmt.Errorf("the new pin stays, but a patch or a test fails. Mend that, or undo the move with `git checkout third_party/%s`", name)
	}
	fmt.Printf("They pass. What no test can see is under \"%s\" in components/kernels/README.md. Then bring the rest of VENDOR.md up to date.\n", name)
	return nil
}

// move writes only checksums that it has computed, and nothing unless it has them all.
func (c checkout) move(name, version, archive string) error {
	old, known := c.pins[name]
	if !known || !versionForm.MatchString(version) {
		return fmt.Errorf("give one of %s, and a version such as 1.2.3", strings.Join(slices.Sorted(maps.Keys(c.pins)), ", "))
	}
	scratch, err := os.MkdirTemp("", "pins")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	moved := func(text string) string { return strings.ReplaceAll(text, old.Version, version) }
	if archive == "" {
		archive = filepath.Join(scratch, "upstream")
		if err := download(moved(old.URLs[0]), archive); err != nil {
			return fmt.Errorf("%w. Download it yourself, and give the file after the version", err)
		}
	}
	digests := map[string]string{} // the file from which each new checksum comes, by the old one
	if old.SHA256 != "" {
		digests[old.SHA256] = archive
	}
	if output, err := exec.Command("tar", "-xf", archive, "-C", scratch, moved(old.StripPrefix)).CombinedOutput(); err != nil {
		return fmt.Errorf("%s is no archive of the folder %s: %w\n%s", archive, moved(old.StripPrefix), err, output)
	}
	for path, digest := range old.Files {
		digests[digest] = filepath.Join(scratch, moved(old.StripPrefix), path)
	}
	// A package with no checksum of its own is held to upstream's. If it differs, builds pass it over.
	if p := old.Package; p["sha256"] != "" {
		if !strings.Contains(p["version"], old.Version) {
			return fmt.Errorf("the version of the package %s does not follow the library's. Edit third_party/%s/pin.bzl by hand", p["name"], name)
		}
		if _, err := c.fetchSource(scratch, p["source"], p["name"], moved(p["version"])); err != nil {
			return fmt.Errorf("%s does not have that version yet: %w", p["source"], err)
		}
		digests[p["sha256"]] = filepath.Join(scratch, moved(p["file"]))
	}
	return c.rewrite(name, old, version, digests)
}

func download(url, to string) error {
	response, err := http.Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		return errors.Join(fmt.Errorf("%s gave %s", url, response.Status), err)
	}
	return os.WriteFile(to, content, 0o666)
}

func (c checkout) rewrite(name string, old pin, version string, digests map[string]string) error {
	// The rest of VENDOR.md may speak of the old version, and is for a person to mend.
	pairs := []string{
		fmt.Sprintf("VERSION = %q", old.Version), fmt.Sprintf("VERSION = %q", version),
		"| Version | " + old.Version + " |", "| Version | " + version + " |",
		old.URLs[0], strings.ReplaceAll(old.URLs[0], old.Version, version),
	}
	for digest, file := range digests {
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		pairs = append(pairs, digest, fmt.Sprintf("%x", sha256.Sum256(content)))
	}
	for _, file := range []string{"pin.bzl", "VENDOR.md"} {
		path := filepath.Join(c.root, "third_party", name, file)
		text, err := os.ReadFile(path)
		if err == nil {
			err = atomicfile.Replace(path, []byte(strings.NewReplacer(pairs...).Replace(string(text))))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
