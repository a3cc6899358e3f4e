package main

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Bazel tells an archive's format from the end of its URL.
var archiveSuffix = regexp.MustCompile(`\.(zip|tar|tgz|txz|tbz|tzst|tar\.(gz|xz|bz2|zst))$`)

// unpack extracts an archive into a new folder, and returns the root of its tree.
func unpack(archive, address, folder string) (string, pin, error) {
	if address == "" {
		return "", pin{}, fmt.Errorf("%s is an archive, so its pin needs --url: where it is published", archive)
	}
	parsed, err := url.Parse(address)
	if err != nil || !parsed.IsAbs() || strings.Contains(address, " ") || !archiveSuffix.MatchString(parsed.Path) {
		return "", pin{}, fmt.Errorf("--url %q is not one that Bazel can fetch an archive from. Give a whole URL, with %%20 for a space, that ends in .tar.gz, .tar.xz, .zip or the like", address)
	}
	content, err := os.ReadFile(archive)
	if err != nil {
		return "", pin{}, err
	}
	if err := os.Mkdir(folder, 0o777); err != nil {
		return "", pin{}, err
	}
	if err := extract(archive, strings.HasSuffix(parsed.Path, ".zip"), folder); err != nil {
		return "", pin{}, fmt.Errorf("%s does not unpack as the %s that --url names. Download it again, or correct --url:\n%w", archive, archiveSuffix.FindString(parsed.Path), err)
	}
	p := pin{SHA256: fmt.Sprintf("%x", sha256.Sum256(content)), Archive: filepath.Base(parsed.Path)}
	top, err := os.ReadDir(folder)
	if len(top) == 1 && top[0].IsDir() {
		p.StripPrefix = top[0].Name()
	}
	return filepath.Join(folder, p.StripPrefix), p, err
}

func extract(archive string, isZip bool, folder string) error {
	if isZip {
		reader, err := zip.OpenReader(archive)
		if err != nil {
			return err
		}
		defer reader.Close()
		return os.CopyFS(folder, reader)
	}
	// Go's standard library reads neither xz nor zstd.
	if message, err := exec.Command("tar", "-xf", archive, "--no-same-owner", "-C", folder).CombinedOutput(); err != nil {
		return fmt.Errorf("tar: %w\n%s", err, message)
	}
	return nil
}
