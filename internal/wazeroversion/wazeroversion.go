// Package wazeroversion says which wazero is in this program. Built by Bazel, wazero itself says only "dev".
package wazeroversion

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
)

// Bazel sets this at the link, since it writes no build information; see version.bzl.
var fromBazel string

// Release is such as "v1.12.0", or empty for a wazero that is no release.
func Release() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == "github.com/tetratelabs/wazero" && module.Replace == nil && module.Sum != "" {
				return module.Version
			}
		}
	}
	return fromBazel
}

// Key differs between any two wazeros, and can name a file. Where there is no release, it stands for the whole program.
var Key = sync.OnceValues(func() (string, error) {
	if release := Release(); release != "" {
		return release, nil
	}
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer program.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, program)
	return fmt.Sprintf("%.8x", digest.Sum(nil)), err
})
