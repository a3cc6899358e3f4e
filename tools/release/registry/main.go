// Command registry adds a release archive to a Bazel registry, in the form that the Bazel Central Registry asks for.
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bazelbuild/buildtools/build"

	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/internal/jsonfile"
	"rules_wasm_c/internal/runspec"
)

const name = "rules_wasm_c"

var (
	url        = flag.String("url", "", "where you publish the archive")
	repository = flag.String("repository", "", "the project's, as github:OWNER/NAME or the start of --url")
	homepage   = flag.String("homepage", "", "the project's")
	maintainer = flag.String("maintainer", "", "a user name on GitHub")
	userID     = flag.Int("maintainer-id", 0, "that user's number on GitHub")
	folder     = flag.String("registry", "", "the absolute path of a checkout of the registry")
)

func main() {
	flag.Parse()
	if slices.Contains([]string{*url, *repository, *homepage, *maintainer}, "") || *userID == 0 || !filepath.IsAbs(*folder) {
		fmt.Fprintln(os.Stderr, "Give each of these:")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := add(filepath.Join(*folder, "modules", name)); err != nil {
		fmt.Fprintln(os.Stderr, "registry:", err)
		os.Exit(1)
	}
}

func add(entry string) error {
	archive, err := runspec.File(os.Getenv("ARCHIVE")).Read()
	if err != nil {
		return err
	}
	module, moduleErr := extract(archive, "MODULE.bazel")
	presubmit, presubmitErr := extract(archive, ".bcr/presubmit.yml")
	parsed, parseErr := build.ParseModule("MODULE.bazel", module)
	if err := errors.Join(moduleErr, presubmitErr, parseErr); err != nil {
		return err
	}
	version := parsed.Rules("module")[0].AttrString("version")
	if _, err := os.Stat(filepath.Join(entry, version)); err == nil {
		return fmt.Errorf("the registry has %s already, and a version must never change. Raise it in MODULE.bazel", version)
	}
	metadata, err := withVersion(filepath.Join(entry, "metadata.json"), version)
	if err != nil {
		return err
	}
	digest := sha256.Sum256(archive)
	source := map[string]string{"url": *url, "integrity": "sha256-" + base64.StdEncoding.EncodeToString(digest[:]), "strip_prefix": name}
	return errors.Join(
		atomicfile.Replace(filepath.Join(entry, version, "MODULE.bazel"), module),
		atomicfile.Replace(filepath.Join(entry, version, "presubmit.yml"), presubmit),
		writeJSON(filepath.Join(entry, version, "source.json"), source),
		writeJSON(filepath.Join(entry, "metadata.json"), metadata))
}

// withVersion keeps all that an earlier release's metadata has.
func withVersion(path, version string) (map[string]any, error) {
	metadata, err := jsonfile.Read[map[string]any](path)
	if errors.Is(err, fs.ErrNotExist) {
		metadata = &map[string]any{
			"homepage":        *homepage,
			"maintainers":     []any{map[string]any{"github": *maintainer, "github_user_id": *userID}},
			"repository":      []string{*repository},
			"yanked_versions": map[string]any{},
		}
	} else if err != nil {
		return nil, err
	}
	versions, _ := (*metadata)["versions"].([]any)
	(*metadata)["versions"] = append(versions, version)
	return *metadata, nil
}

func writeJSON(path string, value any) error {
	text, err := json.MarshalIndent(value, "", "    ")
	return errors.Join(err, atomicfile.Replace(path, append(text, '\n')))
}

func extract(archive []byte, file string) ([]byte, error) {
	content, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	for files := tar.NewReader(content); ; {
		header, err := files.Next()
		if err != nil {
			return nil, fmt.Errorf("the archive has no %s: %w", file, err)
		}
		if header.Name == name+"/"+file {
			return io.ReadAll(files)
		}
	}
}
